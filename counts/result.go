package counts

import "math/big"

// A Result is a dataset reduced to counts. The same data gives the same Result
// on any number of cores.
type Result struct {
	// Rows is the number of records read.
	Rows int64
	// Keys and Tables answer the request's, index for index.
	Keys   []KeyValues
	Tables [][]Cell
	// Files are the files read, in order, with joined ones last.
	Files []File
	// Query is the SQL that was sent, if any.
	Query string
}

// KeyValues is what one key found in its column.
type KeyValues struct {
	// Values are what the cells of the tables refer to.
	Values []Value
	// Seen holds a Text key's first MaxSeen spellings, lumped or not, so that
	// a slip in the policy can be traced to the value that was meant.
	Seen []string
	// PointInDoubt says that the source is of a kind, such as a file separated
	// by semicolons, in which 1.234 may well mean 1234.
	PointInDoubt bool
}

// MaxSeen is the most spellings that [KeyValues.Seen] holds.
const MaxSeen = 1000

// A Value is one spelling in a column, or one that stands for many.
type Value struct {
	// Text is the cell without its outer spaces, and empty for a null. A stored
	// number is in its shortest plain decimal form, a stored boolean "true" or
	// "false", and a stored date or time its day, as "2026-01-31".
	Text string
	// Readings is what Text means to a key of any Kind but Text.
	Readings Readings
	// Lumped says that the value also stands for other spellings that its key
	// cannot tell from this one. If it cannot be read, or its readings leave
	// the answer open, Text is the spelling in the first row of its cell.
	Lumped bool
}

// Readings are the meanings of a cell under the two common notations: first
// with a decimal point or the day first, then with a decimal comma or the month
// first. NaN marks a notation that cannot read it. A stored number has the same
// reading twice, and a date is its days since 1970-01-01.
type Readings [2]float64

// A Cell is a set of rows that the keys of its table cannot tell apart.
//
// Where a frequency or weight has two readings (1,234), the sums use the larger;
// the other is a thousandth of it. Where it is not valid, they count it as 1.
type Cell struct {
	// Values has an index into [KeyValues.Values] for each key of the table.
	Values []int32
	Rows   int64
	// People is the sum of the rows' frequencies, or else equals Rows.
	People int64
	// Weight is the people's Σw in units of 10^-WeightDigits, and Squares
	// their Σw² in the square of that unit. Both are nil without a Weight key.
	Weight, Squares *big.Int
	// First is where the first of the rows is. Tables are in that order.
	First Location
}

// WeightDigits is the decimal place at which each weight is rounded, half up.
// Sums in fixed point do not depend on the order of the rows.
const WeightDigits = 15

// A File is one file that was read.
type File struct {
	Path string `json:"path"`
	Size int64  `json:"size"`
	Rows int64  `json:"rows"`
	// SHA256 is in hexadecimal, and set if the request asked for it.
	SHA256 string `json:"sha256,omitempty"`
}
