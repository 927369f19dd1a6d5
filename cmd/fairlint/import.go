package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairlint/fairlint/internal/clarify"
	"github.com/fairlint/fairlint/internal/terminal"
)

func (a *app) importCommand() *cobra.Command {
	command := &cobra.Command{
		Use:        "import TOOL FILE",
		Short:      "Write a policy from another tool's configuration",
		Example:    "  fairlint import clarify analysis_config.json > clarify.fair.hcl",
		SuggestFor: []string{"clarify", "convert", "migrate"},
		RunE:       needsSubcommand("tool"),
	}
	command.AddCommand(a.importClarifyCommand())
	return command
}

func (a *app) importClarifyCommand() *cobra.Command {
	var options clarify.Options
	var to destination
	command := &cobra.Command{
		Use:   "clarify FILE",
		Short: "Print a policy for a SageMaker Clarify analysis_config.json",
		Long: "Print a policy for the bias analysis in a SageMaker Clarify analysis_config.json.\n\n" +
			"Whatever cannot be carried over, or had to be assumed, is listed in the policy and on standard error.\n" +
			"Name a local copy of the data, and it is used to settle what the configuration leaves open.\n" +
			"Clarify has no bounds, so they become variables that you must set.",
		Example: "  fairlint import clarify analysis_config.json > clarify.fair.hcl\n" +
			"  fairlint import clarify analysis_config.json --data validation.csv --output policies/credit/",
		Args: oneFile("the configuration (- is standard input)"),
		RunE: func(command *cobra.Command, args []string) error {
			if err := to.settle("clarify"); err != nil {
				return err
			}
			config := a.in
			if args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				config = file
			}
			options.ConfigFolder, options.Folder = filepath.Dir(args[0]), to.folder()
			imported, err := clarify.Import(command.Context(), config, options)
			if err != nil {
				return fmt.Errorf("cannot import %s: %w", args[0], err)
			}
			if err := to.write(a.out, imported.Text); err != nil {
				return err
			}
			return a.reportImport(imported, to)
		},
	}
	command.Flags().StringVar(&options.Data, "data", "", "the `PATH` of a local copy of the main dataset")
	command.Flags().StringVar(&options.FacetData, "facet-data", "", "the `PATH` of a local copy of facet_dataset_uri")
	command.Flags().StringVar(&options.PredictionData, "predicted-data", "", "the `PATH` of a local copy of predicted_label_dataset_uri")
	to.register(command, "-")
	return command
}

func (a *app) reportImport(imported *clarify.Policy, to destination) error {
	page := terminal.NewPage(a.err, terminalWidth(a.err), false)
	if !to.printed() {
		page.Line(terminal.Plain("Wrote " + to.path))
	}
	for _, list := range imported.Lists() {
		page.Gap()
		page.Line(terminal.Plain(list.Heading))
		for _, note := range list.Notes {
			page.Paragraph(note, terminal.Plain("  - "))
		}
	}
	page.Gap()
	page.Paragraph("Clarify has no bounds. `fairlint measure` works without them, and `fairlint check` needs a value for " + strings.Join(imported.Variables, ", ") + ".")
	to.sayWhatNext(page, imported.Blanks)
	return page.Close()
}
