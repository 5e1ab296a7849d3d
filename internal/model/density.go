package model

import (
	"fmt"
	"math"

	"fieldlab/internal/formats"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// FileDensity returns the sum of a scene's density files on its grid, in C/m³.
func FileDensity(s scene.Scene, w *Warnings) (*field.Field, error) {
	total := field.New(s.Domain.Grid())
	for _, d := range scene.All[*scene.DensityFile](s) {
		f, err := formats.ReadField(s.Path(d.File))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.Name(d), err)
		}
		if bad := field.RangeOf(f.Values).NonFinite; bad > 0 {
			return nil, fmt.Errorf("%s: %s holds %d values that are not finite numbers: replace them", s.Name(d), d.File, bad)
		}
		place := func(a, grid field.Axis, first, last float64) field.Axis {
			if first != 0 || last != 0 {
				return field.Spanning(first, last, a.N)
			} else if f.AxisUnit == "" {
				return field.Spanning(grid.Origin, grid.At(grid.N-1), a.N)
			}
			return a
		}
		f.X = place(f.X, total.X, d.Extent.Min.X, d.Extent.Max.X)
		f.Y = place(f.Y, total.Y, d.Extent.Min.Y, d.Extent.Max.Y)
		if misses(f.X, total.X) || misses(f.Y, total.Y) {
			w.Add("%s covers no sample of the grid, and adds no charge: check its x and y, or use more cells", s.Name(d))
		}
		AddResampled(total, f)
	}
	return total, nil
}

// misses reports whether an axis spans none of the samples of another.
func misses(a, samples field.Axis) bool {
	for i := range samples.N {
		if _, _, _, ok := a.Locate(samples.At(i)); ok {
			return false
		}
	}
	return true
}

// AddResampled adds one field to another, bilinearly, and nothing where it does not reach.
func AddResampled(to, from *field.Field) {
	parallel.For(to.Y.N, func(j int) {
		row := to.Row(j)
		for i := range row {
			if v := from.Value(to.At(i, j)); !math.IsNaN(v) {
				row[i] += v
			}
		}
	})
}
