package clarify

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fairlint/fairlint/internal/hcltext"
)

// analysis makes a configuration. Its own keys replace the usual ones, since in JSON the last wins.
func analysis(keys string) string {
	return `{"dataset_uri": "d.csv", "label": "y", "predicted_label": "p", "label_values_or_threshold": [1], "facet": [{"name_or_index": "g"}],
		"methods": {"post_training_bias": {"methods": ["DI", "TE"]}}, ` + keys + `}`
}

// table100 has 100 rows of: y 0 or 1, p the same, score a fraction, age 50 whole numbers, band 4, g text.
func table100() string {
	rows := "y,p,score,age,band,g\n"
	for i := range 100 {
		rows += fmt.Sprintf("%d,%d,0.%02d,%d,%d,%c\n", i%2, i/2%2, i, 20+i%50, i%4, 'a'+i%3)
	}
	return rows
}

func TestImport(t *testing.T) {
	for _, test := range []struct{ name, keys, data, want string }{
		{"a list is values", `"label_values_or_threshold": ["cat", "dog"]`, "", `observed = contains(["cat", "dog"], row.y)`},
		{"mixed values", `"label_values_or_threshold": ["yes", true]`, "", `observed = row.y == 1 || row.y == "yes"`},
		{"a bare number is a strict threshold", `"label_values_or_threshold": 3`, "", `observed = row.y > 3|predicted = row.p > 3|"continuous"|TE: it is not defined`},
		{"a large number without data", `"facet": [{"name_or_index": "age", "value_or_threshold": [40]}]`, "", `protected = row.age > 40|40 is a threshold|not at hand`},
		{"a small number without data", `"facet": [{"name_or_index": "band", "value_or_threshold": [2]}]`, "", `protected = row.band == 2|2 is a value`},
		{"many whole numbers", `"facet": [{"name_or_index": "age", "value_or_threshold": ["40"]}]`, table100(), `protected = row.age > 40`},
		{"few whole numbers", `"facet": [{"name_or_index": 4, "value_or_threshold": [2]}]`, table100(), `protected = row.band == 2|4 different whole numbers in 100 rows`},
		{"a bare class", `"label_values_or_threshold": 1`, table100(), `observed = row.y == 1`},
		{"a threshold between two classes", `"label_values_or_threshold": 0.5, "predicted_label": "score"`, table100(), `row.y > 0.5|row.score > 0.5|"categorical"|rule "te"`},
		{"a score", `"probability_threshold": 0.8`, "", `predicted = row.p > 0.8`},
		{"a score of the unfavourable class", `"probability_threshold": 0.8, "label_values_or_threshold": [0]`, "", `predicted = row.p <= 0.8`},
		{"a score by default", `"predicted_label": "score"`, table100(), `predicted = row.score > 0.5|default of 0.5`},
		{"a score of a named class", `"probability_threshold": 0.2, "label_values_or_threshold": ["no"], "predictor": {"label_headers": ["yes"]}`, "", `predicted = row.p <= 0.2`},
		{"a score of an unnamed class", `"probability_threshold": 0.2, "label_values_or_threshold": ["no"]`, "", `predicted = FILL_IN|which class`},
		{"classes are not scores", `"probability_threshold": 0.2, "predicted_label": "band"`, table100(), `predicted = row.band == 1|holds none`},
		{"an endpoint", `"predicted_label": null, "probability_threshold": 0.3, "predictor": {"endpoint_name": "e"}`, "", `predicted = FILL_IN|calls no model|above 0.3`},
		{"headers without data", `"headers": ["g", "y", "p"], "label": 1`, "", `columns = ["g", "y", "p"]|observed = row.y == 1|no header row`},
		{"no names anywhere", `"label": 0, "predicted_label": "column_1", "facet": [{"name_or_index": 2}]`, "1,0,a\n0,1,b\n1,1,a\n", `columns = ["column_0", "column_1", "column_2"]|row.column_0 == 1|[row.column_2]`},
		{"an index without names", `"label": 3`, "", `observed = row[3] == 1`},
		{"a join by position", `"facet_dataset_uri": "f.csv"`, "", `on = FILL_IN|order of their rows`},
		{"a join by index", `"headers": ["id", "y"], "joinsource_name_or_index": 0, "predicted_label": null, "predicted_label_dataset_uri": "s3://b/p.csv"`, "", `on = "id"|row.predicted_label == 1|path = "p.csv"`},
		{"an address with secrets", `"dataset_uri": "https://u:secret@host/d.csv?sig=secret"`, "", `Download https://host/d.csv to "d.csv"`},
		{"fields of JSON", `"dataset_type": "application/json", "label": "[*].out.\"is ok\"", "features": "[*].[a, who.sex]", "headers": ["a", "g"]`, "", `row.out["is ok"] == 1|by = [row.who.sex]|format = "json"`},
		{"a list of features", `"dataset_type": "application/jsonlines", "features": "x", "headers": ["a", "g"]`, "", `by = FILL_IN|place in the list`},
		{"unknown keys", `"facett": 1, "facet": [{"name_or_index": "g", "values": 1}], "methods": {"lime": {}, "pre_training_bias": {"methods": ["DLP", "CI", "CDDL"], "x": 1}}`, "",
			`"facett"|"facet[0].values"|"methods.lime"|"methods.pre_training_bias.x"|"DLP"|CDDL: it needs a group_variable`},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if test.data != "" {
				if err := os.WriteFile("d.csv", []byte(test.data), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			imported, err := Import(t.Context(), strings.NewReader(analysis(test.keys)), Options{})
			if err != nil {
				t.Fatal(err)
			}
			text := strings.Join(strings.Fields(strings.ReplaceAll(string(imported.Text), "#", "")), " ")
			for want := range strings.SplitSeq(strings.ReplaceAll(test.want, "||", "\x00"), "|") {
				if want = strings.ReplaceAll(want, "\x00", "||"); !strings.Contains(text, want) {
					t.Errorf("no %s in:\n%s", want, imported.Text)
				}
			}
			if strings.Contains(text, "secret") || imported.Blanks != strings.Contains(text, "FILL_IN") {
				t.Errorf("Blanks is %t for:\n%s", imported.Blanks, imported.Text)
			}
		})
	}
}

