package simulation

import (
	"math"

	"fieldlab/internal/particles"
	"fieldlab/sim/scene"
)

// CellUnit returns the fewest square cells along x that fit a domain's grid exactly. So does any multiple of them.
func CellUnit(d scene.Domain) int {
	divisor, rest := d.Cells, d.Grid().Y.Cells()
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	return d.Cells / divisor
}

// Regridded returns a scene with another number of cells, and the steps that take it to the time that so many steps
// take the original to. It shortens the time step a little, to end at that very time. The top of the domain stays
// where the original grid has it, if the cells are a multiple of [CellUnit].
func Regridded(s scene.Scene, cells, steps int) (scene.Scene, int) {
	if cells == s.Domain.Cells {
		return s, steps
	}
	next := s
	next.Domain.Max.Y = s.Domain.Grid().Y.End()
	next.Domain.Cells = cells
	if HasParticles(s) { // whose tick may be another, for the least change of the domain
		return next, int(math.Round(float64(steps) * (particles.Tick(s) / particles.Tick(next))))
	}
	if steps <= 0 || !FieldEvolves(s) {
		return next, steps
	}
	exact := float64(steps) * float64(cells) / float64(s.Domain.Cells)
	// The highest speed of a formula depends a little on the grid that it is sampled on.
	timeStep := methodsOf(s).TimeStep
	needed := float64(steps) * timeStep(s.Expanded()) / timeStep(next.Expanded())
	if math.Abs(needed-exact) > 1e-13*exact {
		exact = needed
	}
	whole := math.Ceil(exact)
	next.Courant *= exact / whole
	return next, int(whole)
}
