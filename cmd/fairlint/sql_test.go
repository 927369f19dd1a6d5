package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fairlint/fairlint/internal/source/database/databasetest"
)

// TestServerScripts runs the program against each database.
func TestServerScripts(t *testing.T) {
	databasetest.Each(t, func(t *testing.T, server databasetest.Server) {
		endless := map[string]string{
			databasetest.Postgres: "SELECT 'f' AS sex, 1 AS score FROM pg_sleep(300)",
			databasetest.Trino:    "SELECT shipmode AS sex, tax AS score FROM tpch.sf1000.lineitem",
		}
		testscript.Run(t, testscript.Params{
			Dir:                 "../../testdata/servers",
			RequireExplicitExec: true,
			Setup: func(env *testscript.Env) error {
				env.Setenv("FAIRLINT_CONNECTION_WAREHOUSE", server.URL)
				env.Setenv("ENDLESS", endless[server.Name])
				return nil
			},
			Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		})
	})
}
