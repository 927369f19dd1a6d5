package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fairlint/fairlint/internal/hcltext"
	"github.com/fairlint/fairlint/internal/terminal"
	"github.com/fairlint/fairlint/policy"
)

// A destination is where a new policy goes.
type destination struct {
	path string
	// joined are the policy files that it shares a folder with.
	joined []string
}

func (d *destination) register(command *cobra.Command, usual string) {
	command.Flags().StringVarP(&d.path, "output", "o", usual, "write the policy to this `PATH`: a new file, a folder, or - for standard output")
}

func (d *destination) printed() bool  { return d.path == "-" }
func (d *destination) folder() string { return filepath.Dir(d.path) }

// settle names the file if only its folder was given, and refuses one that exists before any work is done.
func (d *destination) settle(name string) error {
	if d.printed() {
		return nil
	}
	if info, err := os.Stat(cmp.Or(d.path, ".")); err == nil && info.IsDir() || filepath.Ext(d.path) == "" {
		d.path = filepath.Join(d.path, name+policy.Extension)
	}
	if _, err := os.Lstat(d.path); err == nil {
		return fmt.Errorf("%s already exists, and is never overwritten; remove it, or choose another place with --output", d.path)
	}
	if policy.IsFileName(filepath.Base(d.path)) {
		d.joined, _ = policy.FindFiles(d.folder(), false) // A folder that is not there yet holds none.
	}
	return nil
}

func (d *destination) write(out io.Writer, text []byte) error {
	if d.printed() {
		_, err := out.Write(text)
		return err
	}
	if err := d.checkNames(hcltext.Declared(text)); err != nil {
		return err
	}
	if err := os.MkdirAll(d.folder(), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(d.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = cmp.Or(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(d.path))
	}
	return nil
}

// checkNames refuses to break the policy that the folder already holds.
func (d *destination) checkNames(blocks []string) error {
	for _, other := range d.joined {
		content, err := readPolicyFile(other)
		if err != nil {
			return err
		}
		for _, block := range hcltext.Declared(content) {
			if slices.Contains(blocks, block) {
				return fmt.Errorf("the files of a folder are one policy, and %s already declares %s; give the new policy its own folder with --output FOLDER", other, block)
			}
		}
	}
	return nil
}

func (d *destination) sayWhatNext(page *terminal.Page, blanks bool) {
	if len(d.joined) > 0 {
		page.Paragraph("It is now part of one policy with "+strings.Join(d.joined, ", ")+".", terminal.Plain("Note: "))
	}
	page.Gap()
	if d.printed() {
		if blanks {
			page.Paragraph("Replace each " + policy.Blank + ", as the comment above it says.")
		}
		return
	}
	path := shellWord(d.path)
	step := func(command, purpose string) {
		page.Line(terminal.Indent(2), terminal.Plain(terminal.Pad("fairlint "+command+" "+path, terminal.Width("fairlint validate "+path))+"  # "+purpose))
	}
	if blanks {
		page.Line(terminal.Plain("Next, replace each " + policy.Blank + " as the comment above it says. Then:"))
		step("validate", "points at any that are left")
	} else {
		page.Line(terminal.Plain("Next:"))
	}
	step("measure", "shows the values, to choose bounds from")
	step("check", "judges the rules")
}

// shellWord quotes a path for a command that the user may paste.
func shellWord(path string) string {
	if regexp.MustCompile(`^[\pL\pN_./\\:-]+$`).MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
