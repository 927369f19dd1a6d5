package parquetfile

import (
	"bytes"
	"errors"
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"github.com/fairlint/fairlint/counts"
	"github.com/fairlint/fairlint/internal/source/rows"
)

func write[Row any](t testing.TB, all []Row, options ...parquet.WriterOption) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := parquet.Write(&file, all, options...); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// read gives the cells of the first columns, row after row.
func read(file []byte, columns int) (cells []string, err error) {
	wants := make([]rows.Want, columns)
	for i := range wants {
		wants[i].Column = counts.Column{Position: i}
	}
	r, err := Open(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))), wants)
	for err == nil {
		var part rows.Part
		if part, err = r.Next(); err == nil {
			err = part(func(batch *rows.Batch) error {
				for i := range batch.Len * columns {
					cells = append(cells, batch.Columns[i%columns].Spelling(i/columns).Text)
				}
				if len(cells) > 1e5 {
					return io.EOF // a few bytes may hold any number of equal rows
				}
				return nil
			})
		}
	}
	if errors.Is(err, io.EOF) {
		return cells, nil
	}
	return nil, err
}

type kinds struct {
	Unsigned uint64    `parquet:"unsigned"`
	Small    uint32    `parquet:"small,dict"`
	Large    int64     `parquet:"large,delta"`
	Money    int64     `parquet:"money,decimal(3:18)"`
	Wide     [16]byte  `parquet:"wide,decimal(2:38)"`
	ID       [16]byte  `parquet:"id,uuid"`
	When     time.Time `parquet:"when,timestamp(nanosecond)"`
	Single   *float32  `parquet:"single,dict"`
	Flag     *bool     `parquet:"flag,dict"`
	Text     string    `parquet:"text,plain"`
}

func sample() []kinds {
	var wide, minusOne [16]byte
	number, _ := new(big.Int).SetString("1234567890123456789012300", 10)
	number.FillBytes(wide[:])
	copy(minusOne[:], bytes.Repeat([]byte{0xff}, 16))
	return []kinds{
		{1<<64 - 1, 1<<32 - 1, 9007199254740993, -5, wide, [16]byte{0: 0xab, 15: 1}, time.Unix(-1, 0), new(float32(0.7)), new(true), " a "},
		{7, 0, -3, 1500, minusOne, [16]byte{}, time.Unix(86400, 0), nil, nil, ""},
	}
}

func TestStoredValues(t *testing.T) {
	want := strings.Split("18446744073709551615,4294967295,9007199254740993,-0.005,12345678901234567890123,ab000000-0000-0000-0000-000000000001,1969-12-31,0.7,true,a,"+
		"7,0,-3,1.5,-0.01,00000000-0000-0000-0000-000000000000,1970-01-02,,,", ",")
	if got, err := read(write(t, sample()), 10); err != nil || !slices.Equal(got, want) {
		t.Errorf("got  %q, %v\nwant %q", got, err, want)
	}
}

func TestHalfFloats(t *testing.T) {
	// The shortest decimals that Python's struct module packs to these bits.
	for half, want := range map[uint16]float64{0x399a: 0.7, 0x3c00: 1, 0xc000: -2, 0x3555: 0.3333, 0x7bff: 65500, 0x0001: 6e-08, 0x2e66: 0.1} {
		if got := fromHalf(half); got != want {
			t.Errorf("fromHalf(%#x) = %v, want %v", half, got, want)
		}
	}
}

func TestAllBelow(t *testing.T) {
	for at := range 19 {
		for index, want := range map[int32]bool{4: true, 5: false, -1: false, 1<<31 - 1: false} {
			indexes := make([]int32, 19)
			if indexes[at] = index; allBelow(indexes, 5) != want {
				t.Errorf("allBelow(%v, 5) is not %v", indexes, want)
			}
		}
	}
}

// The writer gives each page a checksum, so damage may rename a column but never lose a row.
func TestDamageToAnyByteLosesNoRow(t *testing.T) {
	file := write(t, sample(), parquet.Compression(&parquet.Snappy))
	for at := range file {
		damaged := bytes.Clone(file)
		damaged[at] ^= 1 << (at % 8)
		if cells, err := read(damaged, 10); err == nil && len(cells) != 20 {
			t.Errorf("with byte %d damaged, got %q", at, cells)
		}
	}
}

func FuzzParquet(f *testing.F) {
	for _, file := range [][]byte{write(f, sample()), write(f, sample(), parquet.Compression(&parquet.Zstd), parquet.DataPageVersion(1))} {
		f.Add(file, uint8(10))
	}
	f.Fuzz(func(t *testing.T, file []byte, columns uint8) {
		if _, err := read(file, 1+int(columns-1)%10); err != nil && !errors.As(err, new(*rows.Fault)) {
			t.Fatalf("%v is not a fault", err)
		}
	})
}
