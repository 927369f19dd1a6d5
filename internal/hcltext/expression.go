package hcltext

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/fairlint/fairlint/counts"
	"github.com/fairlint/fairlint/policy"
)

// An Expression is HCL. Users' text becomes one only through this package.
type Expression string

// Blank is what the policy's author must fill in.
const Blank Expression = policy.Blank

// String is text in quotes.
func String(text string) Expression {
	return Expression(hclwrite.TokensForValue(cty.StringVal(strings.ToValidUTF8(text, "\ufffd"))).Bytes())
}

// Strings is a list of texts.
func Strings(texts []string) Expression {
	var items []Expression
	for _, text := range texts {
		items = append(items, String(text))
	}
	return List(items...)
}

// Number is a finite number, in its shortest form.
func Number(number float64) Expression {
	if size := math.Abs(number); size >= 1e15 || size < 1e-9 {
		return Expression(strconv.FormatFloat(number, 'g', -1, 64))
	}
	return Expression(strconv.FormatFloat(number, 'f', -1, 64))
}

// List puts the items in brackets.
func List(items ...Expression) Expression { return "[" + Join(items, ", ") + "]" }

// Join writes the items with a separator between them.
func Join(items []Expression, separator string) Expression {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(item)
	}
	return Expression(strings.Join(texts, separator))
}

// Column refers to a column.
func Column(column counts.Column) Expression { return Expression(policy.ColumnSyntax(column)) }

// Compare is the condition that a column stands in that relation to a constant.
func Compare(column counts.Column, operator policy.Operator, constant Expression) Expression {
	return Column(column) + " " + Expression(operator) + " " + constant
}

// OneOf is the condition that a column holds one of the constants.
func OneOf(column counts.Column, constants []Expression) Expression {
	if len(constants) == 1 {
		return Compare(column, policy.Equal, constants[0])
	}
	return "contains(" + List(constants...) + ", " + Column(column) + ")"
}

// Name makes a block's name from any text, unlike those already taken.
func Name(text, fallback string, taken ...string) string {
	const longest = 60
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	letters := []rune(strings.Join(words, "_"))
	base := string(letters[:min(len(letters), longest)])
	if !hclsyntax.ValidIdentifier(base) {
		base = strings.TrimSuffix(fallback+"_"+base, "_")
	}
	if !hclsyntax.ValidIdentifier(base) {
		base = fallback
	}
	name := base
	for i := 2; slices.Contains(taken, name); i++ {
		name = base + "_" + strconv.Itoa(i)
	}
	return name
}
