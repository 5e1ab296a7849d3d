package formats

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// MaxCurvePoints is the most rows that a curve's file may have.
const MaxCurvePoints = 1_000_000

// Curve is values along a line, in SI units and in the file's order.
type Curve struct {
	Along    string // "x" or "y" if the places are that coordinate, "angle" in degrees, or else "s", a distance
	Places   []float64
	Values   []float64
	Unit     string // of the values, if the file gives one
	Warnings []string
}

// ReadCurve reads text with a column of places and a column of values. Of more columns, it takes the first and the one
// that is titled "value".
func ReadCurve(path string) (Curve, error) {
	if !IsText(path) {
		return Curve{}, fmt.Errorf("%s: a curve must be text, such as a .csv file", path)
	}
	file, size, err := openField(path)
	if err != nil {
		return Curve{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	c, err := readCurve(file, size)
	if err != nil {
		return Curve{}, fmt.Errorf("%s: %w", path, err)
	}
	for k, warning := range c.Warnings {
		c.Warnings[k] = path + ": " + warning
	}
	return c, nil
}

func readCurve(source io.ReadSeeker, size int64) (Curve, error) {
	t, err := openText(source, size)
	if err != nil {
		return Curve{}, err
	}
	markWarnings, err := t.marks.check()
	if err != nil {
		return Curve{}, err
	}
	heads, err := t.curveTitles()
	if err != nil {
		return Curve{}, err
	}
	place, value, err := t.curveColumns(heads)
	if err != nil {
		return Curve{}, err
	}
	along, convert, err := heads.places(place)
	if err != nil {
		return Curve{}, err
	}
	toSI, unit, unitWarnings := valueScale(heads[value])
	c := Curve{Along: along, Unit: unit, Warnings: slices.Concat(markWarnings, unitWarnings, t.unusedUnits(heads))}
	err = t.eachPair(place, value, func(at, v float64) {
		c.Places = append(c.Places, convert(at))
		c.Values = append(c.Values, toSI.apply(v))
	})
	return c, err
}

// curveTitles returns a title for each column, with any unit that stands in a row below it.
func (t *table) curveTitles() (titles, error) {
	heads := make(titles, t.width)
	copy(heads, t.titles)
	if len(t.preamble) == 0 {
		return heads, nil
	}
	last := t.preamble[len(t.preamble)-1]
	cells := splitText(brackets.Replace(last.words()), t.separator)
	if len(cells) != t.width || t.breadth() < 2 {
		return heads, nil
	}
	place := cells[t.margin]
	_, valueIsNumber := parseNumber([]byte(cells[t.margin+1]))
	if !last.isComment() && valueIsNumber && numeral.MatchString(place) && numeral.MatchString(cells[t.margin+1]) {
		return nil, fmt.Errorf("line %d: %.40q is not a number", last.number, place)
	}
	if len(t.preamble) < 2 || !isUnitOfPlace(place) {
		return heads, nil
	}
	above := t.fittingTitles(t.preamble[len(t.preamble)-2])
	if len(above) > 0 {
		copy(heads, above[0])
	}
	for k, unit := range cells {
		heads[k].unit = strings.Trim(unit, "-")
	}
	return heads, nil
}

var (
	radians = []string{"rad", "radians"}
	degrees = []string{"°", "deg", "degrees"}
)

func isUnitOfPlace(unit string) bool {
	return isLength(unit) || slices.Contains(slices.Concat(radians, degrees), strings.ToLower(unit))
}

// areSwapped reports whether the titles of two columns say that the values come before the places.
func areSwapped(first, second title) bool {
	if first.unit != "" && !isUnitOfPlace(first.unit) {
		return isUnitOfPlace(second.unit)
	}
	namesPlace := func(t title) bool {
		return slices.Contains([]string{"x", "y", "s", "r", "distance", "angle"}, strings.ToLower(t.name))
	}
	return strings.EqualFold(second.name, "x") && !namesPlace(first)
}

// places returns what a column's places lie along, and what turns them into metres or degrees.
func (h titles) places(column int) (along string, convert func(float64) float64, err error) {
	unit := strings.ToLower(h[column].unit)
	isAngle := slices.Contains([]string{"angle", "theta", "θ"}, strings.ToLower(h[column].name))
	switch {
	case slices.Contains(radians, unit):
		return "angle", func(v float64) float64 { return v * 180 / math.Pi }, nil
	case slices.Contains(degrees, unit) || isAngle && unit == "":
		return "angle", func(v float64) float64 { return v }, nil
	}
	along = "s"
	for _, axis := range []string{"x", "y"} {
		if h.axis(axis) == column {
			along = axis
		}
	}
	toMetres, err := positionScale(h[column])
	return along, toMetres.apply, err
}

// curveColumns returns the column of the places, and that of the values.
func (t *table) curveColumns(heads titles) (place, value int, err error) {
	if t.breadth() == 2 && areSwapped(heads[t.margin], heads[t.margin+1]) {
		return t.margin + 1, t.margin, nil
	}
	if t.breadth() == 2 {
		return t.margin, t.margin + 1, nil
	}
	value = slices.IndexFunc(heads, func(h title) bool { return strings.EqualFold(h.name, "value") })
	if value <= t.margin || value >= t.width {
		const format = `a curve has two columns, the place and the value, and this has %d: ` +
			`keep two, or title one "value"`
		return 0, 0, fmt.Errorf(format, t.breadth())
	}
	return t.margin, value, nil
}

// eachPair visits the numbers in two columns of each row that has a place.
func (t *table) eachPair(place, value int, visit func(at, v float64)) error {
	count := 0
	err := t.eachRow(func(r *row) error {
		if r.filled == 0 {
			return nil
		}
		if err := t.checkWidth(r, value+1, t.width); err != nil {
			return err
		}
		at, placeErr := r.number(place)
		v, valueErr := r.number(value)
		if err := errors.Join(placeErr, valueErr); err != nil || math.IsNaN(at) {
			return err
		}
		count++
		if count > MaxCurvePoints {
			return fmt.Errorf("a curve may have at most %d points", MaxCurvePoints)
		}
		visit(at, v)
		return nil
	})
	if err == nil && count == 0 {
		return errors.New("no row has a place")
	}
	return err
}
