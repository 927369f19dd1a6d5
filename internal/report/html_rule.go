package report

import (
	"html/template"
	"slices"
	"strings"

	"github.com/fairlint/fairlint/evaluator"
	"github.com/fairlint/fairlint/policy"
)

// mostExplained is how many of a rule's results are put into sentences. The tables list them all.
const mostExplained = 6

// An htmlRule is one rule's part of the page.
type htmlRule struct {
	*evaluator.Verdict
	Number    int
	Terms     []htmlFact
	Explained []htmlExplanation
	// Unexplained is how many more results need attention.
	Unexplained int64
	Panels      []htmlPanel
	// Counts are the titles of the columns of counts.
	Counts   []htmlFact
	Formula  string
	Legend   string
	Weighted bool
}

type htmlExplanation struct {
	Status        evaluator.Status
	Subject, Text string
}

// An htmlPanel is the results of one dataset, facet and stratum.
type htmlPanel struct {
	Setting string
	// Against is the reference, if every row has the same.
	Against    string
	Axis       template.HTML
	Rows       []htmlRow
	Notes      []string
	AnyLeftOut bool
}

type htmlRow struct {
	Badge, Plot     template.HTML
	Name, Against   string
	Value, Interval string
	// Bounds is set where they differ from the rule's.
	Bounds, Working string
	// Note counts from 1.
	Note int
	// Counts are the protected group's cells. Reference is the other's, unless the next row has the same.
	Counts, Reference template.HTML
	ReferenceName     string
}

func newHTMLRule(number int, verdict *evaluator.Verdict) htmlRule {
	rule := verdict.Rule
	section := htmlRule{Verdict: verdict, Number: number, Terms: ruleTerms(rule), Formula: rule.Metric.Formula.String()}
	if len(verdict.Results) == 0 {
		return section
	}
	for _, column := range countColumns(rule.Metric) {
		section.Counts = append(section.Counts, htmlFact{column.symbol, column.title})
	}
	section.explain(worstFirst(verdict.Results))
	section.Legend = legend(verdict)
	axis := newAxis(verdict.Results)
	for rest := verdict.Results; len(rest) > 0; {
		first := rest[0]
		end := slices.IndexFunc(rest, func(r *evaluator.Result) bool {
			return r.Dataset != first.Dataset || r.Facet != first.Facet || r.Stratum != first.Stratum
		})
		if end < 0 {
			end = len(rest)
		}
		section.Panels, rest = append(section.Panels, newHTMLPanel(rest[:end], axis)), rest[end:]
		section.Weighted = section.Weighted || first.Protected.Weights != nil
	}
	return section
}

// ruleTerms says what a rule asks for.
func ruleTerms(rule *policy.Rule) []htmlFact {
	var asks []string
	if !rule.Bounds.Open() {
		asks = append(asks, "The value must be "+rule.Bounds.String()+".")
	}
	if rule.Baseline != nil {
		slack, _ := rule.MaxRegression.Float64()
		asks = append(asks, "Each group must stay between parity and its value on dataset "+rule.Baseline.Name+", give or take "+decimal(slack, -1)+".")
	}
	if rule.PassIf == policy.IntervalWithin {
		asks = append(asks, "So must its whole "+intervalTitle(rule.Confidence)+".")
	}
	if rule.MinGroupSize > 0 {
		asks = append(asks, "A group needs "+counted(rule.MinGroupSize, "person")+" to be judged.")
	}
	switch {
	case rule.Severity == policy.Info:
		asks = append(asks, "This rule only reports values.")
	case rule.Severity == policy.Warning:
		asks = append(asks, "Breaking this rule is only a warning.")
	case rule.OnUndetermined == policy.Warn:
		asks = append(asks, "A result that cannot be judged is only a warning.")
	}
	name := strings.ReplaceAll(rule.Metric.Name, "_", " ")
	if label := metricLabel(rule.Metric); label != rule.Metric.Name {
		name += ", " + label
	}
	return []htmlFact{{"Measure", sentences(capitalized(name)+".", rule.Metric.About)}, {"Bounds", sentences(asks...)}}
}

