package electrostatics

import (
	"math"

	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/sampled"
	"fieldlab/sim/scene"
)

// solverNoise is what an iteration to [Tolerance] may leave in a reading, relative to the largest of its kind.
const solverNoise = 30 * Tolerance

// noise returns the sizes below which readings cannot be told from 0.
func (e *electrostatics) noise(potential sampled.Field, conductors []frame.ConductorReading) frame.Noise {
	rounding := e.device.Precision.Epsilon()
	share := max(2*rounding, 1e-13)
	if e.network != nil {
		share = max(share, solverNoise)
	}
	volts := potential.Range().Peak()
	depth := model.Depth(e.scene)(e.grid.X.End() / 2)
	charge := max(e.charges.Magnitude+e.files.magnitude+e.shapes.magnitude, e.scene.Permittivity*volts*depth)
	for _, c := range conductors {
		charge = max(charge, math.Abs(c.Charge))
	}
	cells := float64(max(e.grid.X.Cells(), e.grid.Y.Cells()))
	width := cells * e.grid.X.Step
	// What an iteration leaves is smooth, while rounding changes from one sample to the next.
	strength := volts * max(10*share/width, rounding/e.grid.X.Step)
	var forces []float64
	for _, c := range scene.All[*scene.Charge](e.scene) {
		forces = append(forces, strength*math.Abs(c.Q))
	}
	return frame.Noise{
		Potential: share * volts,
		Field:     strength,
		Charge:    share * charge,
		Flux:      max(share, e.interpolationNoise()) * charge,
		Force:     strength * charge,
		Forces:    forces,
		Energy:    share * charge * volts,
	}
}

// interpolationNoise returns the share of E that may be missed where it is read between samples, as along a loop.
func (e *electrostatics) interpolationNoise() float64 {
	cells := float64(max(e.grid.X.Cells(), e.grid.Y.Cells()))
	return min(4/(cells*cells), 1e-4)
}

// rounding bounds what rounding does to a quantity. On a network, E is a difference between rounded potentials.
func rounding(s scene.Scene, quantity string, _ int, peak float64) solver.Rounding {
	r := solver.Rounding{Size: peak}
	isField := quantity == scene.FieldX || quantity == scene.FieldY || quantity == scene.Strength
	if !isField || toleranceOf(s) == 0 {
		return r
	}
	reach := max(s.Domain.Min.Norm(), s.Domain.Max.Norm())
	volts := peak*s.Domain.Size().Norm() + s.AppliedField.Norm()*reach
	for _, c := range scene.All[*scene.Conductor](s) {
		volts = max(volts, model.PeakPotential(s, c))
	}
	r.Scatter = 4 * volts / s.Domain.Spacing()
	return r
}
