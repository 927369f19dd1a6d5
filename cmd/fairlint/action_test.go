package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/fairlint/fairlint/internal/needs"
)

func readFromRoot(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("../..", path))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// TestScriptsHaveTheirPrograms keeps the scripts for diff and the Action from being skipped unseen.
func TestScriptsHaveTheirPrograms(t *testing.T) {
	needs.Program(t, "git")
	needs.Program(t, "bash")
}

func TestActionPassesInputsAsVariables(t *testing.T) {
	var action struct {
		Inputs map[string]struct{}
		Runs   struct {
			Steps []struct {
				Run string
				Env map[string]string
			}
		}
	}
	if err := yaml.Unmarshal(readFromRoot(t, "action.yml"), &action); err != nil {
		t.Fatal(err)
	}
	given := map[string]string{}
	for _, step := range action.Runs.Steps {
		if maps.Copy(given, step.Env); strings.Contains(step.Run, "${{") {
			t.Errorf("an expression is written into shell text: %s", step.Run)
		}
	}
	read := regexp.MustCompile(`INPUT_\w+`).FindAllString(string(readFromRoot(t, "action/run.sh")), -1)
	delete(action.Inputs, "working-directory")
	for input := range action.Inputs {
		variable := "INPUT_" + strings.ToUpper(strings.ReplaceAll(input, "-", "_"))
		if given[variable] != "${{ inputs."+input+" }}" || !slices.Contains(read, variable) {
			t.Errorf("the input %s does not reach the script", input)
		}
	}
	for _, variable := range read {
		if given[variable] == "" {
			t.Errorf("the script reads %s, which is not set", variable)
		}
	}
}

// TestExampleWorkflows lays out a repository as the examples expect, so that actionlint checks their use of the Action too.
func TestExampleWorkflows(t *testing.T) {
	lint := exec.CommandContext(t.Context(), needs.Program(t, "actionlint"))
	lint.Dir = t.TempDir()
	copies := map[string]string{".fairlint/action.yml": "action.yml", ".git/HEAD": "go.mod"}
	workflows, _ := filepath.Glob("../../examples/ci/github-*.yml")
	for _, workflow := range workflows {
		copies[".github/workflows/"+filepath.Base(workflow)] = "examples/ci/" + filepath.Base(workflow)
	}
	for to, from := range copies {
		to = filepath.Join(lint.Dir, to)
		if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(to, readFromRoot(t, from), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if said, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, said)
	}
}

func TestPreCommitHooks(t *testing.T) {
	var hooks []struct{ ID, Entry string }
	if err := yaml.Unmarshal(readFromRoot(t, ".pre-commit-hooks.yaml"), &hooks); err != nil || len(hooks) == 0 {
		t.Fatal(hooks, err)
	}
	for _, hook := range hooks {
		var said strings.Builder
		if args := append(strings.Fields(hook.Entry)[1:], "--help"); run(t.Context(), args, streams{nil, &said, &said}) != 0 {
			t.Errorf("%s: %s", hook.ID, &said)
		}
	}
}
