package evaluator

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/fairlint/fairlint/internal/cell"
)

// nameSeparator joins the values of an intersection in its name.
const nameSeparator = " / "

var paddedNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(-?(?:0|[1-9]\d*))(?:,00?|\.0+|(\.\d*[1-9])0+)$`)
})

// identity is the same for all spellings of one group: any letter case, and 1.0
// for 1. A leading zero marks a code, so 01 stays apart.
func identity(text string) string {
	text = cell.Fold(text)
	if strings.HasSuffix(text, "0") {
		return paddedNumber().ReplaceAllString(text, "$1$2")
	}
	return text
}

// NameIdentity is the same for all the ways of writing one group's or stratum's name.
func NameIdentity(name string) string {
	parts := strings.Split(name, nameSeparator)
	for i, part := range parts {
		parts[i] = identity(part)
	}
	return strings.Join(parts, nameSeparator)
}

// missingSpellings folds spellings of a missing cell. A code such as -1 also
// gets the forms that it takes in a column of decimals.
func missingSpellings(spellings []string) (folded []string) {
	for _, spelling := range spellings {
		spelling = cell.Fold(spelling)
		if folded = append(folded, spelling); identity(spelling+".0") == spelling {
			folded = append(folded, spelling+".0", spelling+".00", spelling+",0", spelling+",00")
		}
	}
	return folded
}

func distinct[Item cmp.Ordered](items []Item) []Item {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}

func byName[Item any](items []Item, name func(Item) string) []Item {
	return slices.SortedStableFunc(slices.Values(items), func(a, b Item) int { return cmp.Compare(name(a), name(b)) })
}

func setOf[Item comparable](items []Item) map[Item]bool {
	set := make(map[Item]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
