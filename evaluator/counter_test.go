package evaluator_test

import (
	"context"
	"errors"
	"testing"

	"github.com/fairlint/fairlint/counts"
	"github.com/fairlint/fairlint/evaluator"
	"github.com/fairlint/fairlint/internal/source"
	"github.com/fairlint/fairlint/policy"
)

// A tamperer counts the files, and then changes what it found.
type tamperer func(counts.Request, *counts.Result) error

func (tamper tamperer) Count(ctx context.Context, request counts.Request) (*counts.Result, error) {
	result, err := source.Counter{}.Count(ctx, request)
	if err != nil {
		return nil, err
	}
	return result, tamper(request, result)
}

func TestACounterThatGoesWrongNeverPasses(t *testing.T) {
	set := scenario{csv: worked}.load(t)
	for name, tamper := range map[string]tamperer{
		"an error":      func(counts.Request, *counts.Result) error { return errors.New("connection lost") },
		"no tables":     func(_ counts.Request, r *counts.Result) error { r.Tables = nil; return nil },
		"a lost cell":   func(_ counts.Request, r *counts.Result) error { r.Tables[0] = r.Tables[0][1:]; return nil },
		"a wrong index": func(_ counts.Request, r *counts.Result) error { r.Tables[0][0].Values[0] = 99; return nil },
		"too many":      func(_ counts.Request, r *counts.Result) error { r.Tables[0][0].People = 2e18; return nil },
	} {
		if got := evaluator.Check(t.Context(), set, evaluator.Options{Counter: tamper}).Status(); got != evaluator.Error {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

func TestARunThatIsStoppedHasNoVerdict(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	afterCounting := tamperer(func(counts.Request, *counts.Result) error { stop(); return nil })
	if report := evaluator.Check(ctx, scenario{csv: worked}.load(t), evaluator.Options{Counter: afterCounting}); report.Rules[0].Status != evaluator.Error {
		t.Errorf("the rule is %s", report.Rules[0].Status)
	}
}

func TestOnePassServesAllRulesAndFacetsCostTheirSum(t *testing.T) {
	more := `facet "g" { by = [row.id] }` + "\n" + blockText(`rule "s"`, "", "dataset = dataset.d", "facet = [facet.f, facet.g]", `metric = "DI"`, "min = 0.1")
	var requests []counts.Request
	spy := tamperer(func(request counts.Request, _ *counts.Result) error { requests = append(requests, request); return nil })
	evaluator.Check(t.Context(), scenario{csv: "id,group,label,decision\n1,d,1,0\n", more: more}.load(t), evaluator.Options{Counter: spy})
	if len(requests) != 1 || len(requests[0].Tables) != 2 || len(requests[0].Tables[0]) != 3 || len(requests[0].Tables[1]) != 3 {
		t.Errorf("the requests are %+v", requests)
	}
}

func TestNothingToCheckIsAnError(t *testing.T) {
	for name, set := range map[string]*policy.Set{"no policy": {}, "loaded for measuring": scenario{csv: worked, options: policy.Options{Measuring: true}}.load(t)} {
		if got := evaluator.Check(t.Context(), set, evaluator.Options{}).Status(); got != evaluator.Error {
			t.Errorf("%s gives %s", name, got)
		}
	}
}
