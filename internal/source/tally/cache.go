package tally

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/fairlint/fairlint/internal/cell"
	"github.com/fairlint/fairlint/internal/source/rows"
)

// shortText is the most bytes that fit in a fingerprint.
const shortText = 16

// A fingerprint is a whole cell in a few words, so comparing two takes no loop.
type fingerprint struct {
	low, high uint64
	// tag is a text's size, with flags for what else the words may hold.
	tag uint32
}

const (
	storedTag = 1 << (8 + iota)
	numberTag
	zonesTag
)

// textMasks keeps the first n bytes of two words.
var textMasks = func() (masks [shortText + 1][2]uint64) {
	for n := range shortText + 1 {
		masks[n] = [2]uint64{1<<(8*n) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()

// textPrint needs shortText bytes of data from the start of the span.
func textPrint(data []byte, span rows.Span) fingerprint {
	text, mask := (*[shortText]byte)(data[span.Start:int(span.Start)+shortText]), &textMasks[span.Size]
	if span.Stored {
		span.Size |= storedTag
	}
	return fingerprint{binary.LittleEndian.Uint64(text[:]) & mask[0], binary.LittleEndian.Uint64(text[8:]) & mask[1], span.Size}
}

func numberPrint(number float64, form rows.Form) fingerprint {
	return fingerprint{low: math.Float64bits(number), tag: numberTag | uint32(form)}
}

func zonesPrint(shape cell.Shape, zone, other int) fingerprint {
	return fingerprint{uint64(zone), uint64(other), zonesTag | uint32(shape)}
}

// A cache maps cells, as they are written, to codes. A Go map would take longer
// over each cell than all the rest of the scan does.
type cache struct {
	slots
	used int
	long [2]map[string]int32 // texts, then stored numbers
}

// slots is a hash table with open addressing. Its size is a power of two.
type slots []slot

type slot struct {
	low, high uint64
	tag       uint32
	code      int32
}

// spread is odd and has well-mixed bits: it is 2^64 over the golden ratio.
const spread = 0x9e3779b97f4a7c15

func (s slots) home(f fingerprint) uint64 {
	home, _ := bits.Mul64((f.low^bits.RotateLeft64(f.high, 29))*spread, uint64(len(s)))
	return home
}

// peek is get for the first slot only, which is small enough to be inlined.
func (s slots) peek(f fingerprint) int32 {
	if first := &s[s.home(f)]; first.low == f.low && first.high == f.high && first.tag == f.tag {
		return first.code
	}
	return 0
}

//go:noinline
func (s slots) peekTexts(codes []int32, spans []rows.Span, data []byte) int {
	for row, span := range spans[:len(codes)] {
		if span.Size > shortText {
			return row
		}
		code := s.peek(textPrint(data, span))
		if code == 0 {
			return row
		}
		codes[row] = code
	}
	return len(codes)
}

//go:noinline
func (s slots) peekNumbers(codes []int32, numbers []float64, form rows.Form) int {
	for row, number := range numbers[:len(codes)] {
		code := s.peek(numberPrint(number, form))
		if code == 0 {
			return row
		}
		codes[row] = code
	}
	return len(codes)
}

func (c *cache) find(f fingerprint) *slot {
	for i := c.home(f); ; i = (i + 1) & uint64(len(c.slots)-1) {
		if s := &c.slots[i]; s.code == 0 || f == (fingerprint{s.low, s.high, s.tag}) {
			return s
		}
	}
}

func (c *cache) get(f fingerprint) int32 { return c.find(f).code }

func (c *cache) put(f fingerprint, code int32, room int) {
	if c.used >= room {
		return
	}
	c.used++
	// A small cache is kept sparse, so that nearly every entry is in its first slot.
	if size := len(c.slots); c.used*2 > size || c.used*32 > size && size < 4096 {
		old := c.slots
		c.slots = make(slots, 2*size)
		for _, s := range old {
			if s.code != 0 {
				*c.find(fingerprint{s.low, s.high, s.tag}) = s
			}
		}
	}
	*c.find(f) = slot{f.low, f.high, f.tag, code}
}

func (c *cache) clear() {
	*c = cache{slots: make(slots, 128), long: [2]map[string]int32{{}, {}}}
}

func (c *cache) longMap(stored bool) map[string]int32 {
	if stored {
		return c.long[1]
	}
	return c.long[0]
}

func (c *cache) getLong(text []byte, stored bool) int32 {
	return c.longMap(stored)[string(text)]
}

func (c *cache) putLong(text []byte, stored bool, code int32, room int) {
	const longest = 256 // longer cells are free text, which seldom repeats
	if known := c.longMap(stored); len(known) < room && len(text) <= longest {
		known[string(text)] = code
	}
}
