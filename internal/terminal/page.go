// Package terminal lays out text for a terminal or a CI log, and keeps users'
// text from acting on either.
package terminal

import (
	"bufio"
	"cmp"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/fatih/color"
	"github.com/mitchellh/go-wordwrap"
	"github.com/rivo/uniseg"
)

// A Page is text being written. Everything put on it is made [Inert].
type Page struct {
	out     *bufio.Writer
	width   int
	colored bool
	// gap says that a blank line is due before the next one.
	gap, started bool
}

// NewPage starts a page. A width of 0 means that there is no terminal.
func NewPage(out io.Writer, width int, colored bool) *Page {
	const narrowest, widest = 60, 100
	return &Page{out: bufio.NewWriter(out), width: min(max(cmp.Or(width, widest), narrowest), widest), colored: colored}
}

// Width is the column at which paragraphs wrap.
func (p *Page) Width() int { return p.width }

// Close finishes the page, and returns any error in writing it.
func (p *Page) Close() error { return p.out.Flush() }

// A Span is text in one style. The zero Style is plain.
type Span struct {
	Text  string
	Style color.Attribute
}

// Plain is text with no style.
func Plain(text string) Span { return Span{Text: text} }

// Gap asks for one blank line, if anything follows.
func (p *Page) Gap() { p.gap = p.started }

// Line writes the spans as one line.
func (p *Page) Line(spans ...Span) {
	var line strings.Builder
	for _, span := range spans {
		text := printable(span.Text)
		if p.colored && span.Style != color.Reset {
			style := color.New(span.Style)
			style.EnableColor()
			text = style.Sprint(text)
		}
		line.WriteString(text)
	}
	if p.gap {
		_ = p.out.WriteByte('\n')
	}
	p.gap, p.started = false, true
	_, _ = p.out.WriteString(defuse(strings.TrimRight(line.String(), " ")) + "\n") // Close returns the error.
}

// Paragraph wraps text to the page, under the end of its lead.
func (p *Page) Paragraph(text string, lead ...Span) {
	indent := 0
	for _, span := range lead {
		indent += Width(span.Text)
	}
	const leastRoom = 40
	text = printable(strings.NewReplacer("\r\n", " ", "\n", " ").Replace(text))
	for line := range strings.SplitSeq(wordwrap.WrapString(text, uint(max(p.width-indent, leastRoom))), "\n") {
		p.Line(append(lead, Plain(line))...)
		lead = []Span{Indent(indent)}
	}
}

// Indent is that many spaces.
func Indent(columns int) Span { return Plain(strings.Repeat(" ", max(columns, 0))) }

// Width is how many columns text takes on a page.
func Width(text string) int { return uniseg.StringWidth(printable(text)) }

// Pad fills text out with spaces to a width.
func Pad(text string, width int) string { return text + Indent(width-Width(text)).Text }

// Inert makes one line of text safe to print: it cannot move the cursor, reorder
// what is around it, or give a CI runner a command.
func Inert(text string) string { return defuse(printable(text)) }

func printable(text string) string {
	acts := func(r rune) bool {
		return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}
	if text = strings.ToValidUTF8(text, "\ufffd"); !strings.ContainsFunc(text, acts) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		if acts(r) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// RunnerCommand matches the ##[name] and ##vso[name] that CI runners obey
// anywhere in a line. Its one group is all after the ##.
var RunnerCommand = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`##(\w*\[)`) })

func defuse(line string) string {
	if strings.Contains(line, "##") {
		line = RunnerCommand().ReplaceAllString(line, "## $1")
	}
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = strings.Replace(line, "::", ": :", 1)
	}
	return line
}
