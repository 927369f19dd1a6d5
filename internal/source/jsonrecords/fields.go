package jsonrecords

import (
	"slices"
	"strings"

	"github.com/fairlint/fairlint/internal/cell"
	"github.com/fairlint/fairlint/internal/source/rows"
)

// A field is a key that records hold at some depth, and what it means to the wants.
type field struct {
	key  string
	name rows.Name
	// answers are the wants that it matches, and leads says that one lies inside it.
	answers []answer
	leads   bool
	met     bool

	// Records mostly have the same keys in the same order, so inOrder holds
	// those of the last object, and byKey is seldom needed.
	inOrder []*field
	byKey   map[string]*field
}

type answer struct {
	want int
	fit  fit
}

// A fit is how well a key matches a wanted name. A better one is greater.
type fit uint8

const (
	folded fit = iota + 1
	exact
)

// child gives the field for the key at a position of an object.
func (p *part) child(parent *field, position int, key []byte) *field {
	f := parent.byKey[string(key)]
	if f == nil {
		f = newField(parent, string(key), p.reader)
		// Keys that are themselves data, such as ids, must not fill memory.
		const mostFields = 10_000
		if p.fields >= mostFields {
			return f
		}
		if p.fields++; parent.byKey == nil {
			parent.byKey = map[string]*field{}
		}
		parent.byKey[f.key] = f
	}
	if position < len(parent.inOrder) {
		parent.inOrder[position] = f
	} else if position == len(parent.inOrder) {
		parent.inOrder = append(parent.inOrder, f)
	}
	return f
}

func newField(parent *field, key string, r *reader) *field {
	f := &field{key: key, name: append(slices.Clip(parent.name), key)}
	name := f.name.String()
	loose := cell.Fold(name)
	for i, wanted := range r.folded {
		switch {
		case wanted == loose && r.wants[i].String() == name:
			f.answers = append(f.answers, answer{i, exact})
		case wanted == loose:
			f.answers = append(f.answers, answer{i, folded})
		case strings.HasPrefix(wanted, loose) && wanted[len(loose)] == '.':
			f.leads = true
		}
	}
	return f
}
