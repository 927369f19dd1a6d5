package workbook

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/fairlint/fairlint/internal/cell"
	"github.com/fairlint/fairlint/internal/source/rows"
)

// blocksOf cuts XML after the end tags of one element, so that the blocks can be
// parsed apart.
func blocksOf(input io.Reader, element string) *rows.Blocks {
	return &rows.Blocks{Input: input, Size: rows.BlockSize, Line: 1, Whole: func(text []byte) int {
		for end := len(text); ; {
			if end = bytes.LastIndex(text[:end], []byte(element+">")); end < 0 {
				return 0
			}
			// The name may have a prefix, as in </x:row>.
			tag := text[max(0, end-16):end]
			if tag = tag[max(0, bytes.LastIndexByte(tag, '<')):]; bytes.HasPrefix(tag, []byte("</")) && (len(tag) == 2 || tag[len(tag)-1] == ':') {
				return end + len(element) + 1
			}
		}
	}}
}

// walk calls open and finish for each element of a block of XML. finish is given
// the text of the <v> and <t> elements since it last returned true.
func walk(block []byte, open func(xml.StartElement) error, finish func(name string, text []byte) (bool, error)) error {
	decoder := xml.NewDecoder(bytes.NewReader(block))
	var text []byte
	var inText, inPhonetics bool
	for {
		token, err := decoder.RawToken()
		switch t := token.(type) {
		case xml.StartElement:
			inText, inPhonetics = t.Name.Local == "v" || t.Name.Local == "t", inPhonetics || t.Name.Local == "rPh"
			err = open(t)
		case xml.CharData:
			if inText && !inPhonetics {
				text = append(text, t...)
			}
		case xml.EndElement:
			inText, inPhonetics = false, inPhonetics && t.Name.Local != "rPh"
			var used bool
			if used, err = finish(t.Name.Local, text); used {
				text = text[:0]
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func appendStrings(texts []string, block []byte) ([]string, error) {
	err := walk(block, func(xml.StartElement) error { return nil }, func(name string, text []byte) (bool, error) {
		if name == "si" {
			texts = append(texts, unescape(text))
		}
		return name == "si", nil
	})
	return texts, err
}

// unescape restores the carriage returns that Excel writes in a code of its own.
func unescape(text []byte) string { return strings.ReplaceAll(string(text), "_x000D_", "\r") }

// A sheetRow is a row with something in it.
type sheetRow struct {
	number int64
	cells  []sheetCell // those that are not empty, from left to right
}

type sheetCell struct {
	rows.Spelling
	column int
	// unworked marks a formula that was saved without its result.
	unworked bool
}

// maxColumns is the width of Excel's grid.
const maxColumns = 1 << 14

// A parser reads the rows in a block of a sheet.
type parser struct {
	*book
	rows []sheetRow

	row         sheetRow
	column      int
	kind, style string
	hasFormula  bool
	depth       int // 1 within a row, 2 within one of its cells
}

var levels = map[string]int{"row": 1, "c": 2}

var errGrid = errors.New("its cells are out of order, or outside the grid")

func (p *parser) open(element xml.StartElement) (err error) {
	attribute := func(name string) string {
		for _, a := range element.Attr {
			if a.Name.Local == name {
				return a.Value
			}
		}
		return ""
	}
	if level := levels[element.Name.Local]; level > 0 {
		if p.depth++; p.depth != level {
			return errGrid
		}
	}
	switch element.Name.Local {
	case "row":
		p.row, p.column = sheetRow{number: p.row.number + 1}, -1
		if number := attribute("r"); number != "" {
			if p.row.number, err = strconv.ParseInt(number, 10, 32); err != nil || p.row.number < 1 {
				return errGrid
			}
		}
	case "c":
		column := columnOf(attribute("r"), p.column+1)
		if column <= p.column || column >= maxColumns {
			return errGrid
		}
		p.column, p.kind, p.style, p.hasFormula = column, attribute("t"), attribute("s"), false
	case "f":
		p.hasFormula = true
	}
	return nil
}

func (p *parser) parse(block []byte) ([]sheetRow, error) {
	err := walk(block, p.open, p.finish)
	if err == nil && p.depth != 0 {
		err = errGrid
	}
	return p.rows, err
}

// columnOf gives the column, from 0, of a reference such as "AB12".
func columnOf(reference string, otherwise int) int {
	column := 0
	for _, letter := range strings.ToUpper(strings.TrimRight(reference, "0123456789")) {
		column = min(column*26+int(letter-'A')+1, maxColumns+1)
	}
	if column == 0 {
		return otherwise
	}
	return column - 1
}

func (p *parser) finish(name string, text []byte) (used bool, err error) {
	if level := levels[name]; level > 0 {
		if p.depth--; p.depth != level-1 {
			return false, errGrid
		}
	}
	switch name {
	case "c":
		c := sheetCell{column: p.column, unworked: p.hasFormula && len(text) == 0 && p.kind != "str"}
		if len(text) > 0 {
			c.Spelling, err = p.spell(unescape(text))
		}
		if c.unworked || cell.Trim(c.Text) != "" {
			p.row.cells = append(p.row.cells, c)
		}
		return true, err
	case "row":
		if len(p.row.cells) > 0 {
			p.rows, p.row.cells = append(p.rows, p.row), nil
		}
	}
	return false, nil
}

// spell gives the meaning of the value of the cell in hand.
func (p *parser) spell(value string) (rows.Spelling, error) {
	switch p.kind {
	case "s":
		index, err := strconv.Atoi(value)
		if err != nil || index < 0 || index >= len(p.strings) {
			return rows.Spelling{}, errors.New("a cell refers to a text that is not there")
		}
		value = p.strings[index]
	case "b":
		value = strconv.FormatBool(value == "1" || value == "true")
	case "d":
		value, _, _ = strings.Cut(value, "T")
	case "", "n":
		if style, _ := strconv.Atoi(p.style); style < 0 || style >= len(p.isDate) || !p.isDate[style] {
			return rows.Spelling{Text: value, Stored: true}, nil
		}
		if serial, err := strconv.ParseFloat(value, 64); err == nil {
			value = cell.DayText(p.day(serial))
		}
	}
	return rows.Spelling{Text: value}, nil
}

// day turns a date's serial number into days since 1970-01-01.
func (b *book) day(serial float64) float64 {
	const halfMillisecond = 0.5 / 86400e3 // sums of times fall just short of midnight
	serial = math.Floor(serial + halfMillisecond)
	switch {
	case b.from1904:
		return serial - 24107
	case serial > 0 && serial < 60: // Excel counts a 29 February 1900 that never was
		return serial - 25568
	}
	return serial - 25569
}
