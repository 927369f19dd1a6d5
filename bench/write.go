package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/xuri/excelize/v2"
)

// create writes a file, compressed if its name says so. The buffer keeps the first error.
func create(path string, write func(*bufio.Writer)) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	var output io.WriteCloser = file
	switch filepath.Ext(path) {
	case ".gz":
		output, err = gzip.NewWriterLevel(file, 6)
	case ".zst":
		output, err = zstd.NewWriter(file)
	}
	if err != nil {
		return err
	}
	buffer := bufio.NewWriterSize(output, 1<<20)
	write(buffer)
	if err = buffer.Flush(); output != file {
		err = errors.Join(err, output.Close())
	}
	return errors.Join(err, file.Close())
}

// writeRows writes as CSV the people with the ids id(0) to id(count-1), and the columns that keep accepts.
func (t table) writeRows(path string, count int, id func(int) int, keep func(name string) bool) error {
	delimiter, end := byte(','), "\n"
	if t.european {
		delimiter = ';'
	}
	if t.crlf {
		end = "\r\n"
	}
	return create(path, func(w *bufio.Writer) {
		var row []field
		var line []byte
		for i := -1; i < count; i++ {
			row, line = t.person(row, id(max(i, 0))), line[:0]
			for _, f := range row {
				switch {
				case !keep(f.name):
				case i < 0:
					line = append(append(line, f.name...), delimiter)
				case f.isText && t.quoted || f.name == "notes":
					line = append(append(append(line, '"'), f.text...), '"', delimiter)
				default:
					line = append(append(line, f.text...), delimiter)
				}
			}
			_, _ = w.Write(append(line[:len(line)-1], end...))
		}
	})
}

func inOrder(i int) int { return i }
func all(string) bool   { return true }

func (t table) writeCSV(path string) error { return t.writeRows(path, t.rows, inOrder, all) }

func (t table) writeParts(string) (err error) {
	const parts = 1000
	for part, size := 0, t.rows/parts; part < parts && err == nil; part++ {
		err = t.writeRows(fmt.Sprintf("part-%04d.csv", part), size, func(i int) int { return part*size + i }, all)
	}
	return err
}

// writeJoin puts the demographics in a second file, in a shuffled order.
func (t table) writeJoin(path string) error {
	isPersonal := func(name string) bool { return name == "sex" || name == "race" || name == "age" || name == "region" }
	order := rand.New(rand.NewPCG(1, 2)).Perm(t.rows)
	return errors.Join(
		t.writeRows(path, t.rows, inOrder, func(name string) bool { return !isPersonal(name) }),
		t.writeRows(joinedFile, t.rows, func(i int) int { return order[i] }, func(name string) bool { return name == "id" || isPersonal(name) }),
	)
}

func (t table) writeJSONLines(path string) error { return t.writeJSON(path, "", "\n", "\n") }
func (t table) writeJSONArray(path string) error { return t.writeJSON(path, "[", ",", "]") }

func (t table) writeJSON(path, start, between, end string) error {
	return create(path, func(w *bufio.Writer) {
		var row []field
		line := []byte(start)
		for id := range t.rows {
			row, line = t.person(row, id), append(line, '{')
			for _, f := range row {
				if line = append(append(append(line, '"'), f.name...), '"', ':'); f.isText {
					line = append(append(append(line, '"'), f.text...), '"', ',')
				} else {
					line = append(append(line, f.text...), ',')
				}
			}
			_, _ = w.Write(append(line[:len(line)-1], '}'))
			line = append(line[:0], between...)
		}
		_, _ = w.WriteString(end)
	})
}

func (t table) writeWorkbook(path string) error {
	book := excelize.NewFile()
	var row []field
	for i := -1; i < t.rows; i++ {
		row = t.person(row, max(i, 0))
		for column, f := range row {
			at, err := excelize.CoordinatesToCellName(column+1, i+2)
			switch {
			case err != nil:
			case i < 0:
				err = book.SetCellStr("Sheet1", at, f.name)
			case f.isText:
				err = book.SetCellStr("Sheet1", at, string(f.text))
			default:
				err = book.SetCellDefault("Sheet1", at, string(f.text))
			}
			if err != nil {
				return err
			}
		}
	}
	return book.SaveAs(path)
}

// convert has a peer turn the table into Parquet, so that the file is as that peer writes it.
func (t table) convert(command ...string) func(string) error {
	return func(string) error {
		if _, err := exec.LookPath(command[0]); err != nil {
			return err
		}
		if err := t.writeCSV("source.csv"); err != nil {
			return err
		}
		if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			return errors.Join(fmt.Errorf("%s: %w\n%s", command[0], err, output), os.Remove("source.csv"))
		}
		return os.Remove("source.csv")
	}
}

func (t table) viaDuckDB(codec string) func(string) error {
	return t.convert("duckdb", "-c", "COPY (FROM 'source.csv') TO 'data.parquet' (COMPRESSION "+codec+")")
}

func (t table) viaPyarrow(codec string, groupSize int) func(string) error {
	return t.convert("python", "-c", fmt.Sprintf("from pyarrow import csv, parquet\n"+
		"parquet.write_table(csv.read_csv('source.csv'), 'data.parquet', compression=%q, row_group_size=%d)", codec, groupSize))
}
