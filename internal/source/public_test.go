package source_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairlint/fairlint/counts"
	"github.com/fairlint/fairlint/internal/needs"
	"github.com/fairlint/fairlint/internal/source"
)

func TestCSVSpectrum(t *testing.T) {
	dir := needs.Public(t, "data/csv-spectrum")
	paths, err := source.Match(counts.Files{Dir: dir, Paths: []string{"csvs"}})
	must(t, err)
	for _, path := range paths {
		parsed, err := os.ReadFile(filepath.Join(dir, "json", strings.TrimSuffix(filepath.Base(path), "csv")+"json"))
		must(t, err)
		var records []map[string]string
		must(t, json.Unmarshal(parsed, &records))
		var names, want []string
		for name := range records[0] {
			names = append(names, name)
		}
		for _, record := range records {
			var texts []string
			for _, name := range names {
				texts = append(texts, strings.TrimSpace(record[name]))
			}
			want = append(want, strings.Join(texts, "|")+"=1")
		}
		if got := table(t, byText(counts.Files{Paths: []string{path}}, names...)); got != strings.Join(want, " ") {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

// The digests are of what pyarrow reads. testdata/parquet_digests.py makes them.
func TestParquetTesting(t *testing.T) {
	dir := needs.Public(t, "data/parquet-testing")
	digests, err := os.ReadFile(filepath.Join("testdata", "parquet_digests.txt"))
	must(t, err)
	for want := range strings.Lines(string(digests)) {
		name := strings.Fields(want)[0]
		t.Run(name, func(t *testing.T) {
			request := counts.Request{Source: counts.Source{Files: counts.Files{Dir: dir, Paths: []string{name}}}}
			columns, err := source.Counter{}.Columns(t.Context(), request.Source.Files)
			must(t, err)
			for i, c := range columns {
				request.Keys, request.Tables = append(request.Keys, counts.Key{Column: c, Keep: 10_000, Every: true}), append(request.Tables, []int{i})
			}
			result, err := source.Counter{}.Count(t.Context(), request)
			must(t, err)
			var lines []string
			for i, cells := range result.Tables {
				for _, c := range cells {
					lines = append(lines, fmt.Sprintf("%s\t%s\t%d\n", columns[i], asDayNumber(result.Keys[i].Values[c.Values[0]].Text), c.Rows))
				}
			}
			slices.Sort(lines)
			if got := fmt.Sprintf("%s %d %.8x", name, result.Rows, sha256.Sum256([]byte(strings.Join(lines, "")))); got != strings.TrimSpace(want) {
				t.Errorf("got %s, want %s from\n%.600s", got, want, strings.Join(lines, ""))
			}
		})
	}
}

func asDayNumber(text string) string {
	var year, month, day int
	if _, err := fmt.Sscanf(text, "%d-%d-%d", &year, &month, &day); err != nil || !strings.HasSuffix(text, fmt.Sprintf("-%02d-%02d", month, day)) {
		return text
	}
	return fmt.Sprint("day ", time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Unix()/86400)
}

// DuckDB 1.5 gives these counts for SELECT SEX, PINCP, count(*) ... GROUP BY ALL.
func TestAmericanCommunitySurvey(t *testing.T) {
	got := strings.Fields(table(t, byText(counts.Files{Dir: needs.Public(t, "data/real"), Paths: []string{"acs.parquet"}}, "SEX", "PINCP")))
	if want := "1|0=7557 1|1=540 2|0=6070 2|1=833"; strings.Join(slices.Sorted(slices.Values(got)), " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
