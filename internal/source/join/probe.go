package join

import (
	"hash/maphash"

	"github.com/fairlint/fairlint/internal/source/rows"
)

// A Probe looks up batches of keys for one goroutine.
type Probe struct {
	found []rows.Vector
	// warmed keeps the compiler from dropping loads whose only purpose is to fill the cache.
	warmed uint64
}

// run is how many keys are looked up together. Loading all their slots, then all
// their records, lets the processor wait for many cache misses at once.
const run = 128

// Find gives the joined columns of each key's row, or empty cells where no row
// has the key. They are valid until the next call.
func (p *Probe) Find(index *Index, keys *rows.Vector, size int) []rows.Vector {
	if p.found == nil {
		p.found = make([]rows.Vector, len(index.held))
	}
	for i := range p.found {
		p.found[i].Reset(rows.Texts)
		p.found[i].PointInDoubt = index.pointInDoubt
	}
	var texts [run][]byte
	var hashes, slots [run]uint64
	for first := 0; first < size; first += run {
		n, warmed := min(run, size-first), p.warmed
		for i := range n {
			texts[i] = keyOf(keys, first+i)
			hashes[i] = maphash.Bytes(seed, texts[i])
		}
		for _, hash := range hashes[:n] {
			s := &index.shards[hash%shards]
			warmed += s.slots[s.home(hash)]
		}
		for i, hash := range hashes[:n] {
			s := &index.shards[hash%shards]
			slots[i] = s.slots[s.candidate(hash, s.home(hash))]
		}
		for i, slot := range slots[:n] {
			if slot != 0 {
				record := index.shards[hashes[i]%shards].from(slot)
				warmed += uint64(record[0] + record[min(len(record)-1, 24)])
			}
		}
		p.warmed = warmed
		for i, hash := range hashes[:n] {
			p.add(index.shards[hash%shards].confirm(slots[i], hash, texts[i]), index.held)
		}
	}
	return p.found
}

func (p *Probe) add(cells []byte, held []bool) {
	for i := range p.found {
		var text []byte
		var stored bool
		if cells != nil {
			text, stored, cells = cutField(cells)
		}
		if held[i] {
			p.found[i].Append(text, stored)
		}
	}
}
