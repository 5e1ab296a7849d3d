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

// LoopElements returns points on the outline of a loop, and for each a vector whose scalar product with E there
// is a share of the enclosed charge. Where the loop leaves the domain, it follows the edge instead.
func LoopElements(s scene.Scene, loop *scene.Loop) (points, weights []field.Point) {
	g, relative := s.Domain.Grid(), RelativePermittivity(s)
	confine := func(a field.Axis, x float64) float64 {
		if a.Periodic {
			return x
		}
		return min(max(x, a.Origin), a.End())
	}
	inside := func(p field.Point) field.Point { return field.Point{X: confine(g.X, p.X), Y: confine(g.Y, p.Y)} }
	add := func(outline []field.Point, sign float64) {
		area := 0.0
		for k, a := range outline {
			a, b := a.Sub(outline[0]), outline[(k+1)%len(outline)].Sub(outline[0])
			area += a.X*b.Y - a.Y*b.X
		}
		sign = math.Copysign(s.Permittivity, sign*area)
		for k, a := range outline {
			edge := outline[(k+1)%len(outline)].Sub(a)
			pieces := int(min(math.Ceil(2*edge.Norm()/g.X.Step), float64(64*(g.X.N+g.Y.N)/len(outline)+1)))
			for piece := range pieces {
				from, to := inside(a.Add(edge.Scale(float64(piece)/float64(pieces)))), inside(a.Add(edge.Scale(float64(piece+1)/float64(pieces))))
				middle, along := from.Add(to).Scale(0.5), to.Sub(from)
				points, weights = append(points, middle), append(weights, field.Point{X: along.Y, Y: -along.X}.Scale(sign*relative(middle)))
			}
		}
	}
	const corners = 1024
	sign := 1.0
	if loop.Outside {
		box := g.Bounds()
		add([]field.Point{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}, 1)
		sign = -1
	}
	for _, outline := range loop.Figure().Outlines(corners) {
		add(outline, sign)
	}
	return points, weights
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
