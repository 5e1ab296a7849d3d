package solver

import (
	"fieldlab/internal/backend"
	"fieldlab/internal/physics"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
)

// Device is the back end that a solver computes on, with its precision.
type Device struct {
	backend.Device
	Precision field.Precision
}

// ArrayBytes returns the size of one array of a grid.
func (d Device) ArrayBytes(g field.Grid) int { return g.Len() * d.Precision.Bytes() }

// Describe returns an array as the quantity of a physics that fills it.
func (d Device) Describe(p *physics.Physics, name string, g field.Grid, a backend.Array) sampled.Field {
	quantity, _ := p.Quantity(name)
	header := field.Field{Grid: g, Name: name, Unit: quantity.Unit, AxisUnit: "m", Precision: d.Precision}
	return sampled.New(header, a)
}
