package evaluator

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/fairlint/fairlint/metrics"
	"github.com/fairlint/fairlint/policy"
)

// A selection picks the same people out of any population: a stratum, or a baseline's.
type selection struct {
	name string
	from func(*population) tally
}

func groupSelection(g member) selection {
	return selection{g.name, func(p *population) tally { return p.group(g.key) }}
}

func (p *population) group(key string) tally {
	if found := p.groups[key]; found != nil {
		return *found
	}
	return tally{}
}

// A member is a group, or a stratum, that gets a result.
type member struct {
	key, name string
	// excluded says why the group is not judged, if it is not.
	excluded string
}

// A comparison is a result to be worked out.
type comparison struct {
	// stratum is nil for the whole dataset.
	stratum   *member
	protected selection
	// reference is nil for a rate alone, or if there is none to be had, and lacking then says why.
	reference *selection
	lacking   string
	excluded  string
	// isReference says that the protected group is the reference or lies inside it.
	isReference bool
}

// A panel is the groups to compare in one stratum.
type panel struct {
	stratum *member
	groups  []member
}

// panels lists the strata and their groups by name. Groups that are expected, or
// only in the baseline, are listed too: to leave one out would be to pass it.
func (a *audit) panels() (panels []panel) {
	strata := map[string]string{}
	if !a.rule.Metric.Pooled {
		for _, c := range a.censuses() {
			maps.Copy(strata, c.stratumNames)
		}
	}
	if len(strata) == 0 {
		return []panel{{nil, a.members(nil)}}
	}
	// A group with no row in any stratum still gets a result.
	unplaced := slices.DeleteFunc(a.members(nil), func(g member) bool {
		people := a.census.whole.group(g.key)
		return people.people == 0 || people.unplaced < people.people
	})
	if len(unplaced) > 0 {
		panels = append(panels, panel{nil, unplaced})
	}
	for _, stratum := range sortedMembers(strata) {
		panels = append(panels, panel{&stratum, a.members(&stratum)})
	}
	return panels
}

// censuses lists the baseline's first, so that the checked dataset's spellings replace its.
func (a *audit) censuses() []*census {
	if a.baseline == nil {
		return []*census{a.census}
	}
	return []*census{a.baseline.census, a.census}
}

func sortedMembers(names map[string]string) []member {
	members := make([]member, 0, len(names))
	for key, name := range names {
		members = append(members, member{key: key, name: name})
	}
	slices.SortFunc(members, func(a, b member) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.key, b.key)) })
	return members
}

func (c *census) population(stratum *member) *population {
	if stratum == nil {
		return c.whole
	}
	return cmp.Or(c.byStratum[stratum.key], &population{})
}

func (a *audit) members(stratum *member) []member {
	facet, names := a.census.facet, map[string]string{}
	if facet.Protected != nil {
		return sortedMembers(a.census.groupNames)
	}
	for _, c := range a.censuses() {
		for key := range c.population(stratum).groups {
			names[key] = cmp.Or(a.census.groupNames[key], c.groupNames[key])
		}
	}
	present, expected := map[string]bool{}, map[string]bool{}
	if len(facet.Expect) > 0 {
		for _, name := range names {
			present[NameIdentity(name)] = true
		}
	}
	for _, name := range facet.Expect {
		if id := NameIdentity(name); !expected[id] {
			if expected[id] = true; !present[id] {
				names[keySeparator+id] = name
			}
		}
	}
	if len(names) == 0 {
		names[keySeparator] = "(no group)"
	}
	members := sortedMembers(names)
	for i, g := range members {
		here := a.census.population(stratum)
		if here.groups[g.key] == nil && a.baseline != nil && !expected[NameIdentity(g.name)] {
			here = a.baseline.census.population(stratum)
		}
		members[i].excluded = exclusion(facet.Exclude, here.group(g.key).people, here.all.people)
	}
	return members
}

// exclusion says why a group is set aside. Its size counts people with missing
// cells too, so that those cannot shrink a group out of being judged.
func exclusion(rule *policy.Exclusion, people, known int64) string {
	switch {
	case rule == nil || people == 0:
		return ""
	case people < rule.BelowSize:
		return fmt.Sprintf("Not judged, as the group has fewer than %s. %s", peopleText(rule.BelowSize), rule.Reason)
	case big.NewRat(people, known).Cmp(rule.BelowShare) < 0:
		return fmt.Sprintf("Not judged, as the group is under %s of the people whose group is known. %s", percent(rule.BelowShare, nil), rule.Reason)
	}
	return ""
}

// size is how many results the panels make.
func (a *audit) size(panels []panel) (results int) {
	for _, p := range panels {
		if n := len(p.groups); a.census.facet.Reference == policy.Each && a.rule.Metric.Compares() {
			results += n * max(n-1, 1)
		} else {
			results += n
		}
	}
	return results
}

func (a *audit) comparisons(p panel) (comparisons []comparison) {
	facet, here := a.census.facet, a.census.population(p.stratum)
	chosen, found := a.chooseReference(p.groups, here)
	alone := len(p.groups) == 1
	if facet.Reference == policy.Matching && facet.Protected == nil {
		alone = !slices.ContainsFunc(p.groups, func(g member) bool { return !a.census.inReference[g.key] })
	}
	for _, g := range p.groups {
		c := comparison{stratum: p.stratum, protected: groupSelection(g), excluded: g.excluded}
		switch {
		case !a.rule.Metric.Compares():
		case facet.Protected != nil || facet.Reference == policy.Matching && !alone:
			c.reference = &selection{cmp.Or(facet.ReferenceCondition.String(), string(policy.Rest)), func(p *population) tally { return p.reference }}
			c.isReference = a.census.inReference[g.key]
		case facet.Reference == policy.Rest:
			c.reference = &selection{string(policy.Rest), func(p *population) tally { return p.all.without(p.group(g.key)) }}
		case alone:
			c.lacking = "There is no other group to compare it with."
		case facet.Reference == policy.Each:
			for _, other := range p.groups {
				if other.key != g.key {
					c.reference, c.excluded = new(groupSelection(other)), cmp.Or(g.excluded, other.excluded)
					comparisons = append(comparisons, c)
				}
			}
			continue
		case found:
			c.reference, c.isReference = new(groupSelection(chosen)), chosen.key == g.key
		default:
			c.lacking = "No group can be the reference: each is excluded, under min_group_size, or has no decisions."
		}
		comparisons = append(comparisons, c)
	}
	return comparisons
}

// chooseReference finds the largest or the most selected group. Ties go by size, then by name.
func (a *audit) chooseReference(groups []member, here *population) (chosen member, found bool) {
	kind, selectionRate := a.census.facet.Reference, metrics.Lookup("selection_rate")
	if kind != policy.Largest && (kind != policy.MostSelected || a.census.dataset.Predicted == nil) {
		return member{}, false
	}
	bestRate, bestSize := new(big.Rat), int64(0)
	for _, g := range groups {
		people := here.group(g.key)
		size, rate := people.group(a.needs, nil).Size(), new(big.Rat)
		if kind == policy.MostSelected {
			rate = selectionRate.Value(metrics.Pair{people.group(metrics.Predicted, a.unit)}).Fraction()
		}
		eligible := g.excluded == "" && size >= max(a.rule.MinGroupSize, 1) && rate != nil
		if eligible && cmp.Or(rate.Cmp(bestRate), cmp.Compare(size, bestSize)) > 0 {
			chosen, found, bestRate, bestSize = g, true, rate, size
		}
	}
	return chosen, found
}
