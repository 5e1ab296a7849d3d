package electrostatics

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/poisson"
	"fieldlab/sim/scene"
)

// chargedShapes is the charged shapes of a scene, on its grid.
type chargedShapes struct {
	spreads   []model.Spread
	array     backend.Array // the source: theirs and that of the density files; or nil if there is no shape
	total     float64
	magnitude float64
	// onMetal is the charge, by conductor, that lies in the field but was shared out to the conductor's samples.
	onMetal  []float64
	warnings frame.Warnings
}

func (c *chargedShapes) free() {
	if c.array != nil {
		c.array.Free()
	}
	*c = chargedShapes{}
}

// load spreads the shapes, and adds the source of the density files, which may be nil.
func (c *chargedShapes) load(d solver.Device, s scene.Scene, files backend.Array, circuit *poisson.Circuit) error {
	grid := s.Domain.Grid()
	if c.array == nil {
		if err := memory.Reserve(d, d.ArrayBytes(grid)); err != nil {
			return err
		}
		c.array = d.NewArray(grid.X.N, grid.Y.N)
	}
	if err := memory.ReserveHost(8 * (grid.Len() + model.SpreadSamples(s))); err != nil {
		return err
	}
	*c = chargedShapes{array: c.array, onMetal: make([]float64, circuit.Ground+1)}
	c.spreads, c.warnings = model.NewSpreads(s)
	charges := make([]float64, grid.Len())
	for _, spread := range c.spreads {
		c.total += spread.Charge
		c.magnitude += math.Abs(spread.Charge)
		for _, row := range spread.Rows {
			floats.Add(charges[row.Min.Y*grid.X.N+row.Min.X:][:len(row.X)], row.X)
		}
	}
	for _, inside := range circuit.Insides {
		c.onMetal[inside.Conductor] += floats.Sum(charges[inside.Y*grid.X.N:][inside.Lo:inside.Hi])
	}
	volumes := model.Volumes(s)
	for j, share := range volumes.Y {
		row := charges[j*grid.X.N:][:grid.X.N]
		floats.Div(row, volumes.X)
		floats.Scale(-1/(share*s.Permittivity), row)
	}
	c.array.Write(charges)
	c.array.Subtract(c.array, files, -1) // which turns the sign back
	return nil
}

// integrals returns ∫ρ·f over each shape.
func (c *chargedShapes) integrals(f backend.Array) []float64 {
	if len(c.spreads) == 0 {
		return nil
	}
	var rows [][]backend.Blob
	for _, spread := range c.spreads {
		rows = append(rows, spread.Rows)
	}
	sums := f.Project(slices.Concat(rows...))
	integrals := make([]float64, len(rows))
	for k, own := range rows {
		integrals[k] = floats.Sum(sums[:len(own)])
		sums = sums[len(own):]
	}
	return integrals
}

// energy returns half of the shapes' charge times the potential.
func (c *chargedShapes) energy(potential backend.Array, permittivity float64) float64 {
	energy := floats.Sum(c.integrals(potential)) / 2
	for _, spread := range c.spreads {
		energy += spread.Crease / permittivity
	}
	return energy
}

// spreadShapes follows the charged shapes to a new version of a scene. They depend on the materials too.
func (e *electrostatics) spreadShapes(next, old scene.Scene) error {
	if len(scene.All[*scene.Charged](next)) == 0 {
		e.shapes.free()
		return nil
	}
	causes := func(s scene.Scene) []scene.Object {
		return slices.DeleteFunc(slices.Clone(s.Objects), func(o scene.Object) bool { return o.Kind() == "charge" })
	}
	if sameFiles(next, old) && slices.EqualFunc(causes(next), causes(old), scene.SameObject) {
		return nil
	}
	return e.shapes.load(e.device, next, e.files.array, e.network.circuit)
}
