package poisson

import (
	"math"

	"fieldlab/sim/field"
)

// chart gives the terms of a fit round one point.
type chart struct {
	termsAt         func(field.Point) basis
	value, byX, byY basis // the terms at that point, and their slopes for each cell
	rod             bool  // whether one is ln r, which has no value on the axis
}

// chartFor returns the terms for a fit round p, on cells of side h.
func (b *Bodies) chartFor(p field.Point, h float64) chart {
	const nearAxis = 2 // cells
	c := chart{value: basis{0: 1}, byX: basis{1: 1}, byY: basis{2: 1}}
	offset := b.offsetFrom(p)
	flat := func(at field.Point) basis { return polynomials(offset(at).Scale(1 / h)) }
	switch {
	case !b.Turned:
		c.termsAt = flat
	case b.besideRod(p):
		scale := max(p.X/h, 1)
		c.termsAt = func(at field.Point) basis {
			return polynomials(field.Point{X: scale * math.Log(at.X/p.X), Y: (at.Y - p.Y) / h})
		}
		c.byX = basis{1: scale * h / p.X}
		c.rod = true
	case p.X < nearAxis*h:
		c.termsAt = func(at field.Point) basis { return evenPolynomials(at.X/h, (at.Y-p.Y)/h) }
		x := p.X / h
		c.value = evenPolynomials(x, 0)
		c.byX = basis{3: 2 * x, 5: 2 * x, 7: 12 * x * x * x}
		c.byY = basis{2: 1, 6: 3 * x * x}
	default:
		c.termsAt = func(at field.Point) basis { return flat(at).bent(at.Sub(p).Scale(1/h), h/p.X) }
	}
	return c
}

// evenPolynomials returns the harmonic ones round an axis up to the fourth degree, and r², which stands for any
// charge density. Each has the place of its like among the [polynomials].
func evenPolynomials(x, y float64) basis {
	xx, yy := x*x, y*y
	return basis{0: 1, 2: y, 3: xx - 2*yy, 5: xx + yy, 6: y * (3*xx - 2*yy), 7: 3*xx*xx - 24*xx*yy + 8*yy*yy}
}

// bent turns the [polynomials] at an offset into solutions, to the third degree, of the equation round an axis.
// The curvature is one over the distance from that.
func (b basis) bent(d field.Point, curvature float64) basis {
	bend := curvature * d.X * d.X
	b[1] += bend * (curvature*d.X/3 - 0.5)
	b[3] -= bend * d.X / 3
	b[4] -= bend * d.Y
	b[5] -= 2 * bend * d.X / 3
	return b
}

// straightArm returns where a straight line along a cut link reaches the conductor's potential,
// if that line has the slope that the link's flux gives a whole link.
func (g *Geometry) straightArm(c cutLink) float64 {
	from, to, end := c.link.From.X, c.link.To.X, c.link.At(c.arm).X
	if !g.Turned || from == to {
		return c.arm
	}
	cut := g.radialGirth(min(from, to), min(from, end), max(from, end), math.Abs(to-from))
	return c.arm * g.girth((from+to)/2) / cut
}

// besideRod reports whether a point lies near a conductor that runs along the axis and is only a few cells thick.
func (b *Bodies) besideRod(p field.Point) bool {
	const thickest, steep = 8, 0.97 // cells, and a cosine
	if !b.Turned || p.X < offAxis*b.h {
		return false
	}
	metal := b.metalEdges()
	k, near := metal.Nearest(p, fieldMargin*b.h)
	if !near || math.Abs(metal.Edges[k].Tangent().Y) < steep {
		return false
	}
	foot := metal.Edges[k].Nearest(p)
	return foot.X < thickest*b.h && b.conductorAt(field.Point{X: foot.X / 2, Y: p.Y}) != free
}
