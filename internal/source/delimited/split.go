package delimited

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// The grammar is that of RFC 4180, eased in two ways that leave no doubt: spaces
// may surround a quoted cell, and a quote inside an unquoted cell is plain text.

const quote = '"'

// A flaw is a way in which quotes break the grammar.
type flaw uint8

const (
	sound flaw = iota
	unclosedQuote
	textAfterQuote
)

// splitRow appends the end of each cell of the row that starts at an offset: the
// offset of its delimiter or line feed. text must end with a line feed.
func splitRow(ends []uint32, text []byte, at int, delimiter byte) ([]uint32, flaw) {
	for ; ; at++ {
		for text[at] == ' ' && delimiter != ' ' {
			at++
		}
		if text[at] == quote {
			for text[at] == quote {
				inside := bytes.IndexByte(text[at+1:], quote)
				if inside < 0 {
					return ends, unclosedQuote
				}
				at += inside + 2
			}
			for text[at] != delimiter && (text[at] == ' ' || text[at] == '\r') {
				at++
			}
			if text[at] != delimiter && text[at] != '\n' {
				return ends, textAfterQuote
			}
		}
		for text[at] != delimiter && text[at] != '\n' {
			at++
		}
		if ends = append(ends, uint32(at)); text[at] == '\n' {
			return ends, sound
		}
	}
}

// split appends the end of every cell in text, as splitRow would row by row. At
// a flaw it stops, after the last sound row.
func split(ends []uint32, text []byte, delimiter byte, hasQuotes bool) ([]uint32, flaw) {
	if all, ok := splitStrict(ends, text, delimiter, hasQuotes); ok {
		return all, sound
	}
	for at := 0; at < len(text); at = int(ends[len(ends)-1]) + 1 {
		more, flaw := splitRow(ends, text, at, delimiter)
		if flaw != sound {
			return ends, flaw
		}
		ends = more
	}
	return ends, sound
}

const (
	stride = 64 // bytes at a time: one for each bit of a mask
	ones   = 0x0101010101010101
	lows   = ones * 0x7f
)

// splitStrict is the fast way to split. It gives up unless every quote is where
// RFC 4180 allows one, since only then does each quote open or close a cell.
func splitStrict(ends []uint32, text []byte, delimiter byte, hasQuotes bool) (_ []uint32, ok bool) {
	var last [stride]byte
	// What the chunk before left behind, each in its lowest bit or in all bits.
	var inside, afterClosing uint64
	mayOpen := uint64(1)
	for at := 0; at < len(text); at += stride {
		chunk := &last
		if len(text)-at >= stride {
			chunk = (*[stride]byte)(text[at:])
		} else {
			copy(last[:], text[at:])
		}
		breaks := either(chunk, ones*uint64(delimiter), ones*'\n')
		if hasQuotes {
			quotes := either(chunk, ones*quote, ones*quote)
			quoted := runningParity(quotes) ^ inside
			closing, allowed := quotes&^quoted, breaks|quotes
			if quotes&quoted&^(allowed<<1|mayOpen) != 0 {
				return nil, false
			}
			for odd := (closing<<1 | afterClosing) &^ allowed; odd != 0; odd &= odd - 1 {
				if next := text[at+bits.TrailingZeros64(odd):]; next[0] != '\r' || next[1] != '\n' {
					return nil, false
				}
			}
			inside, afterClosing, mayOpen = uint64(int64(quoted)>>63), closing>>63, allowed>>63
			breaks &^= quoted
		}
		ends = appendBits(ends, uint32(at), breaks)
	}
	return ends, inside == 0
}

// either sets a bit for each byte of the chunk that is one of two ASCII
// characters. Each is given in every byte of a word.
func either(chunk *[stride]byte, a, b uint64) uint64 {
	// Byte j of the matrix has bit i set if byte j of word i is neither.
	matrix := neither(chunk[0:], a, b)>>7 | neither(chunk[8:], a, b)>>6 |
		neither(chunk[16:], a, b)>>5 | neither(chunk[24:], a, b)>>4 |
		neither(chunk[32:], a, b)>>3 | neither(chunk[40:], a, b)>>2 |
		neither(chunk[48:], a, b)>>1 | neither(chunk[56:], a, b)
	return ^transpose(matrix)
}

// neither sets the top bit of each of eight bytes that differs from a and b.
func neither(text []byte, a, b uint64) uint64 {
	word := binary.LittleEndian.Uint64(text)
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

// appendBits appends base plus the position of each set bit. It writes them six
// at a time, as writing a few too many costs less than a mispredicted branch.
func appendBits(ends []uint32, base uint32, mask uint64) []uint32 {
	const group = 6
	at, size := len(ends), len(ends)+bits.OnesCount64(mask)
	if cap(ends) < at+stride+group {
		ends = slices.Grow(ends, stride+group)
	}
	next := func() uint32 {
		position := base + uint32(bits.TrailingZeros64(mask))
		mask &= mask - 1
		return position
	}
	for ; at < size; at += group {
		*(*[group]uint32)(ends[at : at+group]) = [group]uint32{next(), next(), next(), next(), next(), next()}
	}
	return ends[:size]
}

// wholeRows gives the length of the whole rows at the start of text, which must
// start with a row. It looks only near the end, so blocks are cut at once.
func wholeRows(text []byte, delimiter byte) int {
	firstQuote := bytes.IndexByte(text, quote)
	if firstQuote < 0 {
		return bytes.LastIndexByte(text, '\n') + 1
	}
	// Going back, an even run of quotes changes nothing. An odd run at what may
	// be the start of a cell flips between inside and outside. Any other odd run
	// leaves us outside, whatever came before, and so settles all that follows it.
	var lastEnd [2]int // the last line end behind an even, and an odd, number of flips
	flips := 0
	for at := len(text) - 1; at >= 0; at-- {
		switch {
		case text[at] == '\n':
			lastEnd[flips] = max(lastEnd[flips], at+1)
			if at < firstQuote {
				return lastEnd[flips]
			}
		case text[at] == quote:
			before := bytes.TrimRight(text[:at], `"`)
			odd := (at+1-len(before))%2 == 1
			at = len(before)
			switch {
			case !odd:
			case startsCell(before, delimiter):
				flips ^= 1
			case lastEnd[flips] > 0:
				return lastEnd[flips]
			default:
				lastEnd = [2]int{}
			}
		}
	}
	return lastEnd[flips]
}

// startsCell reports whether a cell starts after this text, if it ends outside quotes.
func startsCell(before []byte, delimiter byte) bool {
	if delimiter != ' ' {
		before = bytes.TrimRight(before, " ")
	}
	return len(before) == 0 || before[len(before)-1] == delimiter || before[len(before)-1] == '\n'
}

// unquote gives the start and size of a cell's content. It undoubles quotes in place.
func unquote(text []byte, start, end uint32) (uint32, uint32) {
	opening := start
	for opening < end && text[opening] == ' ' {
		opening++
	}
	if text[opening] != quote {
		return start, end - start
	}
	for end--; text[end] != quote; end-- {
	}
	content := text[opening+1 : end]
	if bytes.IndexByte(content, quote) >= 0 {
		return opening + 1, uint32(copy(content, bytes.ReplaceAll(content, []byte(`""`), []byte(`"`))))
	}
	return opening + 1, uint32(len(content))
}
