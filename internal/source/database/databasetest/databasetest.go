// Package databasetest connects tests and benchmarks to the servers that scripts/databases starts.
package databasetest

import (
	"database/sql"
	"fmt"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib"           // the driver "pgx"
	_ "github.com/trinodb/trino-go-client/trino" // the driver "trino"

	"github.com/fairlint/fairlint/internal/needs"
)

// The names of the servers.
const (
	Postgres = "postgres"
	Trino    = "trino"
)

// A Server is a running database.
type Server struct {
	Name, URL string
	*sql.DB
}

// Open connects to a server. Without one it skips the test, or fails it if FAIRLINT_TEST_ALL is 1.
func Open(t testing.TB, name string) Server {
	t.Helper()
	url := needs.Server(t, "FAIRLINT_TEST_"+strings.ToUpper(name))
	driver := map[string]string{Postgres: "pgx", Trino: "trino"}[name]
	db, err := sql.Open(driver, strings.Replace(url, "trino://", "http://", 1))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return Server{name, url, db}
}

// Each runs a test on each server.
func Each(t *testing.T, test func(*testing.T, Server)) {
	for _, name := range []string{Postgres, Trino} {
		t.Run(name, func(t *testing.T) { test(t, Open(t, name)) })
	}
}

// Run runs a statement that must succeed.
func (s Server) Run(t testing.TB, statement string) {
	t.Helper()
	if _, err := s.Exec(statement); err != nil {
		t.Fatalf("%.200s: %v", statement, err)
	}
}

// Create makes a table from a query, until the test ends.
func (s Server) Create(t testing.TB, table, query string) {
	t.Helper()
	s.Run(t, "DROP TABLE IF EXISTS "+table)
	s.Run(t, "CREATE TABLE "+table+" AS "+query)
	t.Cleanup(func() { s.Run(t, "DROP TABLE "+table) })
}

// Series is a table with the column n, from 1 to count.
func (s Server) Series(count int) string {
	if s.Name == Postgres {
		return fmt.Sprintf("generate_series(1, %d) AS series (n)", count)
	}
	// A sequence holds at most 10,000 numbers.
	return fmt.Sprintf("(SELECT a * 1000 + b AS n FROM UNNEST(sequence(0, %d)) AS x (a), UNNEST(sequence(1, 1000)) AS y (b) WHERE a * 1000 + b <= %d) AS series", count/1000, count)
}
