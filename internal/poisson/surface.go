package poisson

import (
	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

// surfaceStencil is a sample next to a conductor, with its contacts below and above along one axis.
type surfaceStencil struct {
	sample   int
	contacts [2]*Contact // nil where there is a neighbour instead
}

// SurfaceField returns a component of E at the samples next to a conductor. It is the slope of the parabola
// through the sample and what lies on either side of it: a neighbour, or the conductor's true surface.
func (c *Circuit) SurfaceField(phi backend.Array, axis int, conductors []Conductor) []backend.Span {
	stencils, indices := c.surfaceStencils(axis)
	values := phi.Gather(indices)
	spans := make([]backend.Span, len(stencils))
	for k, s := range stencils {
		arms := [2]float64{-1, 1}
		ends := values[3*k:]
		here := values[3*k+2]
		for end, contact := range s.contacts {
			if contact != nil {
				arms[end] = contact.Arm
				ends[end] = conductors[contact.Conductor].Potential + c.excessAt(contact)
			}
		}
		slope := (arms[1]*(ends[0]-here)/arms[0] - arms[0]*(ends[1]-here)/arms[1]) / (arms[1] - arms[0])
		i := s.sample % c.Grid.X.N
		spans[k] = span(s.sample/c.Grid.X.N, i, i+1, -slope/c.Grid.X.Step)
	}
	return spans
}

// surfaceStencils also returns three samples for each stencil: the one below, the one above, and its own.
func (c *Circuit) surfaceStencils(axis int) (stencils []surfaceStencil, indices []int32) {
	along := [2]field.Axis{c.Grid.X, c.Grid.Y}[axis]
	stride := [2]int{1, c.Grid.X.N}[axis]
	for k := range c.Contacts {
		contact := &c.Contacts[k]
		at := contact.Sample / stride % along.N
		onEdge := !along.Periodic && (at == 0 || at == along.N-1)
		if contact.Axis != axis || onEdge {
			continue
		}
		if len(stencils) == 0 || stencils[len(stencils)-1].sample != contact.Sample {
			stencils = append(stencils, surfaceStencil{sample: contact.Sample})
			for _, offset := range [3]int{-1, 1, 0} {
				neighbour := (at + offset + along.N) % along.N
				indices = append(indices, int32(contact.Sample+(neighbour-at)*stride))
			}
		}
		end := 1
		if contact.Arm < 0 {
			end = 0
		}
		stencils[len(stencils)-1].contacts[end] = contact
	}
	return stencils, indices
}
