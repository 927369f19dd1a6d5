// Package report writes what a run found, in each format. A report is a function
// of the results alone: nothing here computes a verdict.
package report

import (
	"io"
	"maps"
	"slices"

	"github.com/fairlint/fairlint/evaluator"
)

// Options are what a format needs to know besides the results.
type Options struct {
	// Version is fairlint's own.
	Version string
	// Verbose shows what is otherwise folded away.
	Verbose bool
	Color   bool
	// Width is the terminal's, or 0 if there is none.
	Width int
}

// A Format writes a report.
type Format func(io.Writer, *evaluator.Report, Options) error

var formats = map[string]Format{
	"text": Text,
	"json": JSON,
}

// Lookup returns the format of that name, or nil.
func Lookup(name string) Format { return formats[name] }

// Names lists the formats.
func Names() []string { return slices.Sorted(maps.Keys(formats)) }
