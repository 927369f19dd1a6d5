package delimited

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// The fast way to split looks at 64 bytes at once, with a bit for each in a mask.
const (
	stride = 64
	// window is how many masks are made in one go. Each step is then a small
	// loop of its own, which the compiler can keep in registers.
	window = 64
	ones   = 0x0101010101010101
)

// splitStrict is split for text whose every quote is where RFC 4180 allows one,
// since only then does each quote open or close a cell. Otherwise it gives up.
func splitStrict(ends []uint32, text []byte, delimiter byte) (_ []uint32, _ quoting, ok bool) {
	var breaks, quotes [window]uint64
	state := quoteState{mayOpen: 1}
	for at := 0; at < len(text); at += window * stride {
		span := text[at:min(len(text), at+window*stride)]
		count := (len(span) + stride - 1) / stride
		mark(breaks[:count], span, delimiter, '\n')
		if state.inside|state.afterClosing != 0 || bytes.IndexByte(span, quote) >= 0 {
			mark(quotes[:count], span, quote, quote)
			if !state.hideQuoted(breaks[:count], quotes[:count], text[at:]) {
				return nil, 0, false
			}
		} else {
			state.mayOpen = breaks[count-1] >> 63
		}
		ends = appendBits(slices.Grow(ends, len(span)+stride), uint32(at), breaks[:count])
	}
	return ends, state.quoting, state.inside == 0
}

// quoteState is what one mask leaves to the next.
type quoteState struct {
	inside                uint64 // all bits, if within quotes
	afterClosing, mayOpen uint64 // the lowest bit, if so
	quoting               quoting
}

// hideQuoted clears the breaks that lie within quotes, if the quotes are sound.
func (s *quoteState) hideQuoted(breaks, quotes []uint64, text []byte) bool {
	inside, afterClosing, mayOpen := s.inside, s.afterClosing, s.mayOpen
	var misplaced, doubled uint64
	for i, mask := range quotes {
		quoted, allowed := runningParity(mask)^inside, breaks[i]|mask
		closing := mask &^ quoted
		afterClosing |= closing << 1
		misplaced |= mask & quoted &^ (allowed<<1 | mayOpen)
		doubled |= afterClosing & mask
		for odd := afterClosing &^ allowed; odd != 0; odd &= odd - 1 {
			if at := i*stride + bits.TrailingZeros64(odd); text[at] != '\r' || text[at+1] != '\n' {
				return false
			}
		}
		inside, afterClosing, mayOpen = uint64(int64(quoted)>>63), closing>>63, allowed>>63
		breaks[i] &^= quoted
	}
	*s = quoteState{inside, afterClosing, mayOpen, max(s.quoting, plainQuotes)}
	if doubled != 0 {
		s.quoting = anyQuotes
	}
	return misplaced == 0
}

// mark sets a bit of the masks for each byte of text that is one of two ASCII characters.
func mark(masks []uint64, text []byte, a, b byte) {
	whole := len(text) / stride
	if a == b {
		markOne(masks[:whole], text, ones*uint64(a), ones*0x7f)
	} else {
		markTwo(masks[:whole], text, ones*uint64(a), ones*uint64(b), ones*0x7f)
	}
	if whole < len(masks) {
		var last [stride]byte
		copy(last[:], text[whole*stride:])
		mark(masks[whole:], last[:], a, b)
	}
}

// The eight words of a chunk make an 8 by 8 matrix of bits, which is its mask
// once transposed. lows is a parameter because a constant is loaded at every use.

//go:noinline
func markTwo(masks []uint64, text []byte, a, b, lows uint64) {
	for i := range masks {
		chunk := (*[stride]byte)(text[i*stride : i*stride+stride])
		masks[i] = ^transpose(neither(word(chunk[0:]), a, b, lows)>>7 | neither(word(chunk[8:]), a, b, lows)>>6 |
			neither(word(chunk[16:]), a, b, lows)>>5 | neither(word(chunk[24:]), a, b, lows)>>4 |
			neither(word(chunk[32:]), a, b, lows)>>3 | neither(word(chunk[40:]), a, b, lows)>>2 |
			neither(word(chunk[48:]), a, b, lows)>>1 | neither(word(chunk[56:]), a, b, lows))
	}
}

//go:noinline
func markOne(masks []uint64, text []byte, a, lows uint64) {
	for i := range masks {
		chunk := (*[stride]byte)(text[i*stride : i*stride+stride])
		masks[i] = ^transpose(neither(word(chunk[0:]), a, a, lows)>>7 | neither(word(chunk[8:]), a, a, lows)>>6 |
			neither(word(chunk[16:]), a, a, lows)>>5 | neither(word(chunk[24:]), a, a, lows)>>4 |
			neither(word(chunk[32:]), a, a, lows)>>3 | neither(word(chunk[40:]), a, a, lows)>>2 |
			neither(word(chunk[48:]), a, a, lows)>>1 | neither(word(chunk[56:]), a, a, lows))
	}
}

func word(text []byte) uint64 { return binary.LittleEndian.Uint64(text) }

// neither sets the top bit of each byte of a word that differs from a and b.
// Adding 0x7f to seven bits carries into the eighth unless they are all 0.
func neither(word, a, b, lows uint64) uint64 {
	low := word & lows
	return ((low^a+lows)&(low^b+lows) | word) &^ lows
}

// transpose mirrors an 8 by 8 matrix of bits, by swapping ever larger squares.
func transpose(m uint64) uint64 {
	swap := (m ^ m>>7) & 0x00aa00aa00aa00aa
	m ^= swap ^ swap<<7
	swap = (m ^ m>>14) & 0x0000cccc0000cccc
	m ^= swap ^ swap<<14
	swap = (m ^ m>>28) & 0x00000000f0f0f0f0
	return m ^ swap ^ swap<<28
}

// runningParity sets each bit that has an odd number of set bits at or below it.
func runningParity(mask uint64) uint64 {
	mask ^= mask << 1
	mask ^= mask << 2
	mask ^= mask << 4
	mask ^= mask << 8
	mask ^= mask << 16
	return mask ^ mask<<32
}

// appendBits appends the offset of each set bit, into capacity that ends must have.
// It writes four at a time, as a few too many cost less than a mispredicted branch.
//
//go:noinline
func appendBits(ends []uint32, base uint32, masks []uint64) []uint32 {
	size, ends := len(ends), ends[:cap(ends)]
	for _, mask := range masks {
		at := size
		next := func() uint32 {
			offset := base + uint32(bits.TrailingZeros64(mask|1<<63))
			mask &= mask - 1
			return offset
		}
		for size += bits.OnesCount64(mask); at < size; at += 4 {
			group := (*[4]uint32)(ends[at : at+4])
			group[0] = next()
			group[1] = next()
			group[2] = next()
			group[3] = next()
		}
		base += stride
	}
	return ends[:size]
}
