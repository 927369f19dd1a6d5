package clarify

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/fairlint/fairlint/internal/suggest"
)

// A config is the part of an analysis_config.json that concerns bias.
type config struct {
	datasetType string
	// mainFile holds the labels. The other two have no uri unless they are files of their own.
	mainFile, facetFile, predictionFile fileConfig
	// features is the JMESPath expression for the features of a JSON record.
	features                              string
	label, predictedLabel, group, joinKey *nameOrIndex
	favourable                            values
	probabilityThreshold                  *float64
	// labelHeaders name the classes that the model gives scores for.
	labelHeaders values
	facets       []facetConfig
	// preTraining and postTraining are nil unless the method is asked for.
	preTraining, postTraining *values
	// leftOut says what else the configuration holds, a sentence for each.
	leftOut []string
}

type fileConfig struct {
	uri     string
	headers []string
}

type facetConfig struct {
	column    *nameOrIndex
	protected values
}

// A nameOrIndex is a column's name or, if that is empty, its position from 0.
type nameOrIndex struct {
	name  string
	index int
}

func (n *nameOrIndex) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &n.name) == nil && n.name != "" || json.Unmarshal(data, &n.index) == nil && n.index >= 0 {
		return nil
	}
	return errors.New("it is a column's name, or its index from 0")
}

// A scalar is text, a number, or a boolean as 1 or 0.
type scalar struct {
	text     string
	number   float64
	isNumber bool
}

func (s *scalar) UnmarshalJSON(data []byte) error {
	switch string(data) {
	case "true":
		data = []byte("1")
	case "false":
		data = []byte("0")
	}
	s.isNumber = json.Unmarshal(data, &s.number) == nil
	if string(data) == "null" || !s.isNumber && json.Unmarshal(data, &s.text) != nil {
		return errors.New("its values are texts or numbers")
	}
	return nil
}

// values are a list, or one value written bare.
type values struct {
	items []scalar
	bare  bool
}

func (v *values) UnmarshalJSON(data []byte) error {
	if v.bare = !bytes.HasPrefix(data, []byte("[")); v.bare {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, &v.items)
}

// An object is a JSON object whose keys are taken one by one, so that the rest can be listed.
type object struct {
	path   string
	fields map[string]json.RawMessage
	faults *[]error
}

// take decodes a key, and reports whether it is there.
func take[T any](o object, key string, into *T) bool {
	raw, found := o.fields[key]
	if delete(o.fields, key); !found || string(raw) == "null" {
		return false
	}
	err := json.Unmarshal(raw, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("a JSON %s is not what Clarify takes there", mismatch.Value)
	}
	if err != nil {
		*o.faults = append(*o.faults, fmt.Errorf("%s%s cannot be read: %w", o.path, key, err))
	}
	return true
}

func (o object) child(key string) (child object, found bool) {
	child = object{path: o.path + key + ".", faults: o.faults}
	found = take(o, key, &child.fields)
	return child, found
}

// unsupported are the keys that fairlint knows and has no use for, with the reason.
func unsupported() map[string]string {
	const explains = "fairlint does not explain predictions."
	return map[string]string{
		"methods.shap": explains, "methods.pdp": explains, "methods.asymmetric_shapley_value": explains,
		"time_series_data_config": explains,
		"methods.report":          "choose a report with `fairlint check --report FORMAT=FILE`.",
		"excluded_columns":        "fairlint reads only the columns that a policy names.",
		"segment_config":          "to check one segment, use where on the dataset; to check each, use strata on a rule.",
	}
}

// listRest records every key that was not taken.
func (c *config) listRest(o object) {
	for _, key := range slices.Sorted(maps.Keys(o.fields)) {
		if reason := unsupported()[o.path+key]; reason != "" {
			c.leftOut = append(c.leftOut, o.path+key+": "+reason)
		} else {
			c.leftOut = append(c.leftOut, suggest.Quote(o.path+key)+": fairlint does not know this key.")
		}
	}
}

func parse(content []byte) (*config, error) {
	c, top := &config{}, object{faults: new([]error)}
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	err := json.Unmarshal(content, &top.fields)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d is not valid JSON: %w", 1+bytes.Count(content[:max(syntax.Offset-1, 0)], []byte("\n")), err)
	} else if err != nil {
		return nil, errors.New("an analysis configuration is a JSON object, and this is not one")
	}
	var version scalar
	if take(top, "version", &version) && version.text != "1.0" && version.number != 1 {
		c.leftOut = append(c.leftOut, "version: the configuration was read as version 1.0.")
	}
	take(top, "dataset_type", &c.datasetType)
	take(top, "dataset_uri", &c.mainFile.uri)
	take(top, "headers", &c.mainFile.headers)
	take(top, "facet_dataset_uri", &c.facetFile.uri)
	take(top, "facet_headers", &c.facetFile.headers)
	take(top, "predicted_label_dataset_uri", &c.predictionFile.uri)
	take(top, "predicted_label_headers", &c.predictionFile.headers)
	take(top, "joinsource_name_or_index", &c.joinKey)
	take(top, "features", &c.features)
	take(top, "label", &c.label)
	take(top, "predicted_label", &c.predictedLabel)
	take(top, "label_values_or_threshold", &c.favourable)
	take(top, "probability_threshold", &c.probabilityThreshold)
	take(top, "group_variable", &c.group)
	c.takeFacets(top)
	c.takeMethods(top)
	if predictor, found := top.child("predictor"); found {
		take(predictor, "label_headers", &c.labelHeaders)
		c.leftOut = append(c.leftOut, "predictor: fairlint calls no model or endpoint. It reads decisions that are saved in the data.")
	}
	c.listRest(top)
	return c, cmp.Or(errors.Join(*top.faults...), c.complete())
}

func (c *config) takeFacets(top object) {
	var list []map[string]json.RawMessage
	take(top, "facet", &list)
	for i, fields := range list {
		var facet facetConfig
		o := object{fmt.Sprintf("facet[%d].", i), fields, top.faults}
		if !take(o, "name_or_index", &facet.column) {
			*top.faults = append(*top.faults, fmt.Errorf("%sname_or_index is missing", o.path))
		}
		take(o, "value_or_threshold", &facet.protected)
		c.facets = append(c.facets, facet)
		c.listRest(o)
	}
}

func (c *config) takeMethods(top object) {
	methods, _ := top.child("methods")
	chosen := func(key string) *values {
		stage, found := methods.child(key)
		if !found {
			return nil
		}
		names := &values{}
		if !take(stage, "methods", names) {
			names.items = []scalar{{text: "all"}}
		}
		c.listRest(stage)
		return names
	}
	c.preTraining, c.postTraining = chosen("pre_training_bias"), chosen("post_training_bias")
	c.listRest(methods)
}

// complete says what a bias analysis needs and the configuration lacks.
func (c *config) complete() error {
	switch {
	case c.preTraining == nil && c.postTraining == nil:
		return errors.New("methods has neither pre_training_bias nor post_training_bias, so there is no bias analysis to import")
	case len(c.facets) == 0:
		return errors.New("facet is missing or empty, so there are no groups to compare")
	case len(c.favourable.items) == 0:
		return errors.New("label_values_or_threshold is missing or empty, so the favourable outcome is not known")
	}
	return nil
}
