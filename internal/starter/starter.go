// Package starter writes a first policy for a data file. It proposes what the
// names and values of the columns suggest, and never which outcome is favourable.
package starter

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fairlint/fairlint/counts"
	"github.com/fairlint/fairlint/internal/hcltext"
	"github.com/fairlint/fairlint/internal/profile"
)

// Options are what the user has said. All but Files may be empty.
type Options struct {
	// Files has one path, from the working folder.
	Files counts.Files
	// Folder is where the policy will be kept.
	Folder string
	// Observed and Predicted are each a column, a column with its favourable
	// values ("repaid=yes", "score>=0.5"), or "none".
	Observed, Predicted string
	// Favourable is the values, or the cut, of an outcome that gives none of its own.
	Favourable string
	// Facets are columns, or conditions for a protected group.
	Facets            []string
	Frequency, Weight string
	// Ask, if set, puts a question to the user and returns the answer.
	Ask func(question string) (string, error)
}

// A Policy is a starter policy.
type Policy struct {
	Text []byte
	// Choices are pairs of a subject and what the policy says of it.
	Choices [][2]string
	// Notes are what its author must know before relying on it.
	Notes []string
	// Blanks says that something is left to fill in.
	Blanks bool
}

// A draft is a policy being worked out.
type draft struct {
	Options
	table               *profile.Table
	observed, predicted outcome
	facets              []*facet
	weight              *profile.Column
	file                hcltext.File
	policy              Policy
	// passedOver says why columns that are named like facets are not.
	passedOver []string
}

// Name is the name of the dataset in a data file, and of its policy file.
func Name(path string) string {
	name := filepath.Base(path)
	for strings.ContainsAny(name, "*?") && filepath.Dir(path) != path {
		path = filepath.Dir(path)
		name = filepath.Base(path)
	}
	name = strings.TrimSuffix(strings.TrimSuffix(name, ".gz"), ".zst")
	return hcltext.Name(strings.TrimSuffix(name, filepath.Ext(name)), "data")
}

// Write reads the data and writes a policy to fit it.
func Write(ctx context.Context, options Options) (*Policy, error) {
	d := &draft{Options: options}
	for _, step := range []func(context.Context) error{d.survey, d.chooseOutcomes, d.chooseFacets} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	d.write()
	return &d.policy, nil
}

// mostSurveyed bounds the work on a wide file. A column that the user names is always read.
const mostSurveyed = 100

func (d *draft) survey(ctx context.Context) (err error) {
	if d.table, err = profile.Open(ctx, d.Files); err != nil {
		return err
	}
	if d.Frequency != "" {
		if d.table.Frequency, err = d.column(d.Frequency); err != nil {
			return fmt.Errorf("--frequency: %w", err)
		}
	}
	if d.Weight != "" {
		if d.weight, err = d.column(d.Weight); err != nil {
			return fmt.Errorf("--weight: %w", err)
		}
	}
	var named []*profile.Column
	for _, text := range slices.Concat([]string{d.Observed, d.Predicted}, d.Facets) {
		if column, _, err := d.split(text); err == nil {
			named = append(named, column)
		}
	}
	likely := slices.Concat(slices.DeleteFunc(slices.Clone(d.table.Columns), hasPlainName), d.table.Columns)
	if err := d.table.Survey(ctx, append(named, likely[:min(len(likely), mostSurveyed)]...)...); err != nil {
		return err
	}
	if d.table.People > 0 {
		return nil
	}
	for _, column := range d.table.Columns {
		if column.Fault != nil {
			return column.Fault
		}
	}
	return errors.New(d.Files.Paths[0] + " has no rows, so there is nothing to fit a policy to")
}
