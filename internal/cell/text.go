// Package cell says what one cell of data means: as text, as a number or as a
// date. Every source reads cells through it, so a policy means the same
// wherever its data lives.
package cell

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Trim drops outer spaces, including the invisible ones that pasting leaves.
func Trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff'
	})
}

// Fold gives the form in which texts are compared: without outer spaces, letter
// case or differences of Unicode composition.
func Fold(text string) string {
	text = Trim(text)
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return norm.NFC.String(cases.Fold().String(norm.NFD.String(text)))
		}
	}
	return strings.ToLower(text)
}
