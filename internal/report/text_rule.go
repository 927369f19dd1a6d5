package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fairlint/fairlint/evaluator"
	"github.com/fairlint/fairlint/internal/terminal"
)

const (
	// detailIndent sets a rule's details in from its line.
	detailIndent = 4
	// mostRows and mostReportedRows are what a table shows without --verbose.
	mostRows, mostReportedRows = 20, 200
)

func (t textReport) rules(verdicts []*evaluator.Verdict) {
	const longestAligned = 32
	statusWidth, nameWidth := 0, 0
	for _, verdict := range verdicts {
		statusWidth = max(statusWidth, len(verdict.Status))
		nameWidth = max(nameWidth, min(terminal.Width(verdict.Rule.Name), longestAligned))
	}
	for _, verdict := range verdicts {
		quiet := len(verdict.Results) == 0 || !t.verbose && verdict.Status == evaluator.Pass && verdict.Count(evaluator.Excluded) == 0
		if !quiet {
			t.Gap()
		}
		status := terminal.Span{Text: terminal.Pad(strings.ToUpper(string(verdict.Status)), statusWidth+2), Style: statusStyles[verdict.Status]}
		t.Line(status, bold(terminal.Pad(verdict.Rule.Name, nameWidth)), terminal.Plain("  "+headline(verdict)))
		if !quiet {
			t.details(verdict)
			t.Gap()
		}
	}
}

func (t textReport) say(sentences ...string) {
	if text := strings.TrimSpace(strings.Join(sentences, " ")); text != "" {
		t.Paragraph(text, terminal.Indent(detailIndent))
	}
}

func (t textReport) details(verdict *evaluator.Verdict) {
	t.say(verdict.Rule.Description)
	t.say(verdict.Reason)
	results := verdict.Results
	if verdict.Status != evaluator.Reported {
		results = worstFirst(results)
	}
	worst, policyLine := results[0], fact{"policy", verdict.Rule.Place.String()}
	several := len(results) > 1
	if several {
		t.Gap()
		t.table(verdict, results)
	}
	t.Gap()
	if several && !slices.Contains([]evaluator.Status{evaluator.Fail, evaluator.Undetermined, evaluator.Waived}, worst.Status) {
		t.facts(detailIndent, []fact{{"metric", metricAbout(verdict.Rule.Metric)}, policyLine})
		return
	}
	if several {
		t.say("The worst:", worst.Reason, worst.Meaning())
	} else {
		t.say(worst.Reason, worst.Meaning())
	}
	t.Gap()
	t.counts(worst)
	t.Gap()
	t.facts(detailIndent, append(resultFacts(worst), fact{"data", "dataset " + worst.Dataset.Name + ", facet " + worst.Facet.Name}, policyLine))
}

func (t textReport) counts(result *evaluator.Result) {
	groups, names := []*evaluator.Group{&result.Protected}, &terminal.Column{}
	if names.Add("protected (d)"); result.Reference != nil {
		groups = append(groups, result.Reference)
		names.Add("reference (a)")
	}
	columns, leftOut := []*terminal.Column{names}, &terminal.Column{Title: []string{"left", "out"}, Numeric: true}
	for _, count := range countColumns(result.Rule.Metric) {
		title := strings.Fields(count.title)
		title[len(title)-1] += " (" + count.symbol + ")"
		column := &terminal.Column{Title: title, Numeric: true}
		for _, group := range groups {
			column.Add(whole(count.of(group)))
		}
		columns = append(columns, column)
	}
	for _, group := range groups {
		leftOut.Add(unlessZero(group.LeftOut))
	}
	t.Table(detailIndent, append(columns, leftOut)...)
}

func unlessZero(count int64) string {
	if count == 0 {
		return ""
	}
	return whole(count)
}

