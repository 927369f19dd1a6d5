package diff

type pair[Item any] struct{ before, after Item }

// match pairs items that have the same key, trying each key in turn on those
// still single. The choice only decides how well a change reads: every pair is
// then compared in full.
func match[Item any](before, after []Item, keys ...func(Item) string) (pairs []pair[Item], removed, added []Item) {
	for _, key := range keys {
		waiting := map[string][]int{}
		for i, item := range before {
			k := key(item)
			waiting[k] = append(waiting[k], i)
		}
		taken := make([]bool, len(before))
		removed, added = nil, nil
		for _, item := range after {
			if k := key(item); len(waiting[k]) > 0 {
				pairs, taken[waiting[k][0]] = append(pairs, pair[Item]{before[waiting[k][0]], item}), true
				waiting[k] = waiting[k][1:]
			} else {
				added = append(added, item)
			}
		}
		for i, item := range before {
			if !taken[i] {
				removed = append(removed, item)
			}
		}
		before, after = removed, added
	}
	return pairs, removed, added
}
