package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fairlint/fairlint/evaluator"
	"github.com/fairlint/fairlint/internal/report"
	"github.com/fairlint/fairlint/internal/suggest"
	"github.com/fairlint/fairlint/policy"
)

// An output is where a command's report goes.
type output struct {
	format  formatFlag
	verbose bool
}

// A formatFlag is a --format that is one of those that its command offers.
type formatFlag struct {
	name    string
	offered []string
}

func (f *formatFlag) String() string { return f.name }
func (f *formatFlag) Type() string   { return "FORMAT" }

func (f *formatFlag) Set(name string) error {
	for _, offered := range f.offered {
		if strings.EqualFold(name, offered) {
			f.name = offered
			return nil
		}
	}
	return fmt.Errorf("it is one of %s%s", strings.Join(f.offered, ", "), strings.ToLower(suggest.DidYouMean(name, f.offered)))
}

func (f *formatFlag) register(command *cobra.Command, offered ...string) {
	*f = formatFlag{"text", offered}
	command.Flags().Var(f, "format", "what to write to standard output: "+strings.Join(offered, ", "))
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(offered, cobra.ShellCompDirectiveNoFileComp))
}

// finish writes the report, and ends the command with the report's status.
func (a *app) finish(found *evaluator.Report, to output) error {
	options := a.display()
	options.Verbose = to.verbose
	if err := report.Lookup(to.format.name)(a.out, found, options); err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	switch found.Status() {
	case evaluator.Pass:
		return nil
	case evaluator.Fail:
		return exitFailed
	}
	return exitError
}

// reportUsageError gives a program that asked for a report one that says it failed.
func (a *app) reportUsageError(command *cobra.Command, args []string, cause error) {
	job := evaluator.Job(command.Name())
	if job != evaluator.Checked && job != evaluator.Measured && job != evaluator.Validated {
		return
	}
	// Parsing stopped at the mistake, which may have come before --format.
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	name := flags.String("format", "text", "")
	if flags.Parse(args) != nil || *name == "text" || report.Lookup(*name) == nil {
		return
	}
	failed := &evaluator.Report{Job: job}
	failed.Diagnostics.Add(policy.Error, policy.Place{}, "Cannot run the command", "%s", cause)
	_ = report.Lookup(*name)(a.out, failed, a.display()) // The cause is on standard error already.
}
