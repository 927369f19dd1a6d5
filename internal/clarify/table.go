package clarify

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fairlint/fairlint/counts"
	"github.com/fairlint/fairlint/internal/profile"
	"github.com/fairlint/fairlint/internal/suggest"
)

// A table is one of the job's datasets.
type table struct {
	files counts.Files
	// names are its columns, as far as they are known.
	names []string
	// data is nil unless the file is on this machine.
	data *profile.Table
}

func (t *translation) openTables(ctx context.Context) (err error) {
	format, known := map[string]counts.Format{
		"": "", "text/csv": counts.CSV, "application/jsonlines": counts.JSONLines, "application/json": counts.JSON, "application/x-parquet": counts.Parquet,
	}[t.datasetType]
	if !known {
		return fmt.Errorf("dataset_type %s is not a table; fairlint reads text/csv, application/jsonlines, application/json and application/x-parquet", suggest.Quote(t.datasetType))
	}
	if t.main, err = t.open(ctx, "dataset_uri", "--data", t.options.Data, t.mainFile, format); err != nil {
		return err
	}
	t.facetTable, t.predictions = t.main, t.main
	if t.facetFile.uri != "" || t.options.FacetData != "" {
		if t.facetTable, err = t.open(ctx, "facet_dataset_uri", "--facet-data", t.options.FacetData, t.facetFile, ""); err != nil {
			return err
		}
	}
	if t.predictionFile.uri != "" || t.options.PredictionData != "" {
		t.predictedLabel = cmp.Or(t.predictedLabel, &nameOrIndex{name: "predicted_label"})
		t.predictions, err = t.open(ctx, "predicted_label_dataset_uri", "--predicted-data", t.options.PredictionData, t.predictionFile, "")
	}
	return err
}

func (t *translation) open(ctx context.Context, key, flag, given string, file fileConfig, format counts.Format) (*table, error) {
	local := t.localPath(key, flag, given, file.uri, format)
	tab := &table{files: counts.Files{Paths: []string{local}}, names: file.headers}
	t.tables = append(t.tables, tab)
	if format != "" && !strings.HasSuffix(local, "."+string(format)) {
		tab.files.Format = format
	}
	delimited := format == counts.CSV || format == "" && !regexp.MustCompile(`(?i)\.(parquet|jsonl?|xlsx)\b`).MatchString(local)
	// Only a flag may name a folder or a glob: a configuration alone must not start a search of the disk.
	if info, err := os.Stat(local); given == "" && (err != nil || !info.Mode().IsRegular()) {
		if delimited && len(file.headers) > 0 {
			tab.files.Columns = file.headers
			t.assume("%s has no header row, as the configuration names its columns. If it has one, delete columns.", suggest.Quote(local))
		}
		return tab, nil
	}
	data, err := profile.Open(ctx, tab.files)
	if delimited && len(file.headers) > 0 && (err != nil || !slices.ContainsFunc(file.headers, func(name string) bool { return data.Find(name) != nil })) {
		tab.files.Columns = file.headers
		data, err = profile.Open(ctx, tab.files)
	}
	if tab.data = data; !t.isJSON() || len(tab.names) == 0 {
		tab.names = data.Names()
	}
	return tab, err
}

// localPath is where the policy will look for a dataset.
func (t *translation) localPath(key, flag, given, uri string, format counts.Format) string {
	remote, local := strings.Contains(uri, "://"), given
	switch {
	case given != "":
	case remote:
		local = path.Base(withoutSecrets(uri))
	case uri == "":
		local = "data." + string(cmp.Or(format, counts.CSV))
		t.assume("The data is in %s, as the configuration does not say. Name it with %s, or change path.", suggest.Quote(local), flag)
	case filepath.IsAbs(uri):
		local = uri
	default:
		local = filepath.Join(t.options.ConfigFolder, uri)
	}
	if remote && given == "" {
		t.leaveOut("%s: fairlint reads local files. Download %s to %s, or name a copy with %s.", key, withoutSecrets(uri), suggest.Quote(local), flag)
	} else if remote {
		t.leaveOut("%s: %s is read in place of %s.", key, suggest.Quote(local), withoutSecrets(uri))
	}
	return local
}