func TestImportRefuses(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("d.csv", []byte(table100()), 0o600); err != nil {
		t.Fatal(err)
	}
	for config, want := range map[string]string{
		"{\n\"a\": 1,\n}":                   "line 3 is not valid JSON",
		"":                                  "line 1 is not valid JSON",
		"[1]":                               "is a JSON object",
		analysis(`"methods": {"shap": {}}`): "no bias analysis",
		analysis(`"facet": []`):             "no groups",
		analysis(`"facet": [{}]`):           "facet[0].name_or_index is missing",
		analysis(`"label": -1`):             "label cannot be read",
		analysis(`"headers": "a,b"`):        "headers cannot be read",
		analysis(`"label": "Yy"`):           `no column "Yy"`,
		analysis(`"label": 9`):              "no column",
		analysis(`"label_values_or_threshold": [[1]]`):                     "texts or numbers",
		analysis(`"label_values_or_threshold": null`):                      "favourable outcome is not known",
		analysis(`"dataset_type": "application/x-image"`):                  "not a table",
		analysis(`"methods": {"post_training_bias": {"methods": ["FT"]}}`): "flip test",
	} {
		if _, err := Import(t.Context(), strings.NewReader(config), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", config, err, want)
		}
	}
}

// FuzzImport holds that any configuration which is accepted gives a tidy policy, of only the blocks that were meant.
func FuzzImport(f *testing.F) {
	for _, keys := range []string{
		`"label": "${a}\"\nrule \"x\" {}", "\nrule \"y\" {}\n": 1`,
		`"facet": [{"name_or_index": "%{if}", "value_or_threshold": ["$${", 1e300, -0.5]}, {"name_or_index": 7}], "group_variable": 2`,
		`"facet_dataset_uri": "s3://b/\n", "facet_headers": ["a"], "joinsource_name_or_index": "id", "probability_threshold": 1e-320`,
		`"dataset_type": "application/jsonlines", "features": "[a,b]", "headers": ["g"], "methods": {"pre_training_bias": {"methods": "all"}}`,
	} {
		f.Add([]byte(analysis(keys)))
	}
	f.Fuzz(func(t *testing.T, config []byte) {
		c, err := parse(config)
		if err != nil || slices.ContainsFunc([]string{c.mainFile.uri, c.facetFile.uri, c.predictionFile.uri}, leavesFolder) {
			return
		}
		imported, err := Import(t.Context(), bytes.NewReader(config), Options{ConfigFolder: "absent"})
		if errors.Is(err, errUnusable) && len(config) < 50_000 {
			t.Fatal(err)
		} else if err != nil {
			return
		}
		if tidy, _ := hcltext.Format(imported.Text, ""); !bytes.Equal(tidy, imported.Text) {
			t.Fatalf("not in the canonical layout:\n%s", imported.Text)
		}
		if got, want := len(hcltext.Declared(imported.Text)), 1+len(c.facets)+2*len(imported.Variables); got != want {
			t.Fatalf("%d blocks, want %d:\n%s", got, want, imported.Text)
		}
	})
}

// leavesFolder keeps the fuzzer from naming other files on this machine.
func leavesFolder(uri string) bool { return uri != "" && !filepath.IsLocal(uri) }
