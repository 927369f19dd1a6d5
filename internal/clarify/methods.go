package clarify

import (
	"errors"
	"slices"
	"strings"

	"github.com/fairlint/fairlint/internal/hcltext"
	"github.com/fairlint/fairlint/internal/suggest"
	"github.com/fairlint/fairlint/metrics"
)

// What "all" stands for in each method.
const (
	allPreTraining  = "CI DPL KL JS LP TVD KS CDDL"
	allPostTraining = "DPPL DI DCA DCR SD RD DAR DRR AD TE CDDPL FT GE"
)

// chosenMetrics are those that the configuration asks for and a policy can compute.
func (t *translation) chosenMetrics() (chosen []*metrics.Metric, err error) {
	for _, name := range slices.Concat(metricNames(t.preTraining, allPreTraining), metricNames(t.postTraining, allPostTraining)) {
		switch metric := metrics.Lookup(name); {
		case strings.EqualFold(name, "FT"):
			t.leaveOut("FT: the flip test compares individuals by their features, and fairlint only counts groups.")
		case metric == nil || metric.Code == "":
			t.leaveOut("%s: this is not one of Clarify's metrics.%s", suggest.Quote(name), suggest.DidYouMean(name, strings.Fields(allPreTraining+" "+allPostTraining)))
		case metric.Pooled && t.group == nil:
			t.leaveOut("%s: it needs a group_variable, and there is none.", metric.Code)
		case metric.Categorical && t.continuous:
			t.leaveOut("%s: it is not defined for continuous labels. DCR is.", metric.Code)
		case metric.Needs()&metrics.Observed != 0 && t.observed == "":
			t.leaveOut("%s: it needs a label, and there is none.", metric.Code)
		case metric.Needs()&metrics.Predicted != 0 && t.predicted == "":
			t.leaveOut("%s: it needs a predicted_label, and there is none.", metric.Code)
		case !slices.Contains(chosen, metric):
			chosen = append(chosen, metric)
		}
	}
	if len(chosen) == 0 || t.observed == "" && t.predicted == "" {
		return nil, errors.New(strings.Join(append([]string{"it has no outcome and metric that fairlint can check."}, t.policy.LeftOut...), "\n"))
	}
	if t.group != nil && !slices.ContainsFunc(chosen, func(m *metrics.Metric) bool { return m.Pooled }) {
		t.leaveOut("group_variable: only CDDL and CDDPL use it, and neither is checked.")
	}
	return chosen, nil
}

func metricNames(chosen *values, all string) (names []string) {
	if chosen == nil {
		return nil
	}
	for _, item := range chosen.items {
		if strings.EqualFold(item.text, "all") {
			names = append(names, strings.Fields(all)...)
		} else {
			names = append(names, item.String())
		}
	}
	return names
}

// A bound is the variable that limits a metric on every side that it can move.
type bound struct {
	variable, description string
	// min is empty for a metric that cannot be negative.
	min, max hcltext.Expression
}

func boundOf(metric *metrics.Metric) bound {
	code := strings.ToLower(metric.Code)
	switch reference := hcltext.Expression("var." + code); {
	case metric.Distance:
		return bound{code + "_maximum", "The highest " + metric.Code + " allowed.", "", reference + "_maximum"}
	case metric.Parity.Sign() != 0:
		return bound{code + "_minimum", "The lowest " + metric.Code + " allowed. Its inverse is the highest.", reference + "_minimum", "1 / " + reference + "_minimum"}
	default:
		return bound{code + "_tolerance", "How far " + metric.Code + " may be from 0, either way.", "-" + reference + "_tolerance", reference + "_tolerance"}
	}
}
