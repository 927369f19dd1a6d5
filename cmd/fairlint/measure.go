package main

import (
	"github.com/spf13/cobra"

	"github.com/fairlint/fairlint/evaluator"
	"github.com/fairlint/fairlint/policy"
)

func (a *app) measureCommand() *cobra.Command {
	r := reading{policies: policy.Options{Measuring: true}}
	command := &cobra.Command{
		Use:   "measure [PATH]",
		Short: "Show every metric for every facet, to choose bounds from",
		Long: "Show every metric that applies to each facet of a policy, with intervals and no verdicts.\n" +
			"The policy needs a dataset and a facet, and no rule.",
		Example: "  fairlint measure policies/lending",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			return a.finish(a.read(command.Context(), &r, policy.Load(r.policies, paths...), evaluator.Measure), r.output)
		},
	}
	r.register(command, "json", "text")
	return command
}
