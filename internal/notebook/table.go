package notebook

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/spelling"
)

// Table is rows of numbers in named columns. It is a value, which its methods never change.
type Table struct {
	Columns []Column
	Rows    []Row
	// Offered lists columns that could be asked for. They only serve to correct a misspelling.
	Offered []Column `toml:"-"`
}

// Row holds numbers by the names of their columns. It need not have them all.
type Row struct {
	Values map[string]float64
	Errors map[string]float64 `toml:",omitempty"`
}

func (r Row) value(column string) float64 {
	if v, ok := r.Values[column]; ok {
		return v
	}
	return math.NaN()
}

// covers reports whether a row has every number of another, but for rounding.
func (r Row) covers(other Row) bool {
	for column, v := range other.Values {
		own, ok := r.Values[column]
		same := own == v || math.Abs(own-v) <= 1e-7*math.Abs(v) && isFinite(v) || math.IsNaN(own) && math.IsNaN(v)
		if !ok || !same {
			return false
		}
	}
	return true
}

// With returns the table with one more row. It refuses a number that is of another kind than those above it.
func (t Table) With(cells []Cell) (Table, error) {
	known := make(map[string]Column, len(t.Columns))
	for _, c := range t.Columns {
		known[c.Name] = c
	}
	next := t
	next.Columns = slices.Clip(t.Columns)
	row := Row{Values: make(map[string]float64, len(cells)), Errors: map[string]float64{}}
	for _, cell := range cells {
		column, ok := known[cell.Name]
		if !ok {
			next.Columns = append(next.Columns, cell.Column)
		} else if err := column.checkLike(cell.Column); err != nil {
			return t, err
		}
		row.Values[cell.Name] = cell.Value
		if cell.Error != nil {
			row.Errors[cell.Name] = *cell.Error
		}
	}
	next.Rows = append(slices.Clip(t.Rows), row)
	return next, nil
}

func (c Column) checkLike(other Column) error {
	switch {
	case c.Field != other.Field:
		const format = "the table holds readings of the %s, and the %s is on show: show that again, or clear the table"
		return fmt.Errorf(format, c.Field, other.Field)
	case c.Unit != other.Unit:
		return fmt.Errorf("the table holds %s, and this is %s: clear the table first", c.Heading(), other.Heading())
	}
	return nil
}

// WithoutRepeat returns the table with its last row in place of an earlier one that says no more, if there is one.
func (t Table) WithoutRepeat() Table {
	last := len(t.Rows) - 1
	repeated := slices.IndexFunc(t.Rows[:last], t.Rows[last].covers)
	if repeated < 0 {
		return t
	}
	newest := t.Rows[last]
	t.Rows = slices.Clone(t.Rows[:last])
	t.Rows[repeated] = newest
	return t
}

// Joined returns the table with the rows of another after its own.
func (t Table) Joined(other Table) (Table, error) {
	blanks := make([]Cell, len(other.Columns))
	for k, c := range other.Columns {
		blanks[k].Column = c
	}
	joined, err := t.With(blanks)
	if err != nil {
		return t, err
	}
	joined.Rows = slices.Concat(t.Rows, other.Rows)
	return joined, nil
}

// Without returns the table without a row. The columns go with the last one.
func (t Table) Without(row int) Table {
	if len(t.Rows) == 1 {
		return Table{}
	}
	t.Rows = slices.Delete(slices.Clone(t.Rows), row, row+1)
	return t
}

// find looks for a column by its name, then by its other name, and then in any spelling.
func (t Table) find(name string) (Column, bool) {
	loose := name
	if object, reading, ok := strings.Cut(name, "."); ok && !strings.ContainsAny(object, "+-*/^()") {
		loose = asWord(object) + "." + reading
	}
	for _, matches := range []func(Column) bool{
		func(c Column) bool { return c.Name == name },
		func(c Column) bool { return c.Source == Measured && strings.EqualFold(c.Name, loose) },
		func(c Column) bool { return c.Alias != "" && strings.EqualFold(c.Alias, loose) },
	} {
		k := slices.IndexFunc(t.Columns, matches)
		if k >= 0 {
			return t.Columns[k], true
		}
	}
	return Column{}, false
}

func (t Table) unknownColumn(name string) error {
	const mostListed = 40
	var names []string
	for _, c := range slices.Concat(t.Columns, t.Offered) {
		if c.Name != name && !slices.Contains(names, c.Name) && len(names) < 2000 {
			names = append(names, c.Name)
		}
	}
	hint := spelling.Hint(name, names)
	if ofCapacitance.MatchString(name) {
		hint = ", which needs exactly two electrodes"
	}
	if len(names) > mostListed {
		names = append(names[:mostListed], "…")
	}
	return &UnknownColumnError{Name: name, hint: hint, known: names}
}

// UnknownColumnError is the error for a name that a table does not have.
type UnknownColumnError struct {
	Name  string
	hint  string
	known []string
}

// Brief returns the message without the list of columns.
func (u *UnknownColumnError) Brief() string {
	return fmt.Sprintf("there is no column %q%s", u.Name, u.hint)
}

func (u *UnknownColumnError) Error() string {
	return u.Brief() + ": use one of " + strings.Join(u.known, ", ")
}

// distinct returns how many different values a column has.
func (t Table) distinct(column string) int {
	seen := map[float64]bool{}
	for _, r := range t.Rows {
		if isFinite(r.value(column)) {
			seen[r.value(column)] = true
		}
	}
	return len(seen)
}

// changing returns the columns from a source whose values are not all the same, those with the most values first.
func (t Table) changing(source Source) []Column {
	counts := map[string]int{}
	var columns []Column
	for _, c := range t.Columns {
		if c.Source != source {
			continue
		}
		counts[c.Name] = t.distinct(c.Name)
		if counts[c.Name] > 1 {
			columns = append(columns, c)
		}
	}
	slices.SortStableFunc(columns, func(a, b Column) int { return counts[b.Name] - counts[a.Name] })
	return columns
}

// Changing returns so many of some quantities, and those of the rest that are readings which change.
func (t Table) Changing(quantities []Quantity, kept int) []Quantity {
	isDull := func(q Quantity) bool { return q.Source != Measured || len(t.Rows) > 1 && t.distinct(q.Name) < 2 }
	return slices.Concat(quantities[:kept], slices.DeleteFunc(slices.Clone(quantities[kept:]), isDull))
}

func isFinite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }
