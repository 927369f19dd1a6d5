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
	"strconv"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/xuri/excelize/v2"
)

// A table is synthetic applicants, and the way they are written.
type table struct {
	rows int
	// features is how many columns of numbers follow the usual eight.
	features                                                int
	quoted, crlf, european, longNames, longScores, freeText bool
}

// A field is one cell of a row.
type field struct {
	name   string
	text   []byte
	isText bool
}

var (
	races     = []string{"White", "White", "White", "Black", "Black", "Hispanic", "Asian", "Other"}
	longRaces = []string{
		"White (not Hispanic or Latino)", "Black or African American", "Hispanic or Latino",
		"Native Hawaiian or Other Pacific Islander", "American Indian or Alaska Native", "Two or more races",
	}
	sexes   = []string{"Female", "Male"}
	regions = []string{"north", "south", "east", "west"}
	notes   = []string{"No remarks.", "Called twice, no answer.\nTry again in May.", `Said ""not now"", then signed.`, "Income verified,\nby payslip,\nin person."}
	dates   = func() (days []string) {
		for day := range 730 {
			days = append(days, time.Date(2024, 1, 1+day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly))
		}
		return days
	}()
)

// person gives the row with an id, which alone decides its cells. It reuses row's memory.
func (t table) person(row []field, id int) []field {
	var source rand.PCG
	source.Seed(2026, uint64(id)*0x9e3779b97f4a7c15)
	random, next := rand.New(&source), 0
	add := func(name string, isText bool) *[]byte {
		if next++; next > len(row) {
			row = append(row, field{name: name, isText: isText})
		}
		row[next-1].text = row[next-1].text[:0]
		return &row[next-1].text
	}
	pick := func(name string, values []string) {
		text := add(name, true)
		*text = append(*text, values[random.IntN(len(values))]...)
	}
	whole := func(name string, number int) {
		text := add(name, false)
		*text = strconv.AppendInt(*text, int64(number), 10)
	}
	fraction := func(name string, number float64, long bool) {
		text := add(name, false)
		if long {
			*text = strconv.AppendFloat(*text, number, 'f', 17, 64)
		} else {
			*text = strconv.AppendInt(append(*text, '0'), 10000+int64(number*10000), 10)
		}
		if (*text)[1] = '.'; t.european {
			(*text)[1] = ','
		}
	}
	whole("id", id)
	pick("sex", sexes)
	if t.longNames {
		pick("race", longRaces)
	} else {
		pick("race", races)
	}
	whole("age", 18+random.IntN(60))
	pick("region", regions)
	pick("date", dates)
	score := random.Float64()
	whole("label", int(score+random.Float64()))
	fraction("score", score, t.longScores)
	for i := range t.features {
		name := ""
		if next == len(row) {
			name = "x" + strconv.Itoa(i)
		}
		fraction(name, random.Float64(), false)
	}
	if t.freeText {
		pick("notes", notes)
	}
	return row
}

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
