package model

import (
	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

// Interiors returns spans that set the samples of conductor k to values[k], for as many as there are values.
func (c *Circuit) Interiors(values []float64) []backend.Span {
	spans := make([]backend.Span, 0, len(c.Insides))
	for _, inside := range c.Insides {
		if inside.Conductor < len(values) {
			spans = append(spans, backend.Span{Y: int32(inside.Y), Lo: int32(inside.Lo), Hi: int32(inside.Hi), Value: values[inside.Conductor]})
		}
	}
	return spans
}

// SurfaceField returns a component of E at the samples next to a conductor. It is the slope of the parabola
// through the sample and what lies on either side of it: a neighbour, or the conductor's true surface.
func (c *Circuit) SurfaceField(phi backend.Array, axis int, potential func(conductor int) float64) []backend.Span {
	type stencil struct {
		sample int
		sides  [2]*Contact
	}
	g := c.Grid
	along, step := [2]field.Axis{g.X, g.Y}[axis], [2]int{1, g.X.N}[axis]
	var stencils []stencil
	var indices []int32
	for k := range c.Contacts {
		contact := &c.Contacts[k]
		at := contact.Sample / step % along.N
		if contact.Axis != axis || !along.Periodic && (at == 0 || at == along.N-1) {
			continue
		}
		if len(stencils) == 0 || stencils[len(stencils)-1].sample != contact.Sample {
			stencils = append(stencils, stencil{sample: contact.Sample})
			for _, offset := range [3]int{-1, 1, 0} {
				indices = append(indices, int32(contact.Sample+((at+offset+along.N)%along.N-at)*step))
			}
		}
		if contact.Arm < 0 {
			stencils[len(stencils)-1].sides[0] = contact
		} else {
			stencils[len(stencils)-1].sides[1] = contact
		}
	}
	values, spans := phi.Gather(indices), make([]backend.Span, len(stencils))
	for k, s := range stencils {
		arms, ends, here := [2]float64{-1, 1}, values[3*k:], values[3*k+2]
		for side, contact := range s.sides {
			if contact != nil {
				arms[side], ends[side] = contact.Arm, potential(contact.Conductor)
			}
		}
		slope := (arms[1]*(ends[0]-here)/arms[0] - arms[0]*(ends[1]-here)/arms[1]) / (arms[1] - arms[0])
		i := int32(s.sample % g.X.N)
		spans[k] = backend.Span{Y: int32(s.sample / g.X.N), Lo: i, Hi: i + 1, Value: -slope / along.Step}
	}
	return spans
}
