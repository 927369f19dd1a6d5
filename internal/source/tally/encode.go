package tally

import (
	"math"
	"slices"

	"github.com/fairlint/fairlint/counts"
	"github.com/fairlint/fairlint/internal/cell"
	"github.com/fairlint/fairlint/internal/source/rows"
)

// shortcuts remember the answers of [coder.code], so that a row seldom needs it.
type shortcuts struct {
	cache cache
	// byZone holds the code of the lumped numbers of each shape in each zone.
	byZone []int32
	// byIndex holds the code of each entry of dictionary.
	dictionary *rows.Vector
	byIndex    []int32
}

// forget drops the codes of spellings that are lumped from now on.
func (s *shortcuts) forget() {
	s.cache.clear()
	clear(s.byIndex)
}

// encode sets c.codes to the code of each cell of a vector.
func (c *coder) encode(batch *rows.Batch, v *rows.Vector) {
	c.batch, c.vector, c.codes = batch, v, resize(c.codes, batch.Len)
	c.pointInDoubt = c.pointInDoubt || v.PointInDoubt
	switch v.Form {
	case rows.Absent:
		code := c.code(rows.Spelling{}, batch.First)
		for row := range c.codes {
			c.codes[row] = code
		}
	case rows.Indexed:
		c.encodeIndexes(v)
	case rows.Texts:
		// Cells are loaded a word at a time, past their end.
		v.Data = slices.Grow(v.Data, shortText)
		if c.lumping && c.Kind == counts.Number {
			c.encodeNumerals(v)
		} else {
			c.encodeTexts(v)
		}
	default:
		if c.zoned(v) {
			c.zoneNumbers(v, c.codes)
			c.settle(v)
		} else {
			c.encodeNumbers(v)
		}
	}
}

// exact takes the long way to the code of a row.
func (c *coder) exact(row int) int32 {
	return c.code(c.vector.Spelling(row), c.batch.Place(row))
}

// cached takes the long way once for each fingerprint, while there is room.
func (c *coder) cached(f fingerprint, row int) int32 {
	code := c.cache.get(f)
	if code == 0 {
		code = c.exact(row)
		c.cache.put(f, code, c.room())
	}
	return code
}

// room is how many entries the cache may hold.
func (c *coder) room() int {
	const spare = 4096 // for lumped cells, and for one spelling padded in many ways
	if c.lumping {
		return spare
	}
	return spare + len(c.values)
}

func (c *coder) encodeTexts(v *rows.Vector) {
	data, codes := v.Data[:cap(v.Data)], c.codes
	for row, span := range v.Spans[:len(codes)] {
		if span.Size <= shortText {
			if codes[row] = c.cache.peek(textPrint(data, span)); codes[row] != 0 {
				continue
			}
		}
		codes[row] = c.text(v, row)
	}
}

func (c *coder) text(v *rows.Vector, row int) int32 {
	span := v.Spans[row]
	if span.Size <= shortText {
		return c.cached(textPrint(v.Data[:cap(v.Data)], span), row)
	}
	code := c.cache.getLong(v.Bytes(row), span.Stored)
	if code == 0 {
		code = c.exact(row)
		c.cache.putLong(v.Bytes(row), span.Stored, code, c.room())
	}
	return code
}

func (c *coder) encodeNumbers(v *rows.Vector) {
	codes := c.codes
	for row, number := range v.Numbers[:len(codes)] {
		f := numberPrint(number, v.Form)
		if codes[row] = c.cache.peek(f); codes[row] == 0 {
			codes[row] = c.cached(f, row)
		}
	}
}

func (c *coder) encodeIndexes(v *rows.Vector) {
	if d := v.Dictionary; d != c.dictionary {
		c.dictionary, c.byIndex = d, resize(c.byIndex, len(d.Spans)+len(d.Numbers))
		if c.zoned(d) {
			c.zoneNumbers(d, c.byIndex)
		} else {
			clear(c.byIndex)
		}
	}
	for row := 0; ; row++ {
		if row += lookUp(c.codes[row:], v.Indexes[row:], c.byIndex); row == len(c.codes) {
			return
		}
		index := v.Indexes[row]
		if c.zoned(v.Dictionary) {
			c.codes[row] = c.number(v.Dictionary, int(index), row)
		} else {
			c.codes[row] = c.exact(row)
		}
		c.byIndex[index] = c.codes[row]
	}
}

