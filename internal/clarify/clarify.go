// Package clarify turns the analysis_config.json of an Amazon SageMaker Clarify
// job into a policy, and lists whatever cannot be carried over.
package clarify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/fairlint/fairlint/internal/hcltext"
	"github.com/fairlint/fairlint/policy"
)

// Options say where things are, from the working folder. All may be empty.
type Options struct {
	// ConfigFolder is where the configuration's own relative paths start, and Folder is where the policy will be kept.
	ConfigFolder, Folder string
	// Data, FacetData and PredictionData are local copies of the job's datasets.
	Data, FacetData, PredictionData string
}

// A Policy is an imported configuration.
type Policy struct {
	Text []byte
	// LeftOut is what could not be carried over, and Assumed what could be read in more than one way.
	LeftOut, Assumed []string
	// Variables are the bounds, which have no value yet.
	Variables []string
	// Blanks says that something is left to fill in.
	Blanks bool
}

// A translation is a policy being worked out.
type translation struct {
	*config
	options Options
	// tables are the main dataset, and then any others.
	tables                        []*table
	main, facetTable, predictions *table
	observed, predicted           hcltext.Expression
	// cutLabel says that label_values_or_threshold is a threshold, and continuous that it cuts more than two classes.
	cutLabel, continuous bool
	policy               Policy
}

const (
	maxConfigBytes = 16 << 20
	maxFacets      = 200
)

// Import reads a configuration. It looks at any data that is on this machine, to settle what the configuration leaves open.
func Import(ctx context.Context, in io.Reader, options Options) (*Policy, error) {
	content, err := io.ReadAll(io.LimitReader(in, maxConfigBytes+1))
	if err != nil {
		return nil, err
	}
	if len(content) > maxConfigBytes {
		return nil, fmt.Errorf("it is over %d MiB, which is too large for an analysis configuration", maxConfigBytes>>20)
	}
	c, err := parse(content)
	if err != nil {
		return nil, err
	}
	if len(c.facets) > maxFacets {
		return nil, fmt.Errorf("it has more than %d facets; split it into several", maxFacets)
	}
	t := &translation{config: c, options: options}
	if err := t.openTables(ctx); err != nil {
		return nil, err
	}
	if err := t.write(ctx); err != nil {
		return nil, err
	}
	if faults := policy.CheckSyntax(t.policy.Text, ""); faults.HasErrors() {
		return nil, fmt.Errorf("%w: %s", errUnusable, faults[0].Detail)
	}
	return &t.policy, nil
}

var errUnusable = errors.New("its policy would not load")

func (t *translation) leaveOut(format string, args ...any) { addOnce(&t.policy.LeftOut, format, args) }
func (t *translation) assume(format string, args ...any)   { addOnce(&t.policy.Assumed, format, args) }

func addOnce(notes *[]string, format string, args []any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(*notes, note) {
		*notes = append(*notes, note)
	}
}
