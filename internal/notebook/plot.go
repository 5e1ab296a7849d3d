package notebook

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"fieldlab/internal/render"
	"fieldlab/sim/scene"
)

// Plot is some quantities of a table against another. The formula and the fit are for the first of them.
type Plot struct {
	Title      string
	Wording    render.Wording // as for a cut, whose distance is the x axis
	Table      Table
	X          Quantity
	Y          []Quantity
	Formula    *Quantity // or nil
	Fit        string
	LogX, LogY bool
}

// Plot returns the one that an experiment asks for. Where that names no column, the most telling one is taken.
func (t Table) Plot(e scene.Experiment) (Plot, error) {
	if len(t.Rows) == 0 {
		return Plot{}, errors.New("the table is empty")
	}
	p := Plot{Table: t, Fit: e.Fit, LogX: strings.Contains(e.Log, "x"), LogY: strings.Contains(e.Log, "y")}
	var err error
	p.X, err = t.Quantity(cmp.Or(e.X, t.usualX(e)))
	if err != nil {
		return Plot{}, err
	}
	read := e.Read
	if len(read) == 0 {
		read = []string{t.usualY()}
	}
	p.Y, err = t.Quantities(read)
	if err != nil || e.Formula == "" {
		return p, err
	}
	expected, err := t.Quantity(e.Formula)
	p.Formula = &expected
	return p, err
}

// usualX returns what has been changed: by the user if possible.
func (t Table) usualX(e scene.Experiment) string {
	changing := slices.Concat(t.changing(Free), t.changing(Placed))
	if len(changing) > 0 {
		return changing[0].Name
	}
	for _, text := range e.Vary {
		name, _, _ := strings.Cut(text, "=")
		if column, ok := t.find(strings.TrimSpace(name)); ok {
			return column.Name
		}
	}
	isGiven := func(c Column) bool { return c.Source != Measured }
	return t.Columns[max(0, slices.IndexFunc(t.Columns, isGiven))].Name
}

// usualY returns the capacitance, or else a reading that has changed, of an object if possible.
func (t Table) usualY() string {
	if column, ok := t.find("capacitance"); ok {
		return column.Name
	}
	candidates := slices.Concat(t.changing(Measured), t.Columns)
	ofObject := func(c Column) bool { return c.Source == Measured && strings.Contains(c.Name, ".") }
	ofProbe := func(c Column) bool { return ofObject(c) && strings.HasPrefix(cmp.Or(c.Alias, c.Name), "probe") }
	isReading := func(c Column) bool { return c.Source == Measured }
	for _, suits := range []func(Column) bool{ofProbe, ofObject, isReading} {
		k := slices.IndexFunc(candidates, suits)
		if k >= 0 {
			return candidates[k].Name
		}
	}
	return candidates[0].Name
}

// Shown returns the quantities that tell the plot's rows apart, and then those that it plots.
func (p Plot) Shown() []Quantity {
	all := []Quantity{p.X}
	for _, c := range p.Table.changing(Free) {
		all = append(all, Quantity{Column: c})
	}
	return Distinct(append(all, p.Y...))
}

// Deviation returns how far the points lie from the plot's formula, at the most. That is a share of the formula's value
// at each or, if that comes near to 0, of its peak. It is NaN if there is nothing to compare.
func (p Plot) Deviation() (share float64, ofPeak bool) {
	return deviation(valuesOf(p.Y[0], p.Table.Rows), valuesOf(*p.Formula, p.Table.Rows))
}

// Fits returns the curve through each series of points. One that cannot be fitted is NaN.
func (p Plot) Fits() []Fit {
	var fits []Fit
	for _, g := range p.groups() {
		fit, _ := p.fitOf(g)
		fits = append(fits, fit)
	}
	return fits
}

func (p Plot) fitOf(g group) (Fit, error) {
	return NewFit(p.Fit, valuesOf(p.X, g.rows), valuesOf(p.Y[0], g.rows))
}
