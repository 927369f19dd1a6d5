package source_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"github.com/fairlint/fairlint/counts"
	"github.com/fairlint/fairlint/internal/source"
)

// A folder is the contents of some files, by path.
type folder map[string]string

func (f folder) write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o750))
		must(t, os.WriteFile(path, []byte(content), 0o600))
	}
	return dir
}

// files writes the folder. Unless options name some paths, it names every file.
func (f folder) files(t testing.TB, options counts.Files) counts.Files {
	t.Helper()
	if options.Dir = f.write(t); options.Paths == nil {
		options.Paths = slices.Sorted(maps.Keys(f))
	}
	return options
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func column(name string) counts.Column { return counts.Column{Path: strings.Split(name, ".")} }

// byText asks for one table of every value of these columns.
func byText(files counts.Files, names ...string) counts.Request {
	request := counts.Request{Source: counts.Source{Files: files}, Tables: [][]int{nil}, MaxCells: 100_000}
	for i, name := range names {
		request.Keys = append(request.Keys, counts.Key{Column: column(name), Keep: 50_000, Every: true})
		request.Tables[0] = append(request.Tables[0], i)
	}
	return request
}

// table gives the first table as "F|1=2 M|0=1", or else the error without its folder.
func table(t testing.TB, request counts.Request) string {
	t.Helper()
	result, err := source.Counter{}.Count(t.Context(), request)
	if err != nil {
		return filepath.ToSlash(strings.ReplaceAll(err.Error(), request.Source.Files.Dir+string(filepath.Separator), ""))
	}
	var cells []string
	for _, c := range result.Tables[0] {
		var texts []string
		for i, key := range request.Tables[0] {
			texts = append(texts, result.Keys[key].Values[c.Values[i]].Text)
		}
		cells = append(cells, fmt.Sprintf("%s=%d", strings.Join(texts, "|"), c.Rows))
	}
	return strings.Join(cells, " ")
}

func gzipped(t testing.TB, content string) string {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(content))
	must(t, err)
	must(t, w.Close())
	return packed.String()
}

func zstded(t testing.TB, content string) string {
	t.Helper()
	w, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	must(t, err)
	return string(w.EncodeAll([]byte(content), nil))
}

func parquetOf[Row any](t testing.TB, rows []Row, options ...parquet.WriterOption) string {
	t.Helper()
	var file bytes.Buffer
	must(t, parquet.Write(&file, rows, options...))
	return file.String()
}

// sheets holds the rows of each sheet of a workbook, as excelize takes them.
type sheets map[string][][]any

func (s sheets) workbook(t testing.TB, edits ...func(*excelize.File) error) string {
	t.Helper()
	book := excelize.NewFile()
	for _, name := range slices.Sorted(maps.Keys(s)) {
		_, err := book.NewSheet(name)
		must(t, err)
		for i, row := range s[name] {
			must(t, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
	}
	for _, edit := range edits {
		must(t, edit(book))
	}
	file, err := book.WriteToBuffer()
	must(t, err)
	return file.String()
}
