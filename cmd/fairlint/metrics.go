package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/fairlint/fairlint/internal/report"
	"github.com/fairlint/fairlint/metrics"
	"github.com/fairlint/fairlint/policy"
)

func (a *app) metricsCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "metrics [NAME]",
		Short:             "List the metrics, or explain one",
		Example:           "  fairlint metrics\n  fairlint metrics treatment_equality",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeMetric,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return report.Catalogue(a.out, a.display())
			}
			metric := metrics.Lookup(args[0])
			if metric == nil {
				return errors.New(policy.UnknownMetric(args[0]))
			}
			return report.Explain(a.out, metric, a.display())
		},
	}
}

func completeMetric(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, metric := range metrics.All() {
		for _, name := range metric.Names() {
			if len(args) == 0 && metrics.Lookup(name) == metric {
				names = append(names, cobra.CompletionWithDesc(name, metric.About))
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
