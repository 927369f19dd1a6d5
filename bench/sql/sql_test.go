//go:build linux

// Package sql_test times a whole check beside the GROUP BY that one would write by hand.
//
//	settings=$(scripts/databases start postgres trino-cluster) && eval "$settings"
//	go test ./bench/sql -bench . -benchtime 3x
package sql_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/fairlint/fairlint/internal/source/database/databasetest"
)

func BenchmarkPostgres(b *testing.B) {
	server := databasetest.Open(b, databasetest.Postgres)
	server.Create(b, "decisions", `SELECT n AS id, (ARRAY['asian', 'black', 'hispanic', 'other', 'white'])[1 + floor(random() * 5)] AS race,
		random() AS score, (random() < 0.6)::int AS repaid FROM (SELECT setseed(0.7)) AS seed, `+server.Series(10_000_000))
	server.Run(b, "VACUUM ANALYZE decisions")
	race(b, server, "decisions", "race", "row.repaid == 1", "row.score >= 0.5",
		"SELECT race, repaid = 1, score >= 0.5, count(*) FROM decisions GROUP BY 1, 2, 3")
}

func BenchmarkTrino(b *testing.B) {
	race(b, databasetest.Open(b, databasetest.Trino), "tpch.sf10.lineitem", "shipmode", `row.returnflag == "N"`, "row.extendedprice >= 35000",
		"SELECT shipmode, returnflag = 'N', extendedprice >= 35000, count(*) FROM tpch.sf10.lineitem GROUP BY 1, 2, 3")
}

const policy = `
dataset "d" {
  sql {
    connection = "bench"
    table      = %q
  }
  observed  = %s
  predicted = %s
}
facet "f" { by = [row.%s] }
rule "r" {
  dataset  = dataset.d
  facet    = facet.f
  metric   = "treatment_equality"
  severity = "info"
}`

type confusion struct{ TP, FP, FN, TN int64 }

// race has the two take turns, so that a busy moment does not fall on one alone, and reports their medians.
func race(b *testing.B, server databasetest.Server, table, facet, observed, predicted, query string) {
	program, path := filepath.Join(b.TempDir(), "fairlint"), filepath.Join(b.TempDir(), "bench.fair.hcl")
	if output, err := exec.Command("go", "build", "-o", program, "../../cmd/fairlint").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	if err := os.WriteFile(path, fmt.Appendf(nil, policy, table, observed, predicted, facet), 0o600); err != nil {
		b.Fatal(err)
	}
	b.Setenv("FAIRLINT_CONNECTION_BENCH", server.URL)
	// A first round warms the server.
	check(b, program, path)
	byHand(b, server, query)
	var ours, theirs []float64
	var peak int64
	for b.Loop() {
		start := time.Now()
		got, kilobytes := check(b, program, path)
		middle := time.Now()
		want := byHand(b, server, query)
		ours, theirs, peak = append(ours, middle.Sub(start).Seconds()), append(theirs, time.Since(middle).Seconds()), max(peak, kilobytes)
		if !maps.Equal(got, want) {
			b.Fatalf("fairlint counts %v, and the query %v", got, want)
		}
	}
	b.Logf("seconds: fairlint %.2f, by hand %.2f", ours, theirs)
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ours), "s/check")
	b.ReportMetric(median(theirs), "s/query")
	b.ReportMetric(median(ours)/median(theirs), "ratio")
	b.ReportMetric(float64(peak)*1024/1e6, "peak-MB")
}

func check(b *testing.B, program, path string) (groups map[string]confusion, peakKilobytes int64) {
	command := exec.Command(program, "check", "--format", "json", path)
	output, err := command.Output()
	var report struct {
		Results []struct {
			Protected struct {
				Name string
				confusion
			}
		}
	}
	if err != nil || json.Unmarshal(output, &report) != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	groups = map[string]confusion{}
	for _, result := range report.Results {
		groups[result.Protected.Name] = result.Protected.confusion
	}
	return groups, command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
}

func byHand(b *testing.B, server databasetest.Server, query string) map[string]confusion {
	rows, err := server.Query(query)
	if err != nil {
		b.Fatal(err)
	}
	defer rows.Close()
	groups := map[string]confusion{}
	for rows.Next() {
		var name string
		var outcomes [2]bool
		var count int64
		if err := rows.Scan(&name, &outcomes[0], &outcomes[1], &count); err != nil {
			b.Fatal(err)
		}
		c := groups[name]
		*map[[2]bool]*int64{{true, true}: &c.TP, {false, true}: &c.FP, {true, false}: &c.FN, {false, false}: &c.TN}[outcomes] = count
		groups[name] = c
	}
	if err := rows.Err(); err != nil {
		b.Fatal(err)
	}
	return groups
}
