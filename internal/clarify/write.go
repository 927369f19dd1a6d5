package clarify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fairlint/fairlint/internal/hcltext"
	"github.com/fairlint/fairlint/metrics"
)

// datasetName is what --data calls the imported dataset.
const datasetName = "clarify"

// A facet is a block that has one attribute.
type facet struct {
	name, attribute string
	value           hcltext.Expression
}

// write works everything out first, since the notes head the file.
func (t *translation) write(ctx context.Context) error {
	if err := t.translateOutcomes(ctx); err != nil {
		return err
	}
	facets, err := t.translateFacets(ctx)
	if err != nil {
		return err
	}
	chosen, err := t.chosenMetrics()
	if err != nil {
		return err
	}
	strata, err := t.strata(ctx, chosen)
	if err != nil {
		return err
	}
	key := t.joinColumn()
	t.policy.LeftOut = append(t.policy.LeftOut, t.leftOut...)

	var f hcltext.File
	t.writeNotes(&f)
	t.writeVariables(&f, chosen)
	t.writeDataset(&f, key)
	var references []hcltext.Expression
	for _, facet := range facets {
		f.Gap()
		f.Block("facet", facet.name, func() { t.set(&f, facet.attribute, facet.value) })
		references = append(references, hcltext.Expression("facet."+facet.name))
	}
	for _, metric := range chosen {
		t.writeRule(&f, metric, hcltext.List(references...), strata)
	}
	t.policy.Text = f.Bytes()
	return nil
}

// set writes an attribute, unless it has no value.
func (t *translation) set(f *hcltext.File, name string, value hcltext.Expression) {
	if value == hcltext.Blank {
		f.Comment("This could not be carried over: see the list at the top.")
		t.policy.Blanks = true
	}
	if value != "" {
		f.Set(name, value)
	}
}

func (t *translation) translateFacets(ctx context.Context) (facets []facet, err error) {
	var names []string
	for i, config := range t.facets {
		key := fmt.Sprintf("facet[%d]", i)
		c, err := t.find(ctx, key, config.column, t.facetTable)
		if err != nil {
			return nil, err
		}
		f := facet{config.column.name, "protected", hcltext.Blank}
		if len(config.protected.items) == 0 {
			f.attribute = "by"
		}
		switch {
		case c == nil:
		case f.attribute == "by":
			f.name, f.value = c.String(), hcltext.List(hcltext.Column(c.Column))
		default:
			f.name, f.value = c.String(), config.protected.condition(c, t.isThreshold(key+".value_or_threshold", config.protected, c))
		}
		f.name = hcltext.Name(f.name, "group", names...)
		facets, names = append(facets, f), append(names, f.name)
	}
	return facets, nil
}

func (t *translation) strata(ctx context.Context, chosen []*metrics.Metric) (hcltext.Expression, error) {
	if !slices.ContainsFunc(chosen, func(m *metrics.Metric) bool { return m.Pooled }) {
		return "", nil
	}
	c, err := t.find(ctx, "group_variable", t.group, t.main)
	if c == nil {
		return hcltext.Blank, err
	}
	return hcltext.List(hcltext.Column(c.Column)), err
}

// joinColumn is the name of the key that the tables share.
func (t *translation) joinColumn() hcltext.Expression {
	key := hcltext.Blank
	switch {
	case len(t.tables) == 1:
		if t.joinKey != nil {
			t.leaveOut("joinsource_name_or_index: there is no other file to join.")
		}
	case t.joinKey == nil:
		t.leaveOut("Matching files by the order of their rows: fairlint joins only on a key, so that a sorted file cannot go unnoticed. Add an id column to each file, and fill in on.")
	case t.joinKey.name != "":
		key = hcltext.String(t.joinKey.name)
	case t.joinKey.index < len(t.main.names):
		key = hcltext.String(t.main.names[t.joinKey.index])
	default:
		t.leaveOut("joinsource_name_or_index: column %d has no known name. Fill in on.", t.joinKey.index)
	}
	return key
}

func (t *translation) writeNotes(f *hcltext.File) {
	f.Comment("Imported from a SageMaker Clarify analysis configuration. Clarify has no bounds, so each is a variable with no value: " +
		"run `fairlint measure` to see the metrics, then give each variable a default, or delete it with its rule.")
	for _, list := range t.policy.Lists() {
		f.Gap()
		f.Comment("%s", list.Heading)
		for _, note := range list.Notes {
			f.Item(note)
		}
	}
}

// A List is some notes under a heading.
type List struct {
	Heading string
	Notes   []string
}

// Lists gives the notes that there are.
func (p *Policy) Lists() []List {
	return slices.DeleteFunc([]List{{"Not carried over:", p.LeftOut}, {"Assumed:", p.Assumed}}, func(l List) bool { return len(l.Notes) == 0 })
}

func (t *translation) writeVariables(f *hcltext.File, chosen []*metrics.Metric) {
	for _, metric := range chosen {
		b := boundOf(metric)
		t.policy.Variables = append(t.policy.Variables, b.variable)
		f.Gap()
		f.Block("variable", b.variable, func() {
			f.Set("description", hcltext.String(b.description))
			f.Set("type", "number")
		})
	}
}

func (t *translation) writeDataset(f *hcltext.File, key hcltext.Expression) {
	f.Gap()
	f.Block("dataset", datasetName, func() {
		f.Files(t.main.files, t.options.Folder)
		t.set(f, "observed", t.observed)
		t.set(f, "predicted", t.predicted)
		if t.continuous {
			f.Set("label_type", `"continuous"`)
		} else if t.cutLabel {
			f.Set("label_type", `"categorical"`)
		}
		for _, joined := range t.tables[1:] {
			f.Gap()
			f.Block("join", "", func() {
				f.Files(joined.files, t.options.Folder)
				t.set(f, "on", key)
			})
		}
	})
}

func (t *translation) writeRule(f *hcltext.File, metric *metrics.Metric, facets, strata hcltext.Expression) {
	b := boundOf(metric)
	f.Gap()
	f.Block("rule", strings.ToLower(metric.Code), func() {
		f.Set("description", hcltext.String(metric.About))
		f.Set("dataset", "dataset."+datasetName)
		f.Set("facet", facets)
		f.Set("metric", hcltext.String(metric.Code))
		if metric.Pooled {
			t.set(f, "strata", strata)
		}
		t.set(f, "min", b.min)
		f.Set("max", b.max)
	})
}
