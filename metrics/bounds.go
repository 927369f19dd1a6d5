package metrics

import "math/big"

var (
	zero = new(big.Rat)
	one  = big.NewRat(1, 1)
)

// Bounds are inclusive and exact. A nil end is open.
type Bounds struct{ Min, Max *big.Rat }

// A Direction is a way along the number line, or neither.
type Direction int

// The directions.
const (
	Down    Direction = -1
	Neither Direction = 0
	Up      Direction = 1
)

// Open reports whether there is no bound at all.
func (b Bounds) Open() bool { return b.Min == nil && b.Max == nil }

// Broken says which way v lies outside the bounds. An undefined value lies in
// Neither, as one inside does: only [Bounds.Hold] tells that a value passes.
func (b Bounds) Broken(v Value) Direction {
	switch {
	case b.Min != nil && v.compare(b.Min) < 0:
		return Down
	case b.Max != nil && v.compare(b.Max) > 0:
		return Up
	}
	return Neither
}

// Hold reports whether v is a finite number within the bounds.
func (b Bounds) Hold(v Value) bool { return v.Finite() && b.Broken(v) == Neither }

// Intersect keeps the tighter bound at each end.
func (b Bounds) Intersect(other Bounds) Bounds {
	if b.Min == nil || other.Min != nil && other.Min.Cmp(b.Min) > 0 {
		b.Min = other.Min
	}
	if b.Max == nil || other.Max != nil && other.Max.Cmp(b.Max) < 0 {
		b.Max = other.Max
	}
	return b
}

// Empty reports whether no number is within the bounds.
func (b Bounds) Empty() bool { return b.Min != nil && b.Max != nil && b.Min.Cmp(b.Max) > 0 }

// Cover reports whether every number within other is also within b.
func (b Bounds) Cover(other Bounds) bool {
	return (b.Min == nil || other.Min != nil && b.Min.Cmp(other.Min) <= 0) &&
		(b.Max == nil || other.Max != nil && b.Max.Cmp(other.Max) >= 0)
}

// Span is the stretch between two numbers, widened by slack at both ends.
func Span(from, to, slack *big.Rat) Bounds {
	if from.Cmp(to) > 0 {
		from, to = to, from
	}
	return Bounds{new(big.Rat).Sub(from, slack), new(big.Rat).Add(to, slack)}
}

// Format writes the bounds in words, as "−0.5 to 0.5" or "at least 0.8".
func (b Bounds) Format(decimals int) string {
	switch {
	case b.Open():
		return "any number"
	case b.Max == nil:
		return "at least " + FormatBound(b.Min, decimals)
	case b.Min == nil:
		return "at most " + FormatBound(b.Max, decimals)
	}
	return FormatBound(b.Min, decimals) + " to " + FormatBound(b.Max, decimals)
}

func (b Bounds) String() string { return b.Format(fewestDecimals) }
