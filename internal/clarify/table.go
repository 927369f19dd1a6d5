package clarify

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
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

// placeholder, with an index after it, is Clarify's name for a column that has none.
const placeholder = "column_"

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
			t.nameColumns(tab, file.headers)
		}
		return tab, nil
	}
	data, err := profile.Open(ctx, tab.files)
	names := file.headers
	if err != nil && len(names) == 0 {
		names = placeholders(local)
	}
	absent := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return data.Find(name) != nil })
	if delimited && 2*len(absent) > len(names) {
		t.nameColumns(tab, names)
		data, err = profile.Open(ctx, tab.files)
	}
	if tab.data = data; !t.isJSON() || len(tab.names) == 0 {
		tab.names = data.Names()
	}
	return tab, err
}

func (t *translation) nameColumns(tab *table, names []string) {
	tab.files.Columns = names
	t.assume("%s has no header row, so the policy names its columns. If it has one, delete columns.", suggest.Quote(tab.files.Paths[0]))
}

// placeholders are the names that Clarify gives to the columns of a CSV file that has none.
func placeholders(path string) (names []string) {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	first, _ := csv.NewReader(io.LimitReader(file, 1<<20)).Read() // A file that is not CSV gets none, and keeps its own error.
	for i := range first {
		names = append(names, placeholder+strconv.Itoa(i))
	}
	return names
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
