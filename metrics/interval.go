package metrics

import (
	"math"
	"math/big"
	"math/rand/v2"
	"sync"
)

// An Interval is a range that holds the true value with probability Level.
type Interval struct {
	Level float64 `json:"level"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// HasInterval reports whether [Metric.Interval] is valid for the metric. It is
// not for one that folds at zero, whose draws never reach a true value of 0, or
// that compares group sizes, which the draws hold fixed.
func (m *Metric) HasInterval() bool {
	folds := m.Formula.has(func(part *Formula) bool { return part.op == Abs })
	return !m.Distance && !m.Pooled && !folds && m.Needs() != 0
}

const draws = 10_000

var drawBuffers = sync.Pool{New: func() any { return new([draws]float64) }}

// Interval draws each group's cells from n × Dirichlet(counts + ½), and returns
// the equal-tailed interval of the metric over the draws, widened to hold the
// estimate. It assumes that people are sampled independently. The draws are
// seeded from the counts, so the same counts always give the same interval.
// There is none if the estimate or a draw is undefined.
func (m *Metric) Interval(pair Pair, level float64) (interval Interval, ok bool) {
	estimate := m.Value(pair).Float()
	if math.IsNaN(estimate) {
		return Interval{}, false
	}
	cells := []Cell{TP, FP, FN, TN}
	if m.Needs() != Both {
		cells = []Cell{TP, TN}
	}
	posteriors := []posterior{newPosterior(pair[Protected], Protected, cells)}
	if m.Compares() {
		posteriors = append(posteriors, newPosterior(pair[Reference], Reference, cells))
	}
	values, _ := drawBuffers.Get().(*[draws]float64)
	defer drawBuffers.Put(values)
	var drawn floats
	for i := range values {
		for side := range posteriors {
			posteriors[side].draw(&drawn[side])
		}
		if values[i] = m.Formula.float(&drawn); math.IsNaN(values[i]) {
			return Interval{}, false
		}
	}
	tail := int(math.Round(draws * (1 - level) / 2))
	low, high := nthSmallest(values[:], tail), nthSmallest(values[:], draws-1-tail)
	return Interval{level, min(low, estimate), max(high, estimate)}, true
}

// Within reports whether the whole interval is inside the bounds.
func (i Interval) Within(b Bounds) bool {
	return (b.Min == nil || i.Low >= nearest(b.Min)) && (b.Max == nil || i.High <= nearest(b.Max))
}

// Outside reports whether none of the interval is inside the bounds.
func (i Interval) Outside(b Bounds) bool {
	return b.Min != nil && i.High < nearest(b.Min) || b.Max != nil && i.Low > nearest(b.Max)
}

// A posterior is the distribution of one group's cells.
type posterior struct {
	random *rand.Rand
	cells  []Cell
	gammas [4]gamma
	size   float64
}

func newPosterior(group Group, side Side, cells []Cell) posterior {
	size := group.total(everyone)
	scale := one
	if group.Weights != nil && group.Weights.Squares.Sign() > 0 {
		// Brings the cells to the effective sample size, (Σw)²/Σw².
		scale = new(big.Rat).Quo(size, group.Weights.Squares)
	}
	p := posterior{cells: cells, size: nearest(size)}
	var seed uint64
	for _, cell := range cells {
		// Rounded, so that sums which differ in their last digit give one seed.
		const grain = 1e4
		count := math.Round(nearest(new(big.Rat).Mul(group.total(1<<cell), scale))*grain) / grain
		seed = rand.NewPCG(seed, math.Float64bits(count)).Uint64()
		p.gammas[cell] = newGamma(count + 0.5)
	}
	p.random = rand.New(rand.NewPCG(seed, uint64(side)))
	return p
}

func (p *posterior) draw(into *[4]float64) {
	sum := 0.0
	for _, cell := range p.cells {
		into[cell] = p.gammas[cell].draw(p.random)
		sum += into[cell]
	}
	scale := p.size / sum
	for _, cell := range p.cells {
		into[cell] *= scale
	}
}
