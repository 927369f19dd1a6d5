package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/fairlint/fairlint/internal/needs"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)(?: file=(\\S+))?\n(.*?)^```$")
	promptLine  = regexp.MustCompile(`(?m)^\$ (.*)\n`)
	localLink   = regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
)

func pages(t *testing.T) []string {
	t.Helper()
	top, _ := filepath.Glob("../../*.md")
	manual, _ := filepath.Glob("../../docs/*.md")
	if len(top) == 0 || len(manual) == 0 {
		t.Fatal("the docs were not found")
	}
	return append(top, manual...)
}

// TestDocs follows each page from top to bottom, in a folder with a copy of
// examples/. A block marked file=NAME is saved there. In a console block each
// "$ " line is run and must print what follows it, where "..." stands for any lines.
func TestDocs(t *testing.T) {
	needs.Program(t, "sh")
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			content, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			script, commands, shown := pageScript(string(content))
			shell := exec.CommandContext(t.Context(), "sh", "-c", script)
			shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), "GORACE=atexit_sleep_ms=0")
			if err := os.CopyFS(filepath.Join(shell.Dir, "examples"), os.DirFS("../../examples")); err != nil {
				t.Fatal(err)
			}
			output, _ := shell.CombinedOutput() // A page may end on a command that fails.
			printed := strings.Split(string(output), "\x1e")[1:]
			if len(printed) != len(commands) {
				t.Fatalf("%d of %d commands ran:\n%s", len(printed), len(commands), output)
			}
			for i, command := range commands {
				pattern := strings.ReplaceAll("\n"+regexp.QuoteMeta(shown[i]), "\n\\.\\.\\.\n", "\n(?:.*\n)*")
				if !regexp.MustCompile("^" + pattern + "$").MatchString("\n" + printed[i]) {
					t.Errorf("$ %s\nprints:\n%s\nbut the page shows:\n%s", command, printed[i], shown[i])
				}
			}
		})
	}
}

func pageScript(page string) (script string, commands, shown []string) {
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		language, file, body := block[1], block[2], block[3]
		if file != "" {
			script += fmt.Sprintf("mkdir -p %s; cat >%s <<'END_OF_FILE'\n%sEND_OF_FILE\n", filepath.Dir(file), file, body)
		}
		if language != "console" {
			continue
		}
		shown = append(shown, promptLine.Split(body, -1)[1:]...)
		for _, prompt := range promptLine.FindAllStringSubmatch(body, -1) {
			commands = append(commands, prompt[1])
			// The separator must not disturb $? for the next command.
			script += "status=$?; printf '\\036'; (exit $status)\n" + strings.Replace(prompt[1], "go run ./cmd/fairlint", "fairlint", 1) + "\n"
		}
	}
	return script, commands, shown
}

func TestDocsLinks(t *testing.T) {
	for _, page := range pages(t) {
		content, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range localLink.FindAllStringSubmatch(fencedBlock.ReplaceAllString(string(content), ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
