package parquetfile

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/fairlint/fairlint/internal/source/rows"
)

// maxFooterSize allows about half a million column chunks.
const maxFooterSize = 64 << 20

// checkFooter looks at the last bytes of a file: the footer's size and a mark.
func checkFooter(input *io.SectionReader) error {
	var end [8]byte
	if _, err := input.ReadAt(end[:], max(0, input.Size()-8)); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if string(end[4:]) != "PAR1" {
		return rows.Faultf(rows.WholeFile, "Parquet file is cut off", "It does not end as Parquet does. Copy or export the file again.")
	}
	if size := int64(binary.LittleEndian.Uint32(end[:])); size > maxFooterSize && size < input.Size() {
		return rows.Faultf(rows.WholeFile, "Parquet footer too large",
			"The footer may take at most %d MiB. Write the file with larger row groups or fewer columns.", maxFooterSize>>20)
	}
	return nil
}