// withoutSecrets drops the password and the signature that an address may hold.
func withoutSecrets(uri string) string {
	return regexp.MustCompile(`://[^/]*@`).ReplaceAllString(regexp.MustCompile(`(?s)\?.*`).ReplaceAllString(uri, ""), "://")
}

func (t *translation) isJSON() bool {
	return strings.HasPrefix(t.datasetType, "application/json")
}

// A column is one that the configuration names.
type column struct {
	counts.Column
	// data is nil unless the file is on this machine.
	data *profile.Column
}

// find gives a column, or nil after saying why a policy cannot name it. Home is the table that an index counts in.
func (t *translation) find(ctx context.Context, key string, named *nameOrIndex, home *table) (*column, error) {
	found := t.locate(key, named, home)
	if found == nil {
		return nil, nil
	}
	var seen []string
	for _, tab := range t.tables {
		if tab.data == nil {
			continue
		}
		if found.data = tab.data.Find(found.String()); found.data != nil {
			found.Column = found.data.Column
			return found, cmp.Or(tab.data.Survey(ctx, found.data), found.data.Fault)
		}
		seen = append(seen, tab.data.Names()...)
	}
	if !slices.ContainsFunc(t.tables, func(tab *table) bool { return tab.data == nil }) {
		return nil, fmt.Errorf("%s: the data has no column %s.%s The columns are %s", key, suggest.Quote(found.String()), suggest.DidYouMean(found.String(), seen), suggest.List(seen))
	}
	return found, nil
}

func (t *translation) locate(key string, named *nameOrIndex, home *table) *column {
	name, index := named.name, named.index
	if number, err := strconv.ParseUint(strings.TrimPrefix(name, "column_"), 10, 16); err == nil && strings.HasPrefix(name, "column_") && !slices.Contains(home.names, name) {
		name, index = "", int(number) // Clarify's name for a column that has none.
	}
	switch {
	case t.isJSON() && home == t.main:
		return t.locateField(key, name, index)
	case name != "":
	case index < len(home.names) && home.names[index] != "":
		name = home.names[index]
	case home == t.main:
		t.assume("The data has a header row. If it has none, name its columns with columns = [...] in the dataset.")
		return &column{Column: counts.Column{Position: index}}
	default:
		t.leaveOut("%s: column %d of %s has no known name. Fill it in.", key, index, suggest.Quote(home.files.Paths[0]))
		return nil
	}
	return &column{Column: counts.Column{Path: []string{name}}}
}

// locateField follows the JMESPath expressions that are only a path of fields.
// Outcomes are given as such expressions, and any other column as one of features.
func (t *translation) locateField(key, name string, index int) *column {
	expression := name
	if key != "label" && key != "predicted_label" && t.features != "" {
		if name != "" {
			index = slices.Index(t.main.names, name)
		}
		list, isList := strings.CutPrefix(eachRecord(t.features), "[")
		fields := strings.Split(strings.TrimSuffix(list, "]"), ",")
		switch {
		case isList && index >= 0 && index < len(fields):
			expression = fields[index]
		case t.main.data == nil || t.main.data.Find(name) == nil:
			t.leaveOut("%s: it is a place in the list %s, and fairlint reads named fields. Save it as a field of its own, and fill that in.", key, suggest.Quote(t.features))
			return nil
		}
	}
	const field = `(?:\w+|"[^"\\]+")`
	if expression = eachRecord(expression); !regexp.MustCompile(`^` + field + `(?:\.` + field + `)*$`).MatchString(expression) {
		t.leaveOut("%s: %s is not a plain path of fields. Save the value as a field of its own, and fill that in.", key, suggest.Quote(cmp.Or(expression, strconv.Itoa(index))))
		return nil
	}
	found := &column{}
	for _, step := range regexp.MustCompile(field).FindAllString(expression, -1) {
		found.Path = append(found.Path, strings.Trim(step, `"`))
	}
	return found
}

// eachRecord drops the part of an expression that steps into a file's array of records.
func eachRecord(expression string) string {
	return strings.TrimPrefix(strings.TrimSpace(expression), "[*].")
}
