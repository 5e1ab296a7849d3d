package formats

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"fieldlab/sim/field"
)

// This file arranges the samples of a list on their grid. One pass finds the grid, and a second fills it.

// maxPositions allows each position along an axis to be rounded in a few different ways.
const maxPositions = 4 * MaxSamples

// axisName returns what the field's x (0) or y (1) is called in the file.
func (l *list) axisName(k int) string {
	return fmt.Sprintf("%.40s", cmp.Or(l.titles[l.plane[k]].name, axisLetters[k]))
}

// eachPoint visits every row, with its position in metres.
func (l *list) eachPoint(visit func(r *row, at [2]float64) error) error {
	var at [2]float64
	var spelled [2][]byte // as a rule, one of the two is the same as in the row before
	return l.eachRow(func(r *row) error {
		if r.filled == 0 {
			return nil
		}
		if err := l.checkWidth(r, l.least, len(l.titles)); err != nil {
			return err
		}
		for k, column := range l.plane {
			if len(spelled[k]) > 0 && bytes.Equal(spelled[k], r.cells[column]) {
				continue
			}
			spelled[k] = append(spelled[k][:0], r.cells[column]...)
			v, err := r.number(column)
			if err != nil {
				return err
			}
			at[k] = l.scales[k].apply(v)
			if !isPosition(at[k]) {
				return fmt.Errorf("line %d: %s is %g, and must be a finite position", r.line, l.axisName(k), v)
			}
		}
		return visit(r, at)
	})
}

// findGrid finds the grid that the positions form, and counts the rows.
func (l *list) findGrid() error {
	seen := [2]map[float64]bool{{}, {}}
	previous := [2]float64{math.NaN(), math.NaN()}
	rows := 0
	err := l.eachPoint(func(_ *row, at [2]float64) error {
		rows++
		for k, positions := range seen {
			if at[k] != previous[k] {
				positions[at[k]] = true
			}
			if len(positions) > maxPositions {
				return tooManyPositions(l.axisName(k))
			}
		}
		previous = at
		return nil
	})
	if err != nil {
		return err
	}
	xs, ys := slices.Sorted(maps.Keys(seen[0])), slices.Sorted(maps.Keys(seen[1]))
	l.count = rows
	l.grid, err = l.fitGrid(xs, ys)
	return err
}

func (l *list) fitGrid(xs, ys []float64) (field.Grid, error) {
	if min(len(xs), len(ys)) < 2 {
		return field.Grid{}, errLine
	}
	x, errX := fitAxis(l.axisName(0), xs)
	y, errY := fitAxis(l.axisName(1), ys)
	g := field.Grid{X: x, Y: y}
	err := cmp.Or(errX, errY)
	if err == nil && g.Len() <= 2*l.count {
		return g, nil
	}
	if err != nil && len(xs)*len(ys) <= 2*l.count {
		return g, err
	}
	const scattered = "its %d points do not fill a grid of their %d values of %s and %d of %s: " +
		"they are scattered or lie along a curve, and must be resampled on a regular grid"
	return g, fmt.Errorf(scattered, l.count, len(xs), l.axisName(0), len(ys), l.axisName(1))
}

func (l *list) read(c Column) (*result, error) {
	column := c.Number - 1
	l.least = max(l.least, c.Number)
	if l.count == 0 {
		if err := l.findGrid(); err != nil {
			return nil, err
		}
	}
	f, err := allocate(l.grid)
	if err != nil {
		return nil, err
	}
	l.titles[column].unit = cmp.Or(l.titles[column].unit, l.remarked(valueRemark))
	toSI, unit, warnings := valueScale(l.titles[column])
	f.Unit = unit
	f.AxisUnit = "m"
	if err := l.fill(f, column, toSI); err != nil {
		return nil, err
	}
	warnings = append(warnings, l.unusedUnits(l.titles)...)
	if l.stated > 0 && l.stated != l.count {
		const warning = "its header states %d samples, and it has %d: it may have been cut short"
		warnings = append(warnings, fmt.Sprintf(warning, l.stated, l.count))
	}
	return &result{field: f, details: l.details(column), warnings: warnings}, nil
}

// fill puts each row's value in its place, which must be given once.
func (l *list) fill(f *field.Field, column int, toSI scale) error {
	done := make([]bool, f.Len())
	err := l.eachPoint(func(r *row, at [2]float64) error {
		k := index(f.Y, at[1])*f.X.N + index(f.X, at[0])
		if k < 0 || k >= len(done) {
			return errChanged
		}
		if done[k] {
			return l.repeated(r, at)
		}
		v, err := l.value(r, column)
		f.Values[k] = toSI.apply(v)
		done[k] = true
		return err
	})
	if err != nil {
		return err
	}
	missing := slices.Index(done, false)
	if missing < 0 {
		return nil
	}
	at := f.At(missing%f.X.N, missing/f.X.N)
	point := l.pointName([2]float64{at.X, at.Y})
	return fmt.Errorf("the row for %s is missing (%d of %d are)", point, f.Len()-l.count, f.Len())
}

func (l *list) value(r *row, column int) (float64, error) {
	if l.mask != nil && *l.mask < len(r.cells) {
		valid, err := r.number(*l.mask)
		if err != nil || valid == 0 {
			return math.NaN(), err
		}
	}
	return r.number(column)
}

func (l *list) pointName(at [2]float64) string {
	return fmt.Sprintf("%s = %.12g, %s = %.12g", l.axisName(0), at[0], l.axisName(1), at[1])
}

func (l *list) repeated(r *row, at [2]float64) error {
	remedy := "keep one"
	if len(l.titles) > 3 {
		remedy = "keep one, or export a single plane at a single time"
	}
	return fmt.Errorf("line %d: two rows give %s: %s", r.line, l.pointName(at), remedy)
}

// details accounts for every column.
func (l *list) details(value int) []string {
	details := []string{
		"with x from " + l.columnName(l.plane[0]),
		"y from " + l.columnName(l.plane[1]) + " and the values from " + l.columnName(value),
	}
	var others []Column
	for k, t := range l.titles {
		isUsed := k == value || slices.Contains(l.plane[:], k) || l.mask != nil && k == *l.mask
		if !isUsed && k >= l.margin {
			others = append(others, columnOf(k, t))
		}
	}
	if l.mask != nil {
		details = append(details, "masked by "+l.columnName(*l.mask))
	}
	if others != nil {
		details = append(details, "leaving out "+listed(others))
	}
	if l.heading != "" {
		details = append(details, l.heading)
	}
	return details
}

// columnName names a column, as "column 3 (V, kV)".
func (l *list) columnName(column int) string {
	t := l.titles[column]
	text := t.text
	if t.unit != "" && !strings.Contains(t.text, "@") {
		text = strings.TrimPrefix(t.name+", "+t.unit, ", ")
	}
	return "column " + Column{Number: column + 1, Title: text}.String()
}