// table lists a rule's results, one to a row, with the reasons as numbered notes.
func (t textReport) table(verdict *evaluator.Verdict, results []*evaluator.Result) {
	shown, folded := t.fold(verdict, results)
	if len(shown) == 0 {
		return
	}
	var columns []*terminal.Column
	column := func(title string, numeric bool, text func(*evaluator.Result) string) *terminal.Column {
		c := &terminal.Column{Title: []string{title}, Numeric: numeric}
		for _, result := range shown {
			c.Add(text(result))
		}
		columns = append(columns, c)
		return c
	}
	var facts []fact
	// What every row would repeat is said once instead.
	varying := func(title string, text func(*evaluator.Result) string) {
		if slices.ContainsFunc(results, func(r *evaluator.Result) bool { return text(r) != text(results[0]) }) {
			column(title, false, text)
		} else {
			facts = append(facts, fact{title, text(results[0])})
		}
	}
	var notes []string
	status := column("", false, func(r *evaluator.Result) string {
		note := r.Reason
		switch {
		case r.Waiver != nil:
			note = "Waiver " + waiverText(r.Waiver)
		case note == "" || r.Status == evaluator.Fail:
			return string(r.Status)
		}
		if !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
		return string(r.Status) + " [" + strconv.Itoa(slices.Index(notes, note)+1) + "]"
	})
	for i, result := range shown {
		status.Cells[i].Style = statusStyles[result.Status]
	}
	varying("dataset", func(r *evaluator.Result) string { return r.Dataset.Name })
	varying("facet", func(r *evaluator.Result) string { return r.Facet.Name })
	varying("stratum", func(r *evaluator.Result) string { return r.Stratum })
	varying("group", func(r *evaluator.Result) string { return r.Protected.Name })
	varying("against", referenceName)
	column("people", true, func(r *evaluator.Result) string { return whole(r.Protected.Size()) })
	if counts := countColumns(verdict.Rule.Metric); len(counts) == 2 {
		column(counts[1].title, true, func(r *evaluator.Result) string { return whole(counts[1].of(&r.Protected)) })
	}
	column(verdict.Rule.Metric.ID(), true, valueText)
	column(intervalTitle(verdict.Rule.Confidence), true, intervalText)
	if verdict.Rule.Baseline != nil {
		column("must be", true, func(r *evaluator.Result) string {
			if r.Bounds.Open() {
				return ""
			}
			return boundsText(r)
		})
	}
	scale := newScale(shown)
	column(axisText(scale), false, func(r *evaluator.Result) string { return plotText(scale, r) })

	var subject []string
	for _, f := range withText(facts) {
		subject = append(subject, f.label+" "+f.text)
	}
	t.say(strings.Join(subject, ", "))
	t.Table(detailIndent, columns...)
	if len(folded) > 0 {
		t.say("… and", tallyText(func(status evaluator.Status) int { return folded[status] })+" not shown; --verbose lists them.")
	}
	for i, note := range notes {
		t.Paragraph(note, terminal.Indent(detailIndent), faint("["+strconv.Itoa(i+1)+"] "))
	}
}

// fold leaves out the passing rows, and those of each other status past the first few.
func (t textReport) fold(verdict *evaluator.Verdict, results []*evaluator.Result) (shown []*evaluator.Result, folded map[evaluator.Status]int) {
	room, seen := mostRows, map[evaluator.Status]int{}
	if verdict.Status == evaluator.Reported {
		room = mostReportedRows
	}
	folded = map[evaluator.Status]int{}
	for _, result := range results {
		if seen[result.Status]++; t.verbose || result.Status != evaluator.Pass && seen[result.Status] <= room {
			shown = append(shown, result)
		} else {
			folded[result.Status]++
		}
	}
	return shown, folded
}

const plotWidth = 21

func axisText(s scale) string {
	low, high := decimal(s.low, 2), decimal(s.high, 2)
	return terminal.Pad(low+" ", plotWidth-terminal.Width(high)) + high
}

// plotText draws a value (●) and its interval (─) against the bounds ([ and ]).
func plotText(s scale, result *evaluator.Result) string {
	if !result.Value.Defined() {
		return ""
	}
	marks := slices.Repeat([]rune{'·'}, plotWidth)
	at := func(number float64) int { return int(s.position(number)*(plotWidth-1) + 0.5) }
	if interval := result.Interval; interval != nil {
		for i := at(interval.Low); i <= at(interval.High); i++ {
			marks[i] = '─'
		}
	}
	low, high := floatBounds(result.Bounds)
	if result.Bounds.Min != nil {
		marks[at(low)] = '['
	}
	if result.Bounds.Max != nil {
		marks[at(high)] = ']'
	}
	value, mark := result.Value.Float(), '●'
	if !result.Value.Finite() {
		mark = '∞'
	}
	marks[at(value)] = mark
	return string(marks)
}
