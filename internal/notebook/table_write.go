package notebook

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/formats"
	"fieldlab/internal/units"
)

// Everything returns some quantities, and after them all other columns.
func (t Table) Everything(first []Quantity) []Quantity {
	all := slices.Clone(first)
	for _, c := range t.Columns {
		all = append(all, Quantity{Column: c})
	}
	return Distinct(all)
}

// Distinct returns some quantities with none twice.
func Distinct(quantities []Quantity) []Quantity {
	var once []Quantity
	seen := map[string]bool{}
	for _, q := range quantities {
		if !seen[q.Name] {
			once = append(once, q)
		}
		seen[q.Name] = true
	}
	return once
}

// Text returns the quantity in a row with its unit, and with its error if that is known.
func (q Quantity) Text(r Row, digits int) string {
	value := q.Of(r)
	switch {
	case math.IsNaN(value):
		return "none"
	case math.IsInf(value, 0):
		return "infinite"
	case r.Errors[q.Name] > 0:
		return units.FormatWithError(value, r.Errors[q.Name], q.Unit, digits)
	}
	return units.Format(value, q.Unit, digits)
}

// Numbers returns some quantities as a plain table. One that has errors is followed by those, as NAME_error.
func (t Table) Numbers(quantities []Quantity) formats.Table {
	return t.numbers(quantities, func(c Column) string { return strings.Join(strings.Fields(c.Name), "") })
}

func (t Table) numbers(quantities []Quantity, heading func(Column) string) formats.Table {
	var out formats.Table
	add := func(c Column, of func(Row) float64) {
		values := make([]float64, len(t.Rows))
		for k, r := range t.Rows {
			values[k] = of(r)
		}
		out.Names = append(out.Names, formats.CellText(heading(c)))
		out.Columns = append(out.Columns, values)
	}
	for _, q := range quantities {
		add(q.Column, q.Of)
		if t.hasErrors(q) {
			add(Column{Name: q.Name + "_error", Unit: q.Unit}, func(r Row) float64 { return r.Errors[q.Name] })
		}
	}
	return out
}

func (t Table) hasErrors(q Quantity) bool {
	return slices.ContainsFunc(t.Rows, func(r Row) bool {
		_, known := r.Errors[q.Name]
		return known
	})
}

// WriteSheet writes some quantities for a spreadsheet: with units in the headings, and no value as an empty cell.
func (t Table) WriteSheet(w io.Writer, quantities []Quantity, separator rune) error {
	numbers := t.numbers(quantities, Column.Heading)
	records := [][]string{numbers.Names}
	for k := range t.Rows {
		record := make([]string, len(numbers.Columns))
		for n, column := range numbers.Columns {
			if isFinite(column[k]) {
				record[n] = strconv.FormatFloat(column[k], 'g', -1, 64)
			}
		}
		records = append(records, record)
	}
	out := csv.NewWriter(w)
	out.Comma = separator
	return out.WriteAll(records)
}
