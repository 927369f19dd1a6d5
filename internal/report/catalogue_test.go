package report

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/fairlint/fairlint/metrics"
)

var updateMetricsPage = flag.Bool("update-metrics", false, "rewrite the reference in docs/metrics.md")

func TestMetricsPageListsTheCatalogue(t *testing.T) {
	const path, marker = "../../docs/metrics.md", " -->\n"
	table := "\n| Metric | Measures | Formula | Range | Parity | Harm | Needs | Interval |\n|---|---|---|---|---|---|---|---|\n"
	for _, metric := range metrics.All() {
		cells := []string{"`" + strings.Join(metric.Names(), "`, `") + "`", metric.About}
		if metric.Convention != "" {
			cells[0] += " (`" + metric.Convention + "`)"
		}
		for _, fact := range metricFacts(metric) {
			cells = append(cells, fact.text)
		}
		cells[2] = "`" + cells[2] + "`"
		table += "| " + strings.Join(cells, " | ") + " |\n"
	}
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	prose, listed, _ := strings.Cut(string(page), marker)
	if *updateMetricsPage {
		if err := os.WriteFile(path, []byte(prose+marker+table), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if listed != table {
		t.Error("docs/metrics.md is out of date; run this test with -update-metrics")
	}
}
