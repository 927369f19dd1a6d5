package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairlint/fairlint/internal/suggest"
	"github.com/fairlint/fairlint/policy"
)

// describeCompletion gives examples to the commands that cobra supplies, and
// completes the flags that take a name from the policy.
func describeCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Example = "  fairlint help check"
		case "completion":
			describeShells(command)
		}
		for _, flag := range []string{"rule", "var", "data"} {
			// A command without the flag says so, and needs nothing.
			_ = command.RegisterFlagCompletionFunc(flag, completeName(flag))
		}
	}
}

func describeShells(completion *cobra.Command) {
	examples := map[string]string{
		"bash":       "  source <(fairlint completion bash)",
		"fish":       "  fairlint completion fish | source",
		"powershell": "  fairlint completion powershell | Out-String | Invoke-Expression",
		"zsh":        "  source <(fairlint completion zsh)",
	}
	var all []string
	for _, shell := range completion.Commands() {
		shell.Example = examples[shell.Name()]
		all = append(all, shell.Example)
	}
	completion.Example = strings.Join(all, "\n")
	completion.Args, completion.RunE = nil, needsSubcommand("shell")
}

// completeName offers the names that the policies on the command line have for a flag.
func completeName(flag string) cobra.CompletionFunc {
	return func(_ *cobra.Command, paths []string, typed string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
		if strings.Contains(typed, "=") {
			return nil, cobra.ShellCompDirectiveDefault
		}
		for _, p := range policy.Load(policy.Options{}, paths...).Policies {
			names = append(names, namesFor(flag, p)...)
		}
		if flag == "rule" {
			return names, cobra.ShellCompDirectiveNoFileComp
		}
		return names, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
}

func namesFor(flag string, p *policy.Policy) (names []string) {
	switch flag {
	case "rule":
		for _, rule := range p.Rules {
			names = append(names, rule.Name)
		}
	case "var":
		for _, variable := range p.Variables {
			names = append(names, variable.Name+"=")
		}
	case "data":
		for _, dataset := range p.Datasets {
			names = append(names, dataset.Name+"=")
		}
	}
	return names
}

// needsSubcommand fails a command that is only a heading, where cobra would print help and succeed.
func needsSubcommand(kind string) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		var known []string
		for _, sub := range command.Commands() {
			known = append(known, sub.Name())
		}
		hint := ""
		if len(args) > 0 {
			hint = suggest.DidYouMean(args[0], known)
		}
		return fmt.Errorf("`%s` is followed by the name of a %s: %s.%s", command.CommandPath(), kind, strings.Join(known, ", "), hint)
	}
}
