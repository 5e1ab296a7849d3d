package notebook

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"fieldlab/internal/formula"
)

// A formula knows no names with a dot, such as top.charge. So that dot is handed to it as a letter that looks like one.
const dotLetter = "ꞏ"

var dottedName = regexp.MustCompile(`([\pL_][\pL\d_]*)\.([\pL_])`)

// expression is a formula of columns. The name of one column is the simplest.
type expression struct{ formula *formula.Formula }

func parseExpression(text string) (expression, error) {
	f, err := formula.Parse(dottedName.ReplaceAllString(text, "${1}"+dotLetter+"${2}"))
	if err != nil {
		return expression{}, errors.New(withDots(err.Error()))
	}
	return expression{f}, nil
}

func withDots(text string) string { return strings.ReplaceAll(text, dotLetter, ".") }

func (e expression) names() []string {
	names := e.formula.Names()
	for k, name := range names {
		names[k] = withDots(name)
	}
	return names
}

// Quantity is a column of a table, or a formula of its columns.
type Quantity struct {
	Column
	formula *formula.Formula  // nil for a column
	columns map[string]string // by the formula's names for them
}

// Quantity returns what a text names: a column, in any letter case, or a formula of columns.
func (t Table) Quantity(text string) (Quantity, error) {
	text = strings.TrimSpace(text)
	if column, ok := t.find(text); ok {
		return Quantity{Column: column}, nil
	}
	e, err := parseExpression(text)
	if err != nil {
		return Quantity{}, err
	}
	q := Quantity{Column: Column{Name: text, Label: text}, formula: e.formula, columns: map[string]string{}}
	for _, name := range e.formula.Names() {
		column, ok := t.find(withDots(name))
		if !ok {
			return Quantity{}, t.unknownColumn(withDots(name))
		}
		q.columns[name] = column.Name
	}
	return q, nil
}

// Quantities is [Table.Quantity] for several texts.
func (t Table) Quantities(texts []string) ([]Quantity, error) {
	var all []Quantity
	for _, text := range texts {
		q, err := t.Quantity(text)
		if err != nil {
			return nil, err
		}
		all = append(all, q)
	}
	return all, nil
}

// Of returns the quantity in a row, or NaN if the row has none.
func (q Quantity) Of(r Row) float64 { return q.from(r.value) }

func (q Quantity) from(valueOf func(column string) float64) float64 {
	if q.formula == nil {
		return valueOf(q.Name)
	}
	values := make(map[string]float64, len(q.columns))
	for name, column := range q.columns {
		values[name] = valueOf(column)
	}
	v, err := q.formula.Value(values)
	if err != nil {
		return math.NaN()
	}
	return v
}

// uses reports whether the quantity is a column, or a formula of it.
func (q Quantity) uses(column string) bool {
	for _, name := range q.columns {
		if name == column {
			return true
		}
	}
	return q.Name == column
}

// Heading returns the name with its unit.
func (c Column) Heading() string {
	if c.Unit == "" {
		return c.Name
	}
	return fmt.Sprintf("%s (%s)", c.Name, c.Unit)
}
