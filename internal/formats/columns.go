package formats

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"fieldlab/sim/field"
)

// distinct returns, in order, the different values in one of three columns. It stops soon after a grid's limit.
func distinct(values []float64, column int) []float64 {
	seen := map[float64]bool{}
	for k := column; k < len(values) && len(seen) <= 4*MaxSamples; k += 3 {
		seen[values[k]] = true
	}
	return slices.Sorted(maps.Keys(seen))
}

// looksLikeCoordinates tells three columns from a matrix that is three wide: such a matrix is short,
// and the first two values of its rows do not repeat as those of a grid would, give or take a few rows.
func looksLikeCoordinates(values []float64) bool {
	const tallestMatrix = 32
	rows, nx, ny := len(values)/3, len(distinct(values, 0)), len(distinct(values, 1))
	return rows > tallestMatrix || rows > 3 && min(nx, ny) > 1 && 5*nx*ny >= 4*rows && 2*nx*ny <= 3*rows
}

// gridded arranges rows of three columns, in any order, on the grid that their coordinates form.
func gridded(values []float64, x, y int) (*field.Field, error) {
	var g field.Grid
	var err error
	if g.X, err = fitAxis("x", distinct(values, x)); err != nil {
		return nil, err
	}
	if g.Y, err = fitAxis("y", distinct(values, y)); err != nil {
		return nil, err
	}
	rows := len(values) / 3
	if g.Len() > 2*rows+16 {
		return nil, fmt.Errorf("its %d rows cannot fill the %d × %d grid of their coordinates: every x needs a row for every y", rows, g.X.N, g.Y.N)
	}
	f, filled := field.New(g), make([]bool, g.Len())
	for row := range slices.Chunk(values, 3) {
		k := index(g.Y, row[y])*g.X.N + index(g.X, row[x])
		if filled[k] {
			return nil, fmt.Errorf("two rows give x = %g, y = %g: keep one", row[x], row[y])
		}
		f.Values[k], filled[k] = row[3-x-y], true
	}
	if k := slices.Index(filled, false); k >= 0 {
		at := g.At(k%g.X.N, k/g.X.N)
		return nil, fmt.Errorf("the row for x = %.12g, y = %.12g is missing (%d of %d are)", at.X, at.Y, g.Len()-rows, g.Len())
	}
	return f, nil
}

func index(a field.Axis, x float64) int { return int(math.Round((x - a.Origin) / a.Step)) }

// fitAxis returns the evenly spaced axis that some sorted positions lie on, up to their rounding.
func fitAxis(name string, positions []float64) (field.Axis, error) {
	first, last := positions[0], positions[len(positions)-1]
	if span := last - first; !(span > 1e-300 && span < 1e300) {
		return field.Axis{}, fmt.Errorf("%s runs from %g to %g, and a field needs two finite positions at least", name, first, last)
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
	if n > MaxSamples || len(positions) > 4*MaxSamples {
		return field.Axis{}, fmt.Errorf("%s takes more than %d values, so it is too large or not a grid", name, MaxSamples)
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
