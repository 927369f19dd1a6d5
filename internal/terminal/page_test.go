package terminal

import (
	"strings"
	"testing"

	"github.com/fatih/color"
)

func written(colored bool, write func(*Page)) string {
	var out strings.Builder
	page := NewPage(&out, 60, colored)
	write(page)
	if err := page.Close(); err != nil {
		panic(err)
	}
	return out.String()
}

func TestUsersTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b[2Jb\r\n::error::x": `a\x1b[2Jb\r\n::error::x`,
		"  ::stop-commands::x":    "  : :stop-commands::x",
		"a ##[error]b ##vso[c]":   "a ## [error]b ## vso[c]",
		"\u202eevil\u0085\x9b":    `\u202eevil\u0085` + "\ufffd",
		"Māori 女性":                "Māori 女性",
	} {
		if got := written(false, func(p *Page) { p.Line(Plain(text)) }); got != want+"\n" || Inert(text) != want {
			t.Errorf("%q is written as %q", text, got)
		}
	}
	wrapped := written(false, func(p *Page) { p.Paragraph(strings.Repeat("x", 58) + " ::error::y") })
	if !strings.HasSuffix(wrapped, "\n: :error::y\n") {
		t.Errorf("wrapping gives %q", wrapped)
	}
}

func TestColourIsOnlyWhereAsked(t *testing.T) {
	for colored, want := range map[bool]string{true: "\x1b[31mFAIL\x1b[0m\n", false: "FAIL\n"} {
		if got := written(colored, func(p *Page) { p.Line(Span{"FAIL", color.FgRed}) }); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestATableLinesUpWideLetters(t *testing.T) {
	got := written(false, func(p *Page) {
		p.Table(1,
			&Column{Title: []string{"group"}, Cells: []Span{Plain("女性"), Plain("men")}},
			&Column{Title: []string{"unused"}, Cells: make([]Span, 2)},
			&Column{Title: []string{"n"}, Numeric: true, Cells: []Span{Plain("7"), Plain("120")}})
	})
	if want := " group    n\n 女性     7\n men    120\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
