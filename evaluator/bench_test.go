package evaluator_test

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fairlint/fairlint/evaluator"
	"github.com/fairlint/fairlint/policy"
)

// BenchmarkCheck shows what rules, groups and intervals add to a scan of 10M synthetic rows.
func BenchmarkCheck(b *testing.B) {
	path := filepath.Join(b.TempDir(), "d.csv")
	writeRows(b, path, 10_000_000)
	var rules strings.Builder
	for i := range 99 {
		rules.WriteString(blockText(fmt.Sprintf(`rule "r%d"`, i), "", "dataset = dataset.d", "facet = facet.f",
			fmt.Sprintf("metric = %q", []string{"TE", "DCR", "DCA"}[i%3]), fmt.Sprintf("min = -%d/100", i+1), "max = 1"))
	}
	for _, s := range []scenario{
		{name: "1 rule"},
		{name: "100 rules", more: rules.String()},
		{name: "1000 groups", facet: "by = [row.branch]"},
		{name: "1000 groups with intervals", facet: "by = [row.branch]", rule: "confidence = 0.95"},
	} {
		b.Run(s.name, func(b *testing.B) {
			s.options = policy.Options{Data: list("d=" + path)}
			for b.Loop() {
				if report := s.check(b); report.Status() == evaluator.Error {
					b.Fatal(report.Diagnostics)
				}
			}
		})
	}
}

func BenchmarkMeasure(b *testing.B) {
	path := filepath.Join(b.TempDir(), "d.csv")
	writeRows(b, path, 100_000)
	set := scenario{dataset: "where = row.branch < 100", facet: "by = [row.branch]", options: policy.Options{Data: list("d=" + path), Measuring: true}}.load(b)
	for b.Loop() {
		if report := evaluator.Measure(b.Context(), set, evaluator.Options{}); report.Status() == evaluator.Error {
			b.Fatal(report.Diagnostics)
		}
	}
}

func writeRows(b *testing.B, path string, rows int) {
	b.Helper()
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	out, random := bufio.NewWriter(file), rand.New(rand.NewPCG(9, 9))
	fmt.Fprintln(out, "id,branch,group,label,decision")
	for id := range rows {
		label := random.IntN(2)
		fmt.Fprintf(out, "%d,%d,%c,%d,%d\n", id, random.IntN(1000), "ad"[random.IntN(2)], label, label^random.IntN(6)/5)
	}
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
}
