package metrics

import (
	"math"
	"math/rand/v2"
)

// A gamma draws from the gamma distribution by the method of Marsaglia and Tsang.
type gamma struct {
	d, c float64
	// power, for a shape under 1, turns a draw for shape + 1 into one for shape.
	power float64
}

func newGamma(shape float64) gamma {
	var g gamma
	if shape < 1 {
		g.power = 1 / shape
		shape++
	}
	g.d = shape - 1.0/3
	g.c = 1 / math.Sqrt(9*g.d)
	return g
}

func (g *gamma) draw(random *rand.Rand) float64 {
	for {
		x := random.NormFloat64()
		v := 1 + g.c*x
		if v <= 0 {
			continue
		}
		v = v * v * v
		if u := random.Float64(); u >= 1-0.0331*x*x*x*x && math.Log(u) >= x*x/2+g.d*(1-v+math.Log(v)) {
			continue
		}
		if g.power != 0 {
			v *= math.Pow(1-random.Float64(), g.power)
		}
		return g.d * v
	}
}

// nthSmallest reorders values to find the one of that rank, counted from 0.
// Sorting them would double the cost of an interval.
func nthSmallest(values []float64, rank int) float64 {
	for low, high := 0, len(values)-1; low < high; {
		pivot, i, j := values[rank], low, high
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < rank {
			low = i
		}
		if rank < i {
			high = j
		}
	}
	return values[rank]
}
