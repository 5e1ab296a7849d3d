package formats

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

// maxPositions allows each position along an axis to be rounded in a few different ways.
const maxPositions = 4 * MaxSamples

// samples is a list of samples, one a row, in any order.
type samples struct {
	*textFile
	columns     [3]int // of x, y and the value
	titles      header
	least, most int // cells in a row
}

// each visits the first so many of x, y and the value in every row, in SI units.
func (s samples) each(count int, visit func(line int, sample [3]float64) error) error {
	var shifts [3]int
	for k, column := range s.columns {
		shifts[k], _ = units.Unprefixed(s.titles[column].unit)
	}
	return s.eachRow(s.least, s.most, func(r row) error {
		var sample [3]float64
		if err := r.read(sample[:], s.columns[:count]); err != nil {
			return err
		}
		for k, shift := range shifts {
			sample[k] = units.Shift(sample[k], shift)
		}
		return visit(r.line, sample)
	})
}

// grid returns the grid that the coordinates form, and the number of rows.
func (s samples) grid() (g field.Grid, rows int, err error) {
	names, seen := [2]string{"x", "y"}, [2]map[float64]bool{{}, {}}
	for _, column := range s.columns[:2] {
		if t := s.titles[column]; t.unit != "" && !isLength(t.unit) {
			return g, 0, fmt.Errorf("%s is in %q, and a position must be in m, with or without a prefix: "+
				"convert it, or take the unit out of the header", t.name, t.unit)
		}
	}
	err = s.each(2, func(line int, sample [3]float64) error {
		rows++
		for k, positions := range seen {
			if !(math.Abs(sample[k]) < 1e299) {
				return fmt.Errorf("line %d: %s is %g, and must be a finite position", line, names[k], sample[k])
			}
			if positions[sample[k]] = true; len(positions) > maxPositions {
				return tooManyPositions(names[k])
			}
		}
		return nil
	})
	for k, axis := range []*field.Axis{&g.X, &g.Y} {
		if err == nil {
			*axis, err = fitAxis(names[k], slices.Sorted(maps.Keys(seen[k])))
		}
	}
	return g, rows, err
}

// field arranges the samples on their grid.
func (s samples) field() (*field.Field, error) {
	g, rows, err := s.grid()
	if err != nil {
		return nil, err
	}
	if g.Len() > 2*rows+16 {
		return nil, fmt.Errorf("its %d rows cannot fill the %d × %d grid of their coordinates: every x needs a row for every y", rows, g.X.N, g.Y.N)
	}
	f, err := allocate(g.X.N, g.Y.N)
	if err != nil {
		return nil, err
	}
	f.Grid, f.AxisUnit = g, "m"
	_, f.Unit = units.Unprefixed(s.titles[s.columns[2]].unit)
	filled := make([]bool, g.Len())
	err = s.each(3, func(line int, sample [3]float64) error {
		k := index(g.Y, sample[1])*g.X.N + index(g.X, sample[0])
		if k < 0 || k >= len(filled) {
			return errChanged
		}
		if filled[k] {
			return fmt.Errorf("line %d: two rows give x = %g, y = %g: keep one", line, sample[0], sample[1])
		}
		f.Values[k], filled[k] = sample[2], true
		return nil
	})
	if k := slices.Index(filled, false); err == nil && k >= 0 {
		at := g.At(k%g.X.N, k/g.X.N)
		err = fmt.Errorf("the row for x = %.12g, y = %.12g is missing (%d of %d are)", at.X, at.Y, g.Len()-rows, g.Len())
	}
	return f, err
}

func tooManyPositions(name string) error {
	return fmt.Errorf("%s takes more than %d values, so it is too large or not a grid", name, MaxSamples)
}

func index(a field.Axis, x float64) int { return int(math.Round((x - a.Origin) / a.Step)) }

// fitAxis returns the evenly spaced axis that some sorted positions lie on, up to their rounding.
func fitAxis(name string, positions []float64) (field.Axis, error) {
	first, last := positions[0], positions[len(positions)-1]
	if last-first < 1e-300 {
		return field.Axis{}, fmt.Errorf("%s runs from %g to %g, and a field needs two positions at least", name, first, last)
	}
	// Positions far closer than their neighbours are one position, written with different rounding.
	widest, step := 0.0, math.Inf(1)
	for k := 1; k < len(positions); k++ {
		widest = max(widest, positions[k]-positions[k-1])
	}
	n := 1
	for k := 1; k < len(positions); k++ {
		if gap := positions[k] - positions[k-1]; gap > widest/100 {
			n, step = n+1, min(step, gap)
		}
	}
	if n > MaxSamples {
		return field.Axis{}, tooManyPositions(name)
	}
	for k := 1; k < len(positions); k++ {
		if positions[k]-positions[k-1] > 1.5*step {
			return field.Axis{}, fmt.Errorf("%s is not evenly spaced: rows are missing between %s = %g and %g, or it is not a grid",
				name, name, positions[k-1], positions[k])
		}
	}
	miss := func(a field.Axis) (worst float64) {
		for _, x := range positions {
			worst = max(worst, math.Abs(x-a.At(index(a, x))))
		}
		return worst
	}
	fitted := field.Spanning(first, last, n)
	if miss(fitted) > fitted.Step/20 {
		return field.Axis{}, fmt.Errorf("%s is not evenly spaced: resample it on a regular grid", name)
	}
	// Prefer a step that is a short decimal, or one over a whole number, if it fits as well.
	for digits := range 16 {
		short, _ := strconv.ParseFloat(strconv.FormatFloat(fitted.Step, 'e', digits, 64), 64)
		for _, step := range []float64{short, 1 / math.Round(1/fitted.Step)} {
			if a := (field.Axis{Origin: first, Step: step, N: n}); index(a, last) == n-1 && miss(a) <= miss(fitted) {
				return a, nil
			}
		}
	}
	return fitted, nil
}
