// Package particles flies test particles through an electrostatic field that has already been solved.
//
// The force is the gradient of one continuous potential, so a true path conserves energy. Each particle takes steps
// of its own, and keeps them, so that going to any time that it has reached costs one more step.
package particles

import (
	"math"

	"fieldlab/sim/field"
)

// Field gives the potential at any point, with E = −∇φ. It may be used from many goroutines.
type Field interface {
	At(p field.Point) (potential float64, e field.Point)
}

// ClosedForm is a [Field] that needs no grid.
type ClosedForm struct {
	Potential func(field.Point) float64
	E         func(field.Point) field.Point
}

// At implements [Field].
func (c ClosedForm) At(p field.Point) (float64, field.Point) { return c.Potential(p), c.E(p) }

// Landscape is what particles fly through.
type Landscape struct {
	Field
	Detail float64 // the size of its smallest feature, which is at most a cell
	Noise  float64 // a field that is too weak to set a particle moving, in V/m
}

// mirrored continues a field across the axis x = 0.
type mirrored struct{ Field }

func (m mirrored) At(p field.Point) (float64, field.Point) {
	potential, e := m.Field.At(field.Point{X: math.Abs(p.X), Y: p.Y})
	switch {
	case p.X < 0:
		e.X = -e.X
	case p.X == 0:
		e.X = 0
	}
	return potential, e
}

// length is [field.Point.Norm] without its care for overflow, which costs more than the rest of a step.
func length(p field.Point) float64 { return math.Sqrt(p.Dot(p)) }
