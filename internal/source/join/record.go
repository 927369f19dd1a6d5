package join

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/fairlint/fairlint/internal/source/rows"
)

// keyOf gives a cell as keys are compared: trimmed, and a stored number in its shortest form.
func keyOf(v *rows.Vector, row int) []byte {
	if v.Form == rows.Texts && !v.Spans[row].Stored {
		if text := v.Bytes(row); len(text) > 0 && isVisible(text[0]) && isVisible(text[len(text)-1]) {
			return text
		}
	}
	return []byte(v.Spelling(row).Text)
}

func isVisible(b byte) bool { return b > ' ' && b < utf8.RuneSelf }

func cellOf(v *rows.Vector, row int) (text []byte, stored bool) {
	switch v.Form {
	case rows.Absent:
		return nil, false
	case rows.Texts:
		return v.Bytes(row), v.Spans[row].Stored
	case rows.Indexed:
		return cellOf(v.Dictionary, int(v.Indexes[row]))
	default:
		spelling := v.Spelling(row)
		return []byte(spelling.Text), spelling.Stored
	}
}

// appendField writes a text after its size, whose lowest bit marks a stored number.
func appendField(record, text []byte, stored bool) []byte {
	size := uint64(len(text)) << 1
	if stored {
		size++
	}
	return append(binary.AppendUvarint(record, size), text...)
}

func cutField(record []byte) (text []byte, stored bool, rest []byte) {
	size, n := uint64(record[0]), 1
	if size >= 0x80 {
		size, n = binary.Uvarint(record)
	}
	end := n + int(size>>1)
	return record[n:end], size&1 == 1, record[end:]
}

// placeOf gives the place that follows a record's fields.
func placeOf(record []byte, fields int) rows.Place {
	for range fields {
		_, _, record = cutField(record)
	}
	place, _ := binary.Uvarint(record)
	return rows.Place(place)
}
