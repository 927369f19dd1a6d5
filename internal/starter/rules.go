package starter

import (
	"fmt"

	"github.com/fairlint/fairlint/internal/hcltext"
)

// A rule bounds one metric on both sides of parity, by one variable.
type rule struct {
	name, metric, description string
	// reading says what the metric's values mean.
	reading  string
	variable string
	start    float64
	// ratio says that the variable is the lower bound, and its inverse the upper.
	ratio bool
}

// rules are those that the outcomes can support.
func (d *draft) rules() []rule {
	errors := rule{
		name: "errors_fall_evenly", metric: "treatment_equality", variable: "te_tolerance", start: 0.5,
		description: "No group's errors may lean much further towards refusal than other people's.",
		reading:     "Treatment equality (TE) is a group's wrong refusals per wrong approval, less everyone else's. Above 0, the group's errors lean towards refusal.",
	}
	refusals := rule{
		name: "refusals_are_warranted", metric: "conditional_rejection", variable: "dcr_tolerance", start: 0.1,
		description: "Refusals must follow real outcomes about as closely in every group.",
		reading:     "The difference in conditional rejection (DCR) is a group's unfavourable real outcomes per refusal, less everyone else's. Below 0, the group is refused more than its outcomes warrant.",
	}
	selection := rule{
		name: "selection_rates_are_close", metric: "disparate_impact", variable: "di_minimum", start: 0.8, ratio: true,
		description: "Every group must get the favourable decision about as often as other people.",
		reading:     "Disparate impact (DI) is a group's rate of favourable decisions over everyone else's. It needs no real outcomes.",
	}
	labels := rule{
		name: "outcome_rates_are_close", metric: "DPL", variable: "dpl_tolerance", start: 0.1,
		description: "The favourable outcome must be about as common in every group.",
		reading:     "The difference in proportions of labels (DPL) is everyone else's rate of favourable real outcomes, less the group's. It needs no model.",
	}
	switch {
	case d.observed.absent:
		return []rule{selection}
	case d.predicted.absent:
		return []rule{labels}
	case d.continuous():
		return []rule{refusals}
	case d.observed.missingShare() > tolerated:
		return []rule{errors, refusals, selection}
	}
	return []rule{errors, refusals}
}

func (d *draft) writeVariable(r rule) {
	description := "How far " + r.metric + " may be from 0, either way."
	if r.ratio {
		description = "The lowest " + r.metric + " allowed. Its inverse is the highest."
	}
	d.file.Gap()
	d.file.Block("variable", r.variable, func() {
		d.file.Set("description", hcltext.String(description))
		d.file.Set("default", hcltext.Number(r.start)+" # a starting point")
	})
}

func (d *draft) writeRule(r rule, dataset string, facets hcltext.Expression) {
	f, bound := &d.file, hcltext.Expression("var."+r.variable)
	lowest, highest := "-"+bound, bound
	if r.ratio {
		lowest, highest = bound, "1 / "+bound
	}
	f.Gap()
	f.Comment("%s", r.reading)
	f.Block("rule", r.name, func() {
		f.Set("description", hcltext.String(r.description))
		f.Set("dataset", hcltext.Expression("dataset."+dataset))
		f.Set("facet", facets)
		f.Set("metric", hcltext.String(r.metric))
		f.Set("min", lowest)
		f.Set("max", highest)
		f.Set("confidence", "0.95")
		if !d.tiny() {
			f.Set("min_group_size", hcltext.Number(minGroupSize))
			return
		}
		f.Gap()
		f.Comment("%s", d.whyTiny())
		f.Comment("min_group_size = %d", minGroupSize)
	})
}

func (d *draft) whyTiny() string {
	return fmt.Sprintf("With only %s, groups are too small to meet a minimum of %d, and values this noisy prove little. Restore it when there is more data.",
		headcount(d.table.People), minGroupSize)
}
