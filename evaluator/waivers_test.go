package evaluator_test

import (
	"testing"
	"time"

	"github.com/fairlint/fairlint/evaluator"
)

func waiver(attributes string) string {
	return blockText(`waiver "w"`, attributes, "rule = rule.r", `reason = "Known."`, `approved_by = "Committee"`, `expires = "2999-06-30"`)
}

func TestWaivers(t *testing.T) {
	const tight, waived = "min = -1; max = 1", evaluator.Waived
	undefined := table("d: 0 0 0 30", "a: 10 5 5 10")
	other := `facet "other" { protected = row.group == "a" }` + "\n" + blockText(`dataset "other"`, "", `path = "d.csv"`, "observed = row.label == 1", "predicted = row.decision == 1")
	runAll(t, []scenario{
		{name: "a failure", csv: worked, rule: tight, more: waiver(""), verdict: waived, results: list("waived 7/6"), says: list("!Waiver")},
		{name: "an undetermined result", csv: undefined, more: waiver(""), verdict: waived, results: list("waived undefined")},
		{name: "within its bound", csv: worked, rule: tight, more: waiver("max = 7/6"), verdict: waived, results: list("waived 7/6")},
		{name: "past its bound", csv: worked, rule: tight, more: waiver("max = 1.1"), verdict: fail, results: list("fail 7/6"), says: list("Waiver unused")},
		{name: "undefined is not within a bound", csv: undefined, more: waiver("max = 1.5"), verdict: fail, results: list("undetermined undefined")},
		{name: "nor is infinity", csv: table("d: 9 2 1 40", "a: 9 0 5 40"), more: waiver("max = 1.5"), verdict: fail, results: list("fail -inf")},
		{name: "expired", csv: worked, rule: tight, more: waiver(`expires = "2020-01-01"`), verdict: fail, results: list("fail 7/6"), says: list("Waiver expired")},
		{name: "unused", csv: worked, more: waiver(""), verdict: pass, results: list("pass 7/6"), says: list("Waiver unused")},
		{
			name: "nor what was not judged", csv: worked, facet: "by = [row.group]; exclude {\nbelow_size = 999\nreason = \"Few.\"\n}", more: waiver(""),
			verdict: fail, results: list("a excluded -7/6", "d excluded 7/6"),
		},
		{name: "never an error", csv: "group\nd\n", more: waiver(""), verdict: broken},
		{name: "one group", csv: worked, facet: "by = [row.group]", rule: tight, more: waiver(`groups = [" D"]`), verdict: fail, results: list("a fail -7/6", "d waived 7/6")},
		{name: "one facet", csv: worked, rule: tight + "; facet = [facet.other, facet.f]", more: other + waiver("facet = facet.f"), verdict: fail, results: list("waived 7/6", "fail -7/6")},
		{name: "one dataset", csv: worked, rule: tight + "; dataset = [dataset.d, dataset.other]", more: other + waiver("dataset = dataset.other"), verdict: fail, results: list("fail 7/6", "waived 7/6")},
		{name: "one stratum", csv: worked, rule: "strata = [row.label]; min = 1; max = 2", more: waiver(`strata = ["1.0"]`), verdict: fail, results: list("0: fail 0", "1: waived undefined")},
	})
}

func TestAWaiverHoldsThroughItsLastDay(t *testing.T) {
	set := scenario{csv: worked, rule: "max = 1", more: waiver("")}.load(t)
	for day, want := range map[string]evaluator.WaiverState{
		"2999-06-15T23:59:59Z": evaluator.Active, "2999-06-16T00:00:00Z": evaluator.Expiring,
		"2999-06-30T23:59:59Z": evaluator.Expiring, "2999-06-30T20:00:00-04:00": evaluator.Expired,
	} {
		asOf, _ := time.Parse(time.RFC3339, day)
		report := evaluator.Check(t.Context(), set, evaluator.Options{AsOf: asOf})
		if got := report.Waivers[0].State; got != want || (report.Status() == evaluator.Fail) != (want == evaluator.Expired) {
			t.Errorf("on %s it is %s and the run is %s, want %s", day, got, report.Status(), want)
		}
	}
	if report := evaluator.Check(t.Context(), set, evaluator.Options{AsOf: time.Now().AddDate(0, 0, -2)}); report.Status() != evaluator.Error {
		t.Errorf("a past day gives %s", report.Status())
	}
}
