package database

import (
	"regexp"
	"testing"
)

func TestTableNames(t *testing.T) {
	for table, want := range map[string][2]string{
		`loans`:                  {`"loans"`, `"loans"`},
		`Risk.Loans 2026`:        {`"Risk"."Loans 2026"`, `"risk"."loans 2026"`},
		`hive."A.b"."say ""x"""`: {`"hive"."A.b"."say ""x"""`, `"hive"."A.b"."say ""x"""`},
		`t; DROP TABLE t --`:     {`"t; DROP TABLE t --"`, `"t; drop table t --"`},
		`t" UNION SELECT "`:      {},
		`risk.`:                  {},
		`.loans`:                 {},
		`"open`:                  {},
		"nul\x00":                {},
	} {
		if exact, folded, err := tableNames(table); [2]string{exact, folded} != want || (err != nil) != (want[0] == "") {
			t.Errorf("%q gives %s, %s, %v; want %q", table, exact, folded, err, want)
		}
	}
}

func TestWithoutTerminator(t *testing.T) {
	for query, want := range map[string]string{
		"SELECT 1;\n":                    "SELECT 1",
		"SELECT 1; -- it's done;\n;":     "SELECT 1",
		"SELECT 1 /* a */ ; /* b;\n */":  "SELECT 1 /* a */",
		"SELECT 1 -- a;":                 "SELECT 1 -- a;",
		"SELECT ';--' AS \";--\"":        "SELECT ';--' AS \";--\"",
		"SELECT 1; DELETE FROM t; -- ok": "SELECT 1; DELETE FROM t",
	} {
		if got := withoutTerminator(query); got != want {
			t.Errorf("%q gives %q, want %q", query, got, want)
		}
	}
}

// FuzzTableNames checks that nothing in a table's name can get outside the quotes.
func FuzzTableNames(f *testing.F) {
	f.Add(`a."b.""c".D`)
	f.Add(`t"; --`)
	onlyNames := regexp.MustCompile(`^"(?:[^"]|"")+"(?:\."(?:[^"]|"")+")*$`)
	f.Fuzz(func(t *testing.T, table string) {
		if exact, folded, err := tableNames(table); err == nil && (!onlyNames.MatchString(exact) || !onlyNames.MatchString(folded)) {
			t.Errorf("%q gives %s and %s", table, exact, folded)
		}
	})
}
