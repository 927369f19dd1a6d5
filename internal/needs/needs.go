// Package needs lets a test ask for what a machine with only Go lacks. The test is
// skipped without it or, if FAIRLINT_TEST_ALL is 1, fails.
package needs

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Program gives the path of a program.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		lacking(t, err.Error())
	}
	return path
}

// Server gives the URL that scripts/databases put in an environment variable.
func Server(t testing.TB, variable string) string {
	t.Helper()
	url := os.Getenv(variable)
	if url == "" {
		lacking(t, variable+" is not set; see scripts/databases")
	}
	return url
}

// Public gives the path of a public file or folder that is kept beside the
// repository, in ../shared. Nothing installs those, so without it the test is always skipped.
func Public(t testing.TB, name string) string {
	t.Helper()
	root, _ := os.Getwd()
	for root != filepath.Dir(root) && !exists(filepath.Join(root, "go.mod")) {
		root = filepath.Dir(root)
	}
	path := filepath.Join(root, "..", "shared", name)
	if !exists(path) {
		t.Skip(path, "is not there")
	}
	return filepath.ToSlash(path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func lacking(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("FAIRLINT_TEST_ALL") == "1" {
		t.Fatal(what)
	}
	t.Skip(what)
}
