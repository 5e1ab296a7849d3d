package poisson

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// A turned geometry is a section of bodies of revolution, about the axis x = 0. Every link stands for a ring, so its
// conductance is the planar one times the ring's radius. Radii are measured in that of the domain, R, which leaves
// conductances without a unit. A charge is therefore divided by 2πR as well as by the permittivity.

// offAxis, in cells, is where the axis is looked at. So an outline that runs along it is no surface.
const offAxis = 1e-6

// Depth returns the length along which the solver's charges, forces and capacitances are spread:
// 2πR if the geometry is turned, and otherwise one metre.
func (g *Geometry) Depth() float64 {
	if !g.Turned {
		return 1
	}
	return 2 * math.Pi * g.Grid.X.End()
}

// girth returns the length of the ring at some x, over the [Geometry.Depth].
func (g *Geometry) girth(x float64) float64 {
	if !g.Turned {
		return 1
	}
	return x / g.Grid.X.End()
}

// columnGirth returns the mean girth of the cells of column i, of which the first and the last are half as wide.
func (g *Geometry) columnGirth(i int) float64 {
	x := g.Grid.X
	return g.girth((max(x.At(i)-x.Step/2, 0) + min(x.At(i)+x.Step/2, x.End())) / 2)
}

// Weights returns the share of a cell that each sample stands for, times its girth.
func (g *Geometry) Weights() backend.Blob {
	weight := func(i int) float64 { return g.Grid.X.Weight(i) * g.columnGirth(i) }
	return backend.Blob{X: tabulate(g.Grid.X.N, weight), Y: tabulate(g.Grid.Y.N, g.Grid.Y.Weight)}
}

// girths returns the [backend.Network.Columns] of the geometry.
func (g *Geometry) girths() []float64 {
	if !g.Turned {
		return nil
	}
	x := g.Grid.X
	east := tabulate(x.N, func(i int) float64 { return g.girth(x.At(i) + x.Step/2) })
	return append(east, tabulate(x.N, g.columnGirth)...)
}

// Axis returns spans that set the samples on the axis to 0.
func (g *Geometry) Axis() []backend.Span {
	spans := make([]backend.Span, g.Grid.Y.N)
	for j := range spans {
		spans[j] = span(j, 0, 1, 0)
	}
	return spans
}

// linkGirth returns that of a part of the link above a place.
func (b *builder) linkGirth(link place, from, to float64) float64 {
	if !b.Turned {
		return 1
	}
	if link.axis == 1 {
		return b.columnGirth(link.line)
	}
	return b.radialGirth(b.Grid.X.At(link.k), from, to, b.h)
}

// radialGirth returns that of the part, from one radius to another, of a link of length h that starts at a third.
func (g *Geometry) radialGirth(inner, from, to, h float64) float64 {
	if from <= inner {
		return g.girth((from + to) / 2)
	}
	// Outside a thin rod φ goes with ln r, so the link has the logarithmic mean of its radii.
	reachesSample := to >= inner+h*(1-geometry.Slack)
	to = max(to, from+minArm*h)
	if reachesSample {
		return g.girth((to - from) / math.Log(seemingRadius(to, h)/from))
	}
	return g.girth((to - from) / math.Log(to/from))
}

// seemingRadius returns where a line charge on the axis has the potential that the network gives the sample at r.
// The resistances 1/(i + ½) of whole links add up to the digamma function, where they should to the logarithm.
func seemingRadius(r, h float64) float64 { return h * math.Exp(mathext.Digamma(r/h+0.5)) }

// cutAtAxis returns the profile of a row, with whatever reaches the axis continued across it.
func (p profile) cutAtAxis(h float64) profile {
	p = p[p.search(offAxis*h):]
	if len(p) > 0 && p[0].Lo < offAxis*h {
		p[0].Lo = -h
	}
	return p
}

// withoutCuts returns figures that are the same for x > 0, and that are empty if they have nothing there.
func (b *Bodies) withoutCuts(figures []geometry.Figure) []geometry.Figure {
	figures = slices.Clone(figures)
	for k, f := range figures {
		if b.Turned && f.Extent().Max.X <= offAxis*b.h {
			figures[k] = geometry.Figure{}
		}
	}
	return figures
}

// onAxis reports whether a point lies on that of a turned geometry.
func (b *Bodies) onAxis(p field.Point) bool { return b.Turned && math.Abs(p.X) <= 2*offAxis*b.h }

// toAxis returns an edge whose end, if that is on the axis, lies just past it, so that no ray slips by.
func (b *Bodies) toAxis(e geometry.Edge) geometry.Edge {
	if b.onAxis(e.From) {
		e.From.X = -offAxis * b.h
	}
	if b.onAxis(e.To) {
		e.To.X = -offAxis * b.h
	}
	return e
}

// tips returns the places at which a conductor comes to a point on the axis.
func (b *Bodies) tips(f geometry.Figure) []field.Point {
	if !b.Turned {
		return nil
	}
	var tips []field.Point
	polygons := geometry.Figure{Polygons: f.Polygons}
	for _, e := range polygons.EdgesIn(b.indexBox(), curveTolerance*b.h) {
		if b.onAxis(e.To) {
			e.From, e.To = e.To, e.From
		}
		if !b.onAxis(e.From) || math.Abs(e.Tangent().Y) < math.Sin(leastTurn/2) {
			continue
		}
		tip := field.Point{Y: e.From.Y}
		ahead := tip.Sub(field.Point{Y: math.Copysign(nudge*b.h, e.Tangent().Y)})
		if b.inField(ahead) && !slices.Contains(tips, tip) {
			tips = append(tips, tip)
		}
	}
	return tips
}
