package terminal

import (
	"fmt"

	"github.com/fatih/color"
)

// A Column is one column of a table, top to bottom.
type Column struct {
	// Title has a line for each row of the heading.
	Title []string
	// Numeric aligns it to the right.
	Numeric bool
	Cells   []Span
}

// Add appends a cell with no style.
func (c *Column) Add(text string) { c.Cells = append(c.Cells, Plain(text)) }

// longestCell keeps one long name from pushing every other row off the page.
const longestCell = 64

// Table writes columns side by side. It drops one whose cells are all empty.
func (p *Page) Table(indent int, columns ...*Column) {
	heading := 0
	for _, column := range columns {
		heading = max(heading, len(column.Title))
	}
	lines := make([][]Span, heading+len(columns[0].Cells))
	for i := range lines {
		lines[i] = []Span{Indent(indent)}
	}
	for _, column := range columns {
		cells := make([]Span, heading-len(column.Title), len(lines))
		for _, title := range column.Title {
			cells = append(cells, Span{title, color.Faint})
		}
		cells = append(cells, column.Cells...)
		widths, widest, empty := make([]int, len(cells)), 0, true
		for i := range cells {
			if short := fmt.Sprintf("%.*s", longestCell, cells[i].Text); short != cells[i].Text {
				cells[i].Text = short + "…"
			}
			widths[i] = Width(cells[i].Text)
			widest, empty = max(widest, widths[i]), empty && (i < heading || widths[i] == 0)
		}
		for i, cell := range cells {
			switch space := widest - widths[i]; {
			case empty:
			case column.Numeric:
				lines[i] = append(lines[i], Indent(space), cell, Indent(2))
			default:
				lines[i] = append(lines[i], cell, Indent(space+2))
			}
		}
	}
	for _, line := range lines {
		p.Line(line...)
	}
}
