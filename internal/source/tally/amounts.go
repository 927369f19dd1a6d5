package tally

import (
	"bytes"
	"math"
	"math/big"
	"strconv"

	"github.com/fairlint/fairlint/counts"
	"github.com/fairlint/fairlint/internal/cell"
	"github.com/fairlint/fairlint/internal/source/rows"
)

// Sums are the counts of a [counts.Cell], with the same meanings.
type Sums struct {
	Rows, People    int64
	Weight, Squares *big.Int
}

func (s *Sums) add(other Sums) {
	s.Rows += other.Rows
	s.People = addPeople(s.People, other.People)
	if other.Weight == nil {
		return
	}
	if s.Weight == nil {
		s.Weight, s.Squares = new(big.Int), new(big.Int)
	}
	s.Weight.Add(s.Weight, other.Weight)
	s.Squares.Add(s.Squares, other.Squares)
}

// maxPeople is where sums of frequencies stick, short of overflowing.
const maxPeople = 1e18

func addPeople(a, b int64) int64 { return min(a+min(b, maxPeople), maxPeople) }

// amounts holds what each row of a batch adds to its cells.
type amounts struct {
	present          bool
	people           []int64
	weights, squares []big.Int
	scratch          big.Int
}

func (a *amounts) read(coders []*coder, size int) {
	var frequency, weight *coder
	for _, c := range coders {
		switch c.Kind {
		case counts.Frequency:
			frequency = c
		case counts.Weight:
			weight = c
		}
	}
	if a.present = frequency != nil || weight != nil; !a.present {
		return
	}
	a.people = resize(a.people, size)
	for row := range a.people {
		a.people[row] = 1
		if frequency != nil {
			a.people[row] = int64(frequency.amount(row))
		}
	}
	if weight == nil {
		return
	}
	a.weights, a.squares = resize(a.weights, size), resize(a.squares, size)
	var units, people big.Int
	for row := range a.weights {
		a.setUnits(&units, weight.amount(row))
		a.weights[row].Mul(&units, people.SetInt64(a.people[row]))
		a.squares[row].Mul(&units, &a.weights[row])
	}
}

func (a *amounts) addTo(sums *Sums, row int) {
	one := Sums{People: a.people[row]}
	if len(a.weights) > 0 {
		one.Weight, one.Squares = &a.weights[row], &a.squares[row]
	}
	sums.add(one)
}

// amount gives the frequency or weight of a row of the batch in hand.
func (c *coder) amount(row int) float64 {
	v, i := c.vector, row
	if v.Form == rows.Indexed {
		v, i = v.Dictionary, int(v.Indexes[row])
	}
	if v.Form == rows.Doubles {
		return cell.Amount(c.Kind, cell.Stored(v.Numbers[i]))
	}
	if v.Form == rows.Texts && !v.Spans[i].Stored {
		// A glance is exact for whole numbers this short.
		if number, shape := cell.Glance(v.Bytes(i)); shape == cell.Whole && v.Spans[i].Size <= 15 {
			return cell.Amount(c.Kind, cell.Stored(number))
		}
	}
	return cell.Amount(c.Kind, c.read(c.vector.Spelling(row)))
}

var billion = big.NewInt(1e9)

// setUnits rounds a weight's shortest decimal form to [counts.WeightDigits] places.
func (a *amounts) setUnits(units *big.Int, weight float64) {
	if millionths := math.Round(weight * 1e6); millionths < 1e15 && millionths/1e6 == weight {
		units.Mul(a.scratch.SetInt64(int64(millionths)), billion)
		return
	}
	var buffer [32]byte
	whole, fraction, _ := bytes.Cut(strconv.AppendFloat(buffer[:0], weight, 'f', -1, 64), []byte("."))
	var places int64 // one more than are kept, to round by
	for i := range counts.WeightDigits + 1 {
		places *= 10
		if i < len(fraction) {
			places += int64(fraction[i] - '0')
		}
	}
	ones, _ := strconv.ParseInt(string(whole), 10, 64)
	units.Mul(a.scratch.SetInt64(ones), unitsInOne)
	units.Add(units, a.scratch.SetInt64((places+5)/10))
}

var unitsInOne = big.NewInt(int64(math.Pow10(counts.WeightDigits)))
