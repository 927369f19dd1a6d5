package parquetfile

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/parquet-go/parquet-go/encoding"
	"github.com/parquet-go/parquet-go/format"

	"github.com/fairlint/fairlint/internal/source/rows"
)

// A cursor reads one column of one row group.
type cursor struct {
	column     *column
	pages      pages
	dictionary *rows.Vector
	converter  converter

	// What is left of the page in hand: how many rows, their definition levels
	// if any is null, and the values of those that are not.
	left   int
	levels []byte
	values rows.Vector
	// spread holds a batch's values once the nulls are among them.
	spread rows.Vector
}

// cursors keeps the buffers of one row group for the next.
var cursors sync.Pool

func newCursor(input *io.SectionReader, column *column, group *format.RowGroup) *cursor {
	c, ok := cursors.Get().(*cursor)
	if !ok {
		c = new(cursor)
	}
	c.column, c.dictionary, c.left = column, nil, 0
	c.pages.reset(input, column, group)
	return c
}

func (c *cursor) release() { cursors.Put(c) }

// turnPage reads the next page, which may be the dictionary.
func (c *cursor) turnPage(rowsLeft int64) error {
	p, err := c.pages.next(rowsLeft)
	if err != nil {
		return err
	}
	switch {
	case p.isDictionary:
		// The tally knows a dictionary by its address, so each needs its own memory.
		dictionary, err := new(converter).convert(c.column, p.values, p.count)
		c.dictionary = withNull(dictionary)
		return err
	case p.isIndexed:
		if c.dictionary == nil || !allBelow(p.indexes, length(c.dictionary)-1) {
			return errors.New("a value is not in its dictionary")
		}
		c.values = rows.Vector{Form: rows.Indexed, Indexes: p.indexes, Dictionary: c.dictionary}
	default:
		if c.values, err = c.converter.convert(c.column, p.values, p.count); err != nil {
			return err
		}
	}
	c.left, c.levels = p.rows, p.levels
	return nil
}

// withNull gives a dictionary of its own memory, whose last entry is empty.
func withNull(v rows.Vector) *rows.Vector {
	if v.Form == rows.Indexed { // booleans
		for _, index := range v.Indexes {
			v.Append(v.Dictionary.Bytes(int(index)), false)
		}
		v.Form = rows.Texts
	}
	if v.Form == rows.Texts {
		return &rows.Vector{Form: v.Form, Data: slices.Clone(v.Data), Spans: append(v.Spans, rows.Span{})}
	}
	return &rows.Vector{Form: v.Form, Numbers: append(slices.Clip(v.Numbers), rows.Null())}
}

func length(dictionary *rows.Vector) int { return len(dictionary.Spans) + len(dictionary.Numbers) }

// allBelow reports whether each index is at least 0 and less than limit.
func allBelow(indexes []int32, limit int) bool {
	// Two at a time: an index is out of range if its sign bit is set, before or
	// after adding the distance from the limit to that bit.
	const pair, signs = 1<<32 | 1, 1<<63 | 1<<31
	values, bias := encoding.Int32Values(indexes), (1<<31-uint64(limit))*pair
	data, _ := values.Data()
	var seen uint64
	for at := 0; at <= len(data)-32; at += 32 {
		words := (*[32]byte)(data[at : at+32])
		a, b := binary.NativeEndian.Uint64(words[:]), binary.NativeEndian.Uint64(words[8:])
		c, d := binary.NativeEndian.Uint64(words[16:]), binary.NativeEndian.Uint64(words[24:])
		seen |= a | b | c | d | (a + bias) | (b + bias) | (c + bias) | (d + bias)
	}
	return seen&signs == 0 && !slices.ContainsFunc(indexes[len(indexes)&^7:], func(index int32) bool { return index < 0 || int(index) >= limit })
}

// take gives the next n rows of the page.
func (c *cursor) take(n int) rows.Vector {
	var levels []byte
	if c.left -= n; c.levels != nil {
		levels, c.levels = c.levels[:n], c.levels[n:]
	}
	v, defined := c.values, byte(c.column.MaxDefinitionLevel())
	switch v.Form {
	case rows.Texts:
		v.Spans = next(&c.values.Spans, &c.spread.Spans, n, levels, defined, rows.Span{})
	case rows.Indexed:
		v.Indexes = next(&c.values.Indexes, &c.spread.Indexes, n, levels, defined, int32(length(v.Dictionary)-1))
	default:
		v.Numbers = next(&c.values.Numbers, &c.spread.Numbers, n, levels, defined, rows.Null())
	}
	return v
}

// next takes n rows off values. Where levels has nulls, it spreads them out in buffer.
func next[T any](values, buffer *[]T, n int, levels []byte, defined byte, null T) []T {
	rest := *values
	if levels == nil {
		*values = rest[n:]
		return rest[:n]
	}
	*buffer = slices.Grow((*buffer)[:0], n)[:n]
	spread, taken := *buffer, 0
	for row, level := range levels {
		if spread[row] = null; level == defined {
			spread[row] = rest[taken]
			taken++
		}
	}
	*values = rest[taken:]
	return spread
}
