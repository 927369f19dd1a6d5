package suggest

import (
	"strings"
	"testing"
)

func TestNearestAndSlip(t *testing.T) {
	for _, c := range []struct{ given, among, nearest, slip string }{
		{"declnied", "approved declined", "declined", "declined"},
		{"auto_approved", "approved auto-approved", "auto-approved", "auto-approved"},
		{"Femal", "Male Female", "Female", "Female"},
		{"male", "female", "", ""},
		{"max", "min", "", ""},
		{"US", "UK", "UK", ""},
		{"u.s.", "UK US", "US", "US"},
		{"band1", "band2", "band2", ""},
		{"", "a", "", ""},
	} {
		candidates := Among(strings.Fields(c.among))
		nearest, _ := candidates.Nearest(c.given)
		slip, _ := candidates.Slip(c.given)
		if nearest != c.nearest || slip != c.slip {
			t.Errorf("%q among %s: nearest %q and slip %q, want %q and %q", c.given, c.among, nearest, slip, c.nearest, c.slip)
		}
	}
}

func TestLongListsAndTextsAreCutShort(t *testing.T) {
	if got := List(strings.Split("abcdefghijklmnopqrstuv", "")); !strings.HasSuffix(got, `"t" and 2 more`) {
		t.Error(got)
	}
	if got := Quote(strings.Repeat("é", 81)); got != `"`+strings.Repeat("é", 80)+`…"` {
		t.Error(got)
	}
}
