package database

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/fairlint/fairlint/counts"
	"github.com/fairlint/fairlint/internal/cell"
	"github.com/fairlint/fairlint/internal/source/rows"
	"github.com/fairlint/fairlint/internal/source/tally"
)

// The server sums the frequencies and weights that it is sure of. The rows of any
// other group all have the same amount, so its sum is null and is worked out here.

// isValid is [cell.IsAmount] in SQL.
func (f *field) isValid(number string) string {
	if f.Kind == counts.Weight {
		return fmt.Sprintf("%s BETWEEN 0 AND %.0f", number, counts.MaxWeight)
	}
	valid := fmt.Sprintf("%s BETWEEN 0 AND %.0f", number, counts.MaxFrequency)
	if f.stored.form != integerForm {
		valid += fmt.Sprintf(" AND %s = floor(%[1]s)", number)
	}
	return valid
}

// amount gives a row's frequency or weight, or null if the server is not sure of it.
func (f *field) amount() string {
	exact := func(number string, of form) string {
		amount := cast(number, "bigint")
		switch {
		case f.Kind == counts.Weight:
			amount = f.sql.asWeight(number, of)
		case of == singleForm: // A large one stands for its shortest decimal.
			amount = cast(f.sql.asWeight(number, of), "bigint")
		}
		return "CASE WHEN " + f.isValid(number) + " THEN " + amount + " END"
	}
	switch number, _ := f.sql.asNumber(f.value, f.stored); {
	case !f.lumped:
		return exact(cast("NULL", "bigint"), integerForm)
	case f.lumpsAsNumber() && number == f.value:
		return exact(number, f.stored.form)
	case f.lumpsAsNumber():
		return exact(number, doubleForm)
	}
	amount := "CASE"
	for _, s := range f.shapes() {
		then := "NULL"
		if len(s.readings) == 1 {
			then = exact(s.readings[0], doubleForm)
		}
		amount += " WHEN " + f.sql.matches("trim("+f.value+")", s.pattern) + " THEN " + then
	}
	return amount + " END"
}

// amountOf is what each row adds to the sums, in a group whose cells have this spelling.
func (f *field) amountOf(spelling rows.Spelling) *big.Rat {
	notation := f.notation
	if spelling.Stored {
		notation.Decimal = '.'
	}
	amount := cell.Amount(f.Kind, cell.Read(f.Kind, spelling.Text, notation))
	shortest, _ := new(big.Rat).SetString(strconv.FormatFloat(amount, 'f', -1, 64))
	rounded, _ := shortest.SetString(shortest.FloatString(counts.WeightDigits))
	return rounded
}

// sumsQuery lists what to add up in each group: rows, people, weight, then the terms of the squares.
func (j *job) sumsQuery() []string {
	sums, times := []string{"count(*)"}, ""
	if j.amountKey(counts.Frequency) >= 0 {
		sums, times = append(sums, "sum(frequency)"), "coalesce(frequency, 1) * "
	}
	if j.amountKey(counts.Weight) >= 0 {
		for _, term := range append([]string{"weight"}, j.squareTerms("weight")...) {
			sums = append(sums, "sum("+times+term+")")
		}
	}
	return sums
}

// amountKey gives the index of the Frequency or Weight key, or -1.
func (j *job) amountKey(kind counts.Kind) int {
	return slices.IndexFunc(j.fields, func(f *field) bool { return f.Kind == kind })
}

// readSums reads the answer to [job.sumsQuery]. spellings has an entry for each key.
func (j *job) readSums(texts []string, spellings []rows.Spelling) (sums tally.Sums, err error) {
	if sums.Rows, err = strconv.ParseInt(texts[0], 10, 64); err != nil || len(texts) == 1 {
		sums.People = sums.Rows
		return sums, err
	}
	var numbers []*big.Rat
	for _, text := range texts {
		number, ok := new(big.Rat).SetString(text)
		if !ok && text != "" {
			return sums, fmt.Errorf("the server sent %q for a sum", text)
		}
		numbers = append(numbers, number)
	}
	// each is the frequency that the server took to be 1.
	people, each, rest := numbers[0], big.NewRat(1, 1), numbers[1:]
	if key := j.amountKey(counts.Frequency); key >= 0 {
		if people, rest = rest[0], rest[1:]; people == nil {
			each = j.fields[key].amountOf(spellings[key])
			people = product(each, numbers[0])
		}
	}
	if sums.People = math.MaxInt64; people.Num().IsInt64() {
		sums.People = people.Num().Int64()
	}
	key := j.amountKey(counts.Weight)
	if key < 0 {
		return sums, nil
	}
	weight, squares := rest[0], new(big.Rat)
	if weight == nil {
		one := j.fields[key].amountOf(spellings[key])
		weight, squares, each = one, product(one, one), people
	} else {
		for _, term := range rest[1:] {
			squares.Add(squares, term)
		}
	}
	unit := big.NewRat(int64(math.Pow10(counts.WeightDigits)), 1)
	sums.Weight, sums.Squares = product(each, weight, unit).Num(), product(each, squares, unit, unit).Num()
	return sums, nil
}

func product(factors ...*big.Rat) *big.Rat {
	result := big.NewRat(1, 1)
	for _, factor := range factors {
		result.Mul(result, factor)
	}
	return result
}
