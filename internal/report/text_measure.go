package report

import (
	"slices"
	"strings"

	"github.com/fairlint/fairlint/evaluator"
	"github.com/fairlint/fairlint/internal/terminal"
	"github.com/fairlint/fairlint/policy"
)

// A sheet is the measurements of one facet on one dataset.
type sheet struct {
	dataset *policy.Dataset
	facet   *policy.Facet
	rules   []*policy.Rule
	// pairs are the comparisons, as the first metric that compares groups made them.
	pairs   []*evaluator.Result
	results map[sheetCell]*evaluator.Result
}

type sheetCell struct {
	rule                 *policy.Rule
	protected, reference string
}

// cellOf tells a pair by its reference only where a group has several.
func cellOf(rule *policy.Rule, pair *evaluator.Result) sheetCell {
	if pair.Facet.Reference == policy.Each && rule.Metric.Compares() {
		return sheetCell{rule, pair.Protected.Name, referenceName(pair)}
	}
	return sheetCell{rule, pair.Protected.Name, ""}
}

func sheets(verdicts []*evaluator.Verdict) (all []*sheet) {
	var current *sheet
	for _, verdict := range verdicts {
		for _, result := range verdict.Results {
			isFor := func(s *sheet) bool { return s != nil && s.dataset == result.Dataset && s.facet == result.Facet }
			if !isFor(current) {
				if !slices.ContainsFunc(all, isFor) {
					all = append(all, &sheet{dataset: result.Dataset, facet: result.Facet, results: map[sheetCell]*evaluator.Result{}})
				}
				current = all[slices.IndexFunc(all, isFor)]
			}
			if len(current.rules) == 0 || current.rules[len(current.rules)-1] != verdict.Rule {
				current.rules = append(current.rules, verdict.Rule)
			}
			if len(current.rules) == 1 {
				current.pairs = append(current.pairs, result)
			}
			current.results[cellOf(verdict.Rule, result)] = result
		}
	}
	return all
}

// measurements sets each facet out with a row for each metric and a column for each group.
func (t textReport) measurements(verdicts []*evaluator.Verdict) {
	const namesWidth, columnWidth = 36, 28
	for _, s := range sheets(verdicts) {
		t.Gap()
		t.Line(bold("Facet "+s.facet.Name), terminal.Plain(" on dataset "+s.dataset.Name+", with 95% intervals"))
		for pairs := range slices.Chunk(s.pairs, max((t.Width()-namesWidth)/columnWidth, 1)) {
			t.Gap()
			t.sheetPart(s, pairs)
		}
	}
}

func (t textReport) sheetPart(s *sheet, pairs []*evaluator.Result) {
	counts := countColumns(s.rules[0].Metric)
	names := &terminal.Column{}
	for _, count := range counts {
		names.Add(count.title)
	}
	for _, rule := range s.rules {
		names.Add(metricLabel(rule.Metric))
	}
	columns, notes := []*terminal.Column{names}, []string{}
	for _, pair := range pairs {
		column := &terminal.Column{Title: []string{pair.Protected.Name, "against " + referenceName(pair)}}
		for _, count := range counts {
			text := whole(count.of(&pair.Protected))
			if pair.Reference != nil {
				text += " against " + whole(count.of(pair.Reference))
			}
			column.Add(" " + text)
		}
		for _, rule := range s.rules {
			column.Add(measurement(s.results[cellOf(rule, pair)]))
		}
		if columns = append(columns, column); pair.Reason != "" {
			notes = append(notes, pair.Protected.Name+": "+pair.Reason)
		}
	}
	t.Table(2, columns...)
	for _, note := range slices.Compact(notes) {
		t.Paragraph(note, terminal.Indent(2))
	}
}

func measurement(result *evaluator.Result) string {
	if result == nil {
		return ""
	}
	text := valueText(result)
	if !strings.HasPrefix(text, "−") {
		text = " " + text
	}
	if result.Interval != nil {
		text += " (" + intervalText(result) + ")"
	}
	return text
}
