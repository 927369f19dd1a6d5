package jsonrecords

import (
	"bytes"
	"strconv"

	"github.com/fairlint/fairlint/internal/source/rows"
)

// A layout is a record that the parser accepted, with its single values cut out.
// A program writes most of its records alike, and a line that differs from such
// a record only in those values need not be parsed again.
type layout struct {
	// between is the text before each value, and then after the last.
	between [][]byte
	// sources holds, for each want, the index of its value or rows.NotFound.
	sources []int
}

// mostLayouts is how many layouts are tried on a line.
const mostLayouts = 4

// learn adds the layout of a line that was parsed without fault and has no escapes.
func (p *part) learn(line []byte) {
	var l layout
	var numbered []byte // the line with each value replaced by its index
	start := 0
	for at := 0; at < len(line); at++ {
		size := valueSize(line[at:])
		if size > 0 && !bytes.HasPrefix(bytes.TrimSpace(line[at+size:]), []byte(":")) {
			numbered = strconv.AppendInt(append(numbered, line[start:at]...), int64(len(l.between)), 10)
			l.between, start = append(l.between, line[start:at]), at+size
		} else if size == 0 && bytes.IndexByte([]byte("{}[],: \t\r\n"), line[at]) < 0 {
			return // a value that only the parser knows, such as NaN
		}
		at += max(size-1, 0)
	}
	l.between = append(l.between, line[start:])
	record, err := p.parser.ParseBytes(append(numbered, line[start:]...))
	if err != nil {
		return
	}
	p.pick(record.GetObject())
	for _, pick := range p.picks {
		source := rows.NotFound
		if pick.value != nil {
			source = pick.value.GetInt()
		}
		l.sources = append(l.sources, source)
	}
	p.layouts = append(p.layouts, l)
}

// valueSize gives the size of the text, number, boolean or null at the start of
// JSON without escapes, or else 0.
func valueSize(text []byte) int {
	if len(text) == 0 {
		return 0
	}
	if text[0] == '"' {
		if end := bytes.IndexByte(text[1:], '"'); end >= 0 {
			return end + 2
		}
		return 0
	}
	size := 0
	for size < len(text) && inNumber[text[size]] {
		size++
	}
	if size > 0 && text[size-1]-'0' <= 9 {
		return size
	}
	for _, word := range [...]string{"true", "false", "null"} {
		if len(text) >= len(word) && string(text[:len(word)]) == word {
			return len(word)
		}
	}
	return 0
}

var inNumber = func() (is [256]bool) {
	for _, b := range []byte("0123456789+-.eE") {
		is[b] = true
	}
	return is
}()

// match reports whether a line has this layout, and if so where its values are.
func (l *layout) match(line []byte, values []rows.Span) bool {
	at := 0
	for i, text := range l.between[:len(values)] {
		if !bytes.HasPrefix(line[at:], text) {
			return false
		}
		at += len(text)
		size := valueSize(line[at:])
		if size == 0 {
			return false
		}
		values[i].Start, values[i].Size = uint32(at), uint32(size)
		at += size
	}
	return bytes.Equal(line[at:], l.between[len(values)])
}

// addAlike adds a line without escapes to the batch, if it has a known layout.
func (p *part) addAlike(line []byte) bool {
	for i := range p.layouts {
		l := &p.layouts[i]
		if count := len(l.between) - 1; count > len(p.values) {
			p.values = make([]rows.Span, count)
		}
		if !l.match(line, p.values[:len(l.between)-1]) {
			continue
		}
		for want, source := range l.sources {
			v := &p.batch.Columns[want]
			if source == rows.NotFound {
				v.Append(nil, false)
				continue
			}
			switch value := line[p.values[source].Start:][:p.values[source].Size]; value[0] {
			case '"':
				v.Append(value[1:len(value)-1], false)
			case 'n':
				v.Append(nil, false)
			default:
				v.Append(value, inNumber[value[0]])
			}
		}
		return true
	}
	return false
}
