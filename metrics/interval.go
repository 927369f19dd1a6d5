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

// A workspace keeps the last draws of each side, for each set of outcomes. The
// next metric of the same groups needs the same ones, and they cost the most.
type workspace struct {
	posteriors [2][Both + 1]posterior
	values     [draws]float64
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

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
	work, _ := workspaces.Get().(*workspace)
	defer workspaces.Put(work)
	needs, values := m.Needs(), &work.values
	protected := work.posteriors[Protected][needs].draw(pair[Protected], Protected, needs)
	reference := protected
	if m.Compares() {
		reference = work.posteriors[Reference][needs].draw(pair[Reference], Reference, needs)
	}
	for i := range values {
		drawn := floats{protected[i], reference[i]}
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

// A posterior is draws of one group's cells, with the counts that they are for.
type posterior struct {
	counts [4]float64
	size   float64
	drawn  [][4]float64
}

func (p *posterior) draw(group Group, side Side, needs Outcomes) [][4]float64 {
	counts, size := effectiveCounts(group), nearest(group.total(everyone))
	switch {
	case p.drawn == nil:
		p.drawn = make([][4]float64, draws)
	case p.counts == counts && p.size == size:
		return p.drawn
	}
	p.counts, p.size = counts, size
	cells := []Cell{TP, FP, FN, TN}
	if needs != Both {
		cells = []Cell{TP, TN}
	}
	var seed uint64
	var gammas [4]gamma
	for _, cell := range cells {
		seed = rand.NewPCG(seed, math.Float64bits(counts[cell])).Uint64()
		gammas[cell] = newGamma(counts[cell] + 0.5)
	}
	random := rand.New(rand.NewPCG(seed, uint64(side)))
	for i := range p.drawn {
		drawn, sum := &p.drawn[i], 0.0
		for _, cell := range cells {
			drawn[cell] = gammas[cell].draw(random)
			sum += drawn[cell]
		}
		scale := size / sum
		for _, cell := range cells {
			drawn[cell] *= scale
		}
	}
	return p.drawn
}

// effectiveCounts are the group's cells, scaled to the effective sample size, (Σw)²/Σw².
func effectiveCounts(group Group) (counts [4]float64) {
	scale := one
	if group.Weights != nil && group.Weights.Squares.Sign() > 0 {
		scale = new(big.Rat).Quo(group.total(everyone), group.Weights.Squares)
	}
	for cell := range counts {
		// Rounded, so that sums which differ in their last digit give one seed.
		const grain = 1e4
		counts[cell] = math.Round(nearest(new(big.Rat).Mul(group.total(1<<cell), scale))*grain) / grain
	}
	return counts
}