// lookUp sets each of to by looking from up in table. It stops at an entry that
// is 0, and returns how far it got. Having no calls keeps its loop in registers.
//
//go:noinline
func lookUp(to, from, table []int32) int {
	from = from[:len(to)]
	for i, index := range from {
		entry := table[index]
		if entry == 0 {
			return i
		}
		to[i] = entry
	}
	return len(to)
}

// The rows of byZone: first one for each [cell.Shape], then these.
const (
	storedShape = cell.Shapes + iota
	allShapes
)

// zoned reports whether a number's zone is enough to give its code.
func (c *coder) zoned(v *rows.Vector) bool {
	if v.Form == rows.Days {
		return c.lumping && c.Kind == counts.Date
	}
	return c.lumping && c.Kind == counts.Number && v.Form != rows.Texts
}

func (c *coder) zoneCodes(shape cell.Shape) []int32 {
	size := len(c.zones) + 1
	if c.byZone == nil {
		c.byZone = make([]int32, size*int(allShapes))
	}
	return c.byZone[size*int(shape):]
}

// zoneNumbers sets the codes that are known by zone, and the others to 0.
func (c *coder) zoneNumbers(v *rows.Vector, codes []int32) {
	known, edges := c.zoneCodes(storedShape), c.zones
	for i, number := range v.Numbers[:len(codes)] {
		codes[i] = known[edges.of(number)]
		if !isOrdinary(number, v.Form) {
			codes[i] = 0
		}
	}
}

// isOrdinary is false for a null, an infinity, NaN and a day that has no four-digit year.
func isOrdinary(number float64, form rows.Form) bool {
	const firstDay, lastDay = -719528, 2932896
	if form == rows.Days {
		return number >= firstDay && number <= lastDay
	}
	return math.Abs(number) <= math.MaxFloat64
}

// settle gives a code to the rows that zoneNumbers left at 0.
func (c *coder) settle(v *rows.Vector) {
	for row, code := range c.codes {
		if code == 0 {
			c.codes[row] = c.number(v, row, row)
		}
	}
}

// number gives the code of a row, which holds the i-th number of v.
func (c *coder) number(v *rows.Vector, i, row int) int32 {
	number := v.Numbers[i]
	zone := c.zones.of(number)
	if zone%2 == 1 || !isOrdinary(number, v.Form) {
		return c.cached(numberPrint(number, v.Form), row)
	}
	return c.learn(&c.zoneCodes(storedShape)[zone], row)
}

func (c *coder) learn(known *int32, row int) int32 {
	if *known == 0 {
		*known = c.exact(row)
	}
	return *known
}

// encodeNumerals codes numbers written as text, such as a column of scores.
func (c *coder) encodeNumerals(v *rows.Vector) {
	codes, edges := c.codes, c.zones
	known := c.zoneCodes(0)
	for row, span := range v.Spans[:len(codes)] {
		number, shape := cell.Glance(v.Data[span.Start : span.Start+span.Size])
		zone := edges.of(number)
		if span.Stored && shape != cell.Irregular {
			shape = storedShape
		}
		switch {
		case shape == cell.Irregular || zone%2 == 1:
			codes[row] = c.text(v, row)
		case shape == cell.PointOrThousands || shape == cell.CommaOrThousands:
			if other := edges.of(number * 1000); other%2 == 0 {
				codes[row] = c.cached(zonesPrint(shape, zone, other), row)
			} else {
				codes[row] = c.text(v, row)
			}
		default:
			codes[row] = c.learn(&known[int(shape)*(len(edges)+1)+zone], row)
		}
	}
}

// resize gives a slice of that length, with whatever it held before.
func resize[T any](s []T, length int) []T {
	return slices.Grow(s[:0], length)[:length]
}
