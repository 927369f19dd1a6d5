package jsonrecords

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fairlint/fairlint/counts"
	"github.com/fairlint/fairlint/internal/source/rows"
)

// read gives the cells a and b.c of each line, or an error without its place.
func read(t *testing.T, text string) (cells []string, _ error) {
	t.Helper()
	wants := []rows.Want{{Column: counts.Column{Path: []string{"a"}}}, {Column: counts.Column{Path: []string{"b", "c"}}}}
	// The first line fills the buffer by which the format and line ends are told.
	r, err := Open(bufio.NewReaderSize(strings.NewReader("{}                \n"+text), 16), wants)
	for err == nil {
		var part rows.Part
		if part, err = r.Next(); err == nil {
			err = part(func(batch *rows.Batch) error {
				for row := range batch.Len {
					cells = append(cells, fmt.Sprint(batch.Columns[0].Spelling(row), batch.Columns[1].Spelling(row)))
				}
				return nil
			})
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return cells[1:], nil
}

// checkLayouts reads lines at the top of a file, where each is parsed, and again
// lower down, where layouts are used.
func checkLayouts(t *testing.T, text string) {
	t.Helper()
	want, wantErr := read(t, text)
	got, err := read(t, strings.Repeat("\n", surveyed)+text)
	if !slices.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
		t.Fatalf("%q:\ngot  %q, %v\nwant %q, %v", text, got, err, want, wantErr)
	}
}

func FuzzLayouts(f *testing.F) {
	f.Add(`{"a":"x","b":{"c":1.5},"d":[true,null]}` + "\n" + `{"a":null,"b":{"c":"y"},"d":[-1e3,""]}` + "\n")
	f.Add(`{"A": NaN, "b.c": false}` + "\n" + `{"A": 1, "b.c": "\""}` + "\n" + `{"A": 2, "b.c": -}` + "\n")
	f.Fuzz(checkLayouts)
}

func TestLayoutsAgreeWithTheParser(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	shapes := []string{`{"a":%s,"b":{"c":%s}}`, `{ "x" : [%s], "A" : %s }`, `{"b":%s,"a":%s}`, `{"b.c":%s,"":%s}`}
	values := []string{`"x"`, `""`, `"a:"`, `"},{"`, `"\n"`, "1", "-0.50", "1e3", "true", "false", "null", "NaN", "[]", "-", `"`, "tru", "1,", ""}
	for round := range 500 {
		var text strings.Builder
		usable := values[:[]int{11, 12, len(values)}[round%3]]
		for range 2 + random.IntN(8) {
			fmt.Fprintf(&text, shapes[random.IntN(1+round%len(shapes))]+"\n", usable[random.IntN(len(usable))], usable[random.IntN(11)])
		}
		checkLayouts(t, text.String())
	}
}

func TestTextsAgreeWithEncodingJSON(t *testing.T) {
	for _, text := range []string{"plain", "é😀", "a\"b\\c", "<\u2028>\t.", "{\"a\":1}"} {
		line, err := json.Marshal(map[string]string{"a": text})
		if err != nil {
			t.Fatal(err)
		}
		got, err := read(t, strings.Repeat(string(line)+"\n", 2*surveyed))
		if want := fmt.Sprint(rows.Spelling{Text: text}, rows.Spelling{}); err != nil || !slices.Equal(slices.Compact(got), []string{want}) {
			t.Errorf("%s: got %q, %v", line, slices.Compact(got), err)
		}
	}
}
