package main

import (
	"github.com/spf13/cobra"

	"github.com/fairlint/fairlint/evaluator"
	"github.com/fairlint/fairlint/policy"
)

func (a *app) validateCommand() *cobra.Command {
	var options policy.Options
	var to output
	command := &cobra.Command{
		Use:     "validate [PATH...]",
		Short:   "Check the policies alone, reading no data",
		Example: "  fairlint validate --recursive policies",
		RunE: func(_ *cobra.Command, paths []string) error {
			return a.finish(evaluator.Validate(policy.Load(options, paths...)), to)
		},
	}
	variableFlags(command, &options)
	recursiveFlag(command, &options.Recursive)
	to.format.register(command, "json", "text")
	return command
}
