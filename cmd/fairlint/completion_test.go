package main

import (
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestEveryCommandsHelpHasAnExample(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		path := command.CommandPath()
		help := runFor(t, []int{0}, append(strings.Fields(path)[1:], "--help")...)
		if _, examples, _ := strings.Cut(help, "Examples:\n"); command.Short == "" || !strings.Contains(strings.Split(examples, "\n\n")[0], path) {
			t.Errorf("`%s --help` shows no example of it:\n%s", path, help)
		}
		for _, sub := range command.Commands() {
			visit(sub)
		}
	}
	visit((&app{streams: streams{out: io.Discard, err: io.Discard}}).rootCommand(nil))
}
