package evaluator

import (
	"context"
	"fmt"
	"math/big"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/fairlint/fairlint/metrics"
	"github.com/fairlint/fairlint/policy"
)

// An audit is one rule applied to one dataset and one facet.
type audit struct {
	rule   *policy.Rule
	census *census
	needs  metrics.Outcomes
	unit   *big.Rat
	// unfit says why none of its results can be judged, and tooUnknown why none can pass.
	unfit, tooUnknown string
	// baseline is the same audit of the rule's baseline dataset, or nil.
	baseline *audit
}

// newAudit returns nil if the data could not be read.
func (r *run) newAudit(rule *policy.Rule, dataset *policy.Dataset, facet *policy.Facet) *audit {
	d, v := r.data[dataset], view{facet, rule.Strata}
	if d == nil || d.censuses[v.id()] == nil {
		return nil
	}
	a := &audit{rule: rule, census: d.censuses[v.id()], needs: rule.Metric.Needs(), unit: d.weightUnit(rule.Metric)}
	if a.unfit = d.slipIn(v, a.needs); a.unfit == "" {
		a.unfit = d.oneSided(a.needs)
	}
	if unknown := a.census.unknownPeople; unknown > 0 {
		if share := big.NewRat(unknown, d.everyone.people); share.Cmp(facet.MaxUnknown) > 0 {
			a.tooUnknown = fmt.Sprintf("The group is unknown for %s (%s), over the %s that max_unknown allows.",
				peopleText(unknown), percent(share, facet.MaxUnknown), percent(facet.MaxUnknown, nil))
		}
	}
	if rule.Baseline != nil && dataset != rule.Baseline {
		if a.baseline = r.newAudit(rule, rule.Baseline, facet); a.baseline == nil {
			return nil
		}
	}
	return a
}

// oneSided says which needed outcome is the same for everyone who can be counted, if one is.
func (d *data) oneSided(needs metrics.Outcomes) string {
	all := d.everyone.group(needs, nil)
	switch {
	case d.everyone.people == 0:
		return "The dataset has nobody left to count, after where and frequency."
	case all.Size() == 0:
		return "Every person has a missing cell that this metric needs."
	}
	check := func(outcome metrics.Outcomes, name string, summary *Outcome, alsoFavourable metrics.Cell) string {
		if needs&outcome == 0 {
			return ""
		}
		const format = "%s (%s) holds for %s of the %s whom this metric can count, so there is nothing to tell apart.%s"
		switch all.People[metrics.TP] + all.People[alsoFavourable] {
		case 0:
			return fmt.Sprintf(format, name, summary.Condition, "none", peopleText(all.Size()), summary.Unfavourable.seen())
		case all.Size():
			return fmt.Sprintf(format, name, summary.Condition, "all", peopleText(all.Size()), summary.Favourable.seen())
		}
		return ""
	}
	return strings.TrimSpace(check(metrics.Predicted, "predicted", d.summary.Predicted, metrics.FP) + " " + check(metrics.Observed, "observed", d.summary.Observed, metrics.FN))
}

// judgeAll works out the results of every rule. Their verdicts wait for the waivers.
func (r *run) judgeAll(ctx context.Context) (verdicts []*Verdict) {
	type planned struct {
		verdict *Verdict
		audit   *audit
		panels  []panel
	}
	var plans []planned
	total := 0
	for _, rule := range r.rules {
		verdict := &Verdict{Policy: r.policy.Path, Rule: rule}
		verdicts = append(verdicts, verdict)
		for _, dataset := range byName(rule.Datasets, func(d *policy.Dataset) string { return d.Name }) {
			for _, facet := range byName(rule.Facets, func(f *policy.Facet) string { return f.Name }) {
				a := r.newAudit(rule, dataset, facet)
				if a == nil {
					verdict.Status, verdict.Reason = Error, "Its data could not be read."
				} else if total <= maxResults {
					panels := a.panels()
					if plans, total = append(plans, planned{verdict, a, panels}), total+a.size(panels); total > maxResults {
						r.diagnostics.Add(policy.Error, rule.Place, "Too many results",
							`With this rule the policy makes more than %d results, the most there may be. Use fewer groups or strata, or a reference other than "each".`, maxResults)
					}
				}
			}
		}
	}
	if total > maxResults {
		return abandon(verdicts, "The policy makes too many results.")
	}
	jobs := make([]func(), 0, total)
	for _, plan := range plans {
		for _, panel := range plan.panels {
			for _, c := range plan.audit.comparisons(panel) {
				result := &Result{}
				plan.verdict.Results = append(plan.verdict.Results, result)
				jobs = append(jobs, func() { *result = plan.audit.judge(c) })
			}
		}
	}
	if inParallel(ctx, jobs); len(jobs) > 0 && ctx.Err() != nil {
		r.interrupted(ctx, policy.Place{File: r.policy.Path})
		return abandon(verdicts, "The run was stopped.")
	}
	return verdicts
}

func abandon(verdicts []*Verdict, reason string) []*Verdict {
	for _, verdict := range verdicts {
		verdict.Status, verdict.Reason, verdict.Results = Error, reason, nil
	}
	return verdicts
}

func inParallel(ctx context.Context, jobs []func()) {
	var workers sync.WaitGroup
	var taken atomic.Int64
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for next := taken.Add(1); next <= int64(len(jobs)) && ctx.Err() == nil; next = taken.Add(1) {
				jobs[next-1]()
			}
		})
	}
	workers.Wait()
}
