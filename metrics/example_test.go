package metrics_test

import (
	"fmt"

	"github.com/fairlint/fairlint/metrics"
)

func ExampleLookup() {
	pair := metrics.Pair{
		metrics.Protected: {People: [4]int64{metrics.TP: 18, metrics.FP: 2, metrics.FN: 5, metrics.TN: 25}},
		metrics.Reference: {People: [4]int64{metrics.TP: 44, metrics.FP: 6, metrics.FN: 8, metrics.TN: 42}},
	}
	for _, form := range metrics.Lookup("treatment_equality").Conventions() {
		fmt.Println(form.Convention+":", form.Working(pair), "=", form.Value(pair))
	}
	// Output:
	// fn_over_fp: 5/2 − 8/6 = 7/6
	// fp_over_fn: 6/8 − 2/5 = 7/20
	// negated: 8/6 − 5/2 = -7/6
}
