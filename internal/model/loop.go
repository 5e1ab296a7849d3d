package model

import (
	"math"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// RelativePermittivity returns a function that gives the relative permittivity anywhere in a scene.
func RelativePermittivity(s scene.Scene) func(field.Point) float64 {
	dielectrics := scene.All[*scene.Dielectric](s)
	contains := make([]func(field.Point) bool, len(dielectrics))
	for k, d := range dielectrics {
		contains[k] = d.Figure().Contains
	}
	return func(p field.Point) float64 {
		for k := len(dielectrics) - 1; k >= 0; k-- {
			if contains[k](p) {
				return dielectrics[k].Relative
			}
		}
		return 1
	}
}

// Enclosed integrates a density over the part of a loop that lies on its grid.
func Enclosed(density *field.Field, loop *scene.Loop) (total float64) {
	const linesPerRow = 4
	f, x, y := loop.Figure(), density.X, density.Y
	for line := range linesPerRow * y.Cells() {
		height := (float64(line) + 0.5) / linesPerRow
		row := density.Row(int(math.Round(height)) % y.N)
		for _, c := range f.Chords(y.Origin+height*y.Step, 0) {
			lo, hi := max((c.Lo-x.Origin)/x.Step, 0), min((c.Hi-x.Origin)/x.Step, float64(x.Cells()))
			for i := math.Round(lo); lo < hi && i <= math.Round(hi); i++ {
				total += row[int(i)%x.N] * (min(hi, i+0.5) - max(lo, i-0.5))
			}
		}
	}
	return total * x.Step * y.Step / linesPerRow
}
