package poisson

import (
	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// Circuit is a geometry as a network of capacitors between samples.
//
// A link that meets a conductor ends on its true surface, so it is shorter and its conductance is higher.
// That keeps the system symmetric, makes curved conductors second order, and lets them move smoothly.
// Corners, wires and dielectrics each have a file that explains their treatment.
type Circuit struct {
	backend.Network
	*Bodies
	Ground   int       // the number of the grounded sides, which comes after those of the conductors
	Contacts []Contact // in order of Sample
	Bridges  []Bridge
	Insides  []Inside // row by row
	Facets   []Facet

	insidesByRow [][]Inside
	scalings     [][]scaling // by conductor
	grainy       []int       // the dielectrics that a line meets several times within a cell

	lowest, highest float64 // of the permittivity in empty space and within graded dielectrics
}

// Contact is a link from a free sample to the surface of a conductor.
type Contact struct {
	Sample, Conductor int
	Conductance       float64
	Axis              int     // 0 for x, 1 for y, or toWire
	Arm               float64 // the signed distance to the surface, in cells
}

// toWire is the axis of a contact with a [Wire], which has no arm.
const toWire = -1

// Bridge is one or more links between two conductors, with no sample between them.
type Bridge struct {
	A, B        int
	Conductance float64
	Strongest   float64 // of its links
	Touching    bool
	Ends        [2]field.Point // on A and on B, of its first link, which is its only one if a potential varies
}

// Inside is a run of samples of row Y that belong to a conductor.
type Inside struct {
	geometry.Run
	Y, Conductor int
}

// free is the owner of a sample that belongs to no conductor.
const free = -1

func ownerIn(row []Inside, i int) int {
	lo, hi := 0, len(row)
	for lo < hi {
		middle := int(uint(lo+hi) / 2)
		inside := &row[middle]
		switch {
		case i < inside.Lo:
			hi = middle
		case i >= inside.Hi:
			lo = middle + 1
		default:
			return inside.Conductor
		}
	}
	return free
}

// owner returns the conductor that a sample belongs to.
func (c *Circuit) owner(sample int) int {
	return ownerIn(c.insidesByRow[sample/c.Grid.X.N], sample%c.Grid.X.N)
}

// Interiors returns spans that set the samples of conductor k to values[k], for as many as there are values.
func (c *Circuit) Interiors(values []float64) []backend.Span {
	spans := make([]backend.Span, 0, len(c.Insides))
	for _, inside := range c.Insides {
		if inside.Conductor < len(values) {
			spans = append(spans, span(inside.Y, inside.Lo, inside.Hi, values[inside.Conductor]))
		}
	}
	return spans
}

func span(y, lo, hi int, value float64) backend.Span {
	return backend.Span{Y: int32(y), Lo: int32(lo), Hi: int32(hi), Value: value}
}

func tabulate(n int, f func(int) float64) []float64 {
	values := make([]float64, n)
	for k := range values {
		values[k] = f(k)
	}
	return values
}

// Linked reports for each conductor, and then for the ground, whether the grid sees it.
func (c *Circuit) Linked() []bool {
	linked := make([]bool, c.Ground+1)
	for _, contact := range c.Contacts {
		linked[contact.Conductor] = true
	}
	for _, bridge := range c.Bridges {
		linked[bridge.A] = true
		linked[bridge.B] = true
	}
	return linked
}
