package tally

import (
	"math"
	"slices"
	"strconv"

	"github.com/fairlint/fairlint/counts"
	"github.com/fairlint/fairlint/internal/cell"
	"github.com/fairlint/fairlint/internal/source/rows"
)

// A key is a requested key with what every sheet needs to know of it.
type key struct {
	*counts.Key
	notation counts.Notation
	named    map[string]bool
	zones    zones
}

func newKey(requested *counts.Key, notation counts.Notation) key {
	k := key{Key: requested, notation: notation, named: map[string]bool{"": true}}
	stops := slices.Clone(k.Cuts)
	for _, text := range k.Named {
		k.named[text] = true
		// A number may be named too, as when -999 spells a missing cell.
		readings := cell.Number(text, 0)
		stops = append(stops, readings[0], readings[1], cell.Date(text, "")[0])
	}
	k.zones = newZones(stops)
	return k
}

// isNamed reports whether a text is one that is never lumped.
func (k *key) isNamed(text string) bool {
	return k.named[cell.Fold(text)]
}

func (k *key) read(spelling rows.Spelling) counts.Readings {
	if spelling.Stored && k.Kind != counts.Text && k.Kind != counts.Date {
		number, err := strconv.ParseFloat(spelling.Text, 64)
		if err != nil {
			number = math.NaN()
		}
		return cell.Stored(number)
	}
	return cell.Read(k.Kind, spelling.Text, k.notation)
}

func (k *key) class(spelling rows.Spelling) cell.Class {
	return cell.Classify(k.Key, k.read(spelling))
}

// zones divides the number line at a key's cuts, so that most numbers can be
// classed without an exact reading. It holds the ascending edges of a narrow
// band around each cut. Even zones lie between bands, odd ones inside them.
type zones []float64

// bandWidth is well above the relative error of a float32 and of [cell.Glance].
const bandWidth = 1e-6

func newZones(stops []float64) zones {
	stops = slices.DeleteFunc(stops, func(stop float64) bool { return math.IsNaN(stop) || math.IsInf(stop, 0) })
	slices.Sort(stops)
	var edges zones
	for _, stop := range stops {
		margin := math.Abs(stop)*bandWidth + 1e-30
		if last := len(edges) - 1; last > 0 && stop-margin <= edges[last] {
			edges[last] = stop + margin
		} else {
			edges = append(edges, stop-margin, stop+margin)
		}
	}
	return edges
}

// of gives the zone of a finite number. It does not branch on the number, since
// a processor cannot predict which side of a cut a score falls on.
func (z zones) of(number float64) (zone int) {
	for _, edge := range z {
		above := 0
		if number >= edge {
			above = 1
		}
		zone += above
	}
	return zone
}
