package delimited

import "bytes"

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
		switch text[at] {
		case '\n':
			lastEnd[flips] = max(lastEnd[flips], at+1)
			if at < firstQuote {
				return lastEnd[flips]
			}
		case quote:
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
