package evaluator

import (
	"github.com/fairlint/fairlint/counts"
	"github.com/fairlint/fairlint/internal/source"
	"github.com/fairlint/fairlint/internal/source/database"
	"github.com/fairlint/fairlint/policy"
)

// counter chooses what counts a dataset.
func (r *run) counter(dataset *policy.Dataset) counts.Counter {
	if r.options.Counter != nil {
		return r.options.Counter
	}
	if dataset.Source.SQL != nil {
		return database.Counter{}
	}
	files := source.Counter{Stdin: r.options.Stdin}
	if r.options.Progress != nil {
		files.Progress = func(done, total int64) { r.options.Progress(dataset.Name, done, total) }
	}
	return files
}
