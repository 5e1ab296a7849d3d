package model

import (
	"math"

	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// Placed returns a file's field with its first and last samples at an extent. Along an axis where that is [0, 0],
// the field keeps its own positions or, if it has none, spans a grid.
func Placed(f *field.Field, extent field.Box, g field.Grid) *field.Field {
	place := func(own, grid field.Axis, first, last float64) field.Axis {
		switch {
		case first != 0 || last != 0:
			return field.Spanning(first, last, own.N)
		case f.AxisUnit == "":
			return field.Spanning(grid.Origin, grid.At(grid.N-1), own.N)
		}
		return own
	}
	placed := *f
	placed.X = place(f.X, g.X, extent.Min.X, extent.Max.X)
	placed.Y = place(f.Y, g.Y, extent.Min.Y, extent.Max.Y)
	return &placed
}

// Covers reports whether a grid spans any sample of another.
func Covers(g, samples field.Grid) bool { return spansAny(g.X, samples.X) && spansAny(g.Y, samples.Y) }

func spansAny(a, samples field.Axis) bool {
	for i := range samples.N {
		if _, _, _, ok := a.Locate(samples.At(i)); ok {
			return true
		}
	}
	return false
}

// AddResampled adds one field to another, bilinearly, and nothing where it does not reach.
func AddResampled(to, from *field.Field) {
	parallel.For(to.Y.N, func(j int) {
		row := to.Row(j)
		for i := range row {
			v := from.Value(to.At(i, j))
			if !math.IsNaN(v) {
				row[i] += v
			}
		}
	})
}
