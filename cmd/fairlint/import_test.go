package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fairlint/fairlint/internal/needs"
)

// runFor runs the program in this process, and fails the test unless it ends with one of the statuses.
func runFor(t *testing.T, statuses []int, args ...string) string {
	t.Helper()
	var out, errs strings.Builder
	if status := run(t.Context(), args, streams{strings.NewReader(""), &out, &errs}); !slices.Contains(statuses, status) {
		t.Fatalf("fairlint %s: exit status %d\n%s%s", strings.Join(args, " "), status, &out, &errs)
	}
	return out.String()
}

// publicFile reads one of the files that may lie beside the repository, and gives its full path too.
func publicFile(t *testing.T, name string) (path string, content []byte) {
	t.Helper()
	path = needs.Public(t, name)
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, content
}

func TestImportedConfigurationsGiveClarifysValues(t *testing.T) {
	var cases []struct {
		Peer, File, Observed, Predicted, Protected string
		Strata                                     string `json:"strata_for_CDDL_and_CDDPL"`
		Values                                     map[string]float64
	}
	_, content := publicFile(t, "cases/peer-values.json")
	if err := json.Unmarshal(content, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if c.Peer != "smclarify" {
			continue
		}
		t.Run(c.Protected, func(t *testing.T) {
			data, rows := publicFile(t, c.File)
			t.Chdir(t.TempDir())
			column, group, _ := strings.Cut(strings.TrimPrefix(c.Protected, "row."), " == ")
			favourable := c.Observed[len(c.Observed)-1:]
			predictions := `"predicted_label": "score"`
			if !strings.HasSuffix(c.Predicted, favourable) {
				// Clarify has one favourable value for both outcomes, so this score must be turned round.
				predictions = `"predicted_label_dataset_uri": "p.csv", "predicted_label_headers": ["entity_id", "predicted_label"], "joinsource_name_or_index": 0`
				mustWrite(t, "p.csv", invertedScores(string(rows)))
			}
			mustWrite(t, "c.json", fmt.Sprintf(`{"dataset_type": "text/csv", "label": "label_value", %s, "label_values_or_threshold": [%s],
				"facet": [{"name_or_index": %q, "value_or_threshold": [%s]}], "group_variable": %q,
				"methods": {"pre_training_bias": {"methods": "all"}, "post_training_bias": {"methods": "all"}}}`,
				predictions, favourable, column, group, strings.TrimPrefix(c.Strata, "row.")))
			text := runFor(t, []int{0}, "import", "clarify", "c.json", "--data", data)
			mustWrite(t, "p.fair.hcl", strings.ReplaceAll(text, "= number", "= number\ndefault = 0.5"))

			var report struct {
				Results []struct {
					Metric string
					Value  float64
				}
			}
			if err := json.Unmarshal([]byte(runFor(t, []int{0, 1}, "check", "--format", "json")), &report); err != nil {
				t.Fatal(err)
			}
			if len(report.Results) != len(c.Values) {
				t.Errorf("%d results, want %d", len(report.Results), len(c.Values))
			}
			for _, result := range report.Results {
				if want := c.Values[result.Metric]; math.Abs(result.Value-want) > 1e-12 {
					t.Errorf("%s = %v, want %v", result.Metric, result.Value, want)
				}
			}
		})
	}
}

// invertedScores gives the id and the opposite score of each row of adult.csv, in reverse order and with no header.
func invertedScores(rows string) string {
	var inverted strings.Builder
	for _, row := range slices.Backward(strings.Split(strings.TrimSpace(rows), "\n")[1:]) {
		cells := strings.Split(row, ",")
		fmt.Fprintf(&inverted, "%s,%s\n", cells[0], map[string]string{"0.0": "1", "1.0": "0"}[cells[2]])
	}
	return inverted.String()
}

func mustWrite(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}