func capitalized(text string) string {
	for _, first := range text {
		return strings.ToUpper(string(first)) + text[len(string(first)):]
	}
	return text
}

// explain puts into sentences the results that need attention, or else the pass nearest to failing.
func (h *htmlRule) explain(worst []*evaluator.Result) {
	for i, result := range worst {
		subject := result.Protected.Name
		if result.Facet.Protected != nil {
			subject = "Facet " + result.Facet.Name
		}
		if len(result.Rule.Datasets) > 1 || result.Stratum != "" {
			subject += " (" + settingText(result) + ")"
		}
		switch {
		case needsAttention(result) && i >= mostExplained:
			h.Unexplained++
		case needsAttention(result):
			text := sentences(result.Reason, result.Meaning(), marginText(result))
			if waiver := result.Waiver; waiver != nil {
				text += " It is accepted under waiver " + waiverText(waiver)
			}
			h.Explained = append(h.Explained, htmlExplanation{result.Status, subject, text})
		case i == 0 && (result.Status == evaluator.Pass || len(worst) == 1):
			if len(worst) > 1 {
				subject += ", the nearest to a bound"
			}
			h.Explained = append(h.Explained, htmlExplanation{result.Status, subject, sentences(outcomeText(result), result.Meaning(), marginText(result))})
		}
	}
}

func legend(verdict *evaluator.Verdict) string {
	rule, text := verdict.Rule, "The mark is the group's value."
	if rule.Confidence > 0 {
		text += " The line through it is the " + intervalTitle(rule.Confidence) + ": the range that the true value is likely to lie in."
	}
	if rule.Severity != policy.Info {
		text += " The shaded band is what the rule allows."
	}
	if rule.Metric.Compares() {
		text += " The dotted line is parity, where the groups are alike."
	}
	return text
}

func newHTMLPanel(results []*evaluator.Result, axis axis) htmlPanel {
	panel := htmlPanel{Setting: capitalized(settingText(results[0])), Against: referenceName(results[0]), Axis: axis.labels(), Rows: make([]htmlRow, len(results))}
	for _, result := range results {
		if referenceName(result) != panel.Against {
			panel.Against = ""
		}
		panel.AnyLeftOut = panel.AnyLeftOut || result.Protected.LeftOut > 0 || result.Reference != nil && result.Reference.LeftOut > 0
	}
	columns, notes := countColumns(results[0].Rule.Metric), map[string]int{}
	cells := func(group *evaluator.Group) (row template.HTML) {
		for _, column := range columns {
			row += template.HTML("<td>" + whole(column.of(group)) + "</td>")
		}
		if panel.AnyLeftOut {
			row += template.HTML("<td>" + whole(group.LeftOut) + "</td>")
		}
		return row
	}
	for i, result := range results {
		row := htmlRow{
			Badge: badge(result.Status), Plot: axis.plot(result), Name: result.Protected.Name,
			Value: valueText(result), Interval: intervalText(result), Counts: cells(&result.Protected),
		}
		if panel.Against == "" {
			row.Against = referenceName(result)
		}
		if result.Baseline != nil && !result.Bounds.Open() {
			row.Bounds = "was " + result.Baseline.Value.Format(result.Decimals()) + ", must be " + boundsText(result)
		}
		if working := result.Working(); working != "" {
			row.Working = working + " = " + row.Value
		}
		if note := noteText(result); note != "" {
			if notes[note] == 0 {
				panel.Notes = append(panel.Notes, note)
				notes[note] = len(panel.Notes)
			}
			row.Note = notes[note]
		}
		if result.Reference != nil {
			row.Reference, row.ReferenceName = cells(result.Reference), referenceName(result)
		}
		if i > 0 && panel.Rows[i-1].Reference == row.Reference && panel.Rows[i-1].ReferenceName == row.ReferenceName && result.Facet.Reference != policy.Rest {
			panel.Rows[i-1].Reference = ""
		}
		panel.Rows[i] = row
	}
	return panel
}
