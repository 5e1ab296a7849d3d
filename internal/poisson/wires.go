package poisson

import (
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// Wire is a conductor that is thinner than a cell.
//
// Its charge is spread over the 4 × 4 samples round it by a cubic B-spline. Each of them is linked to it by the
// conductance that carries just that share, given the lattice's own Green's function. So the field a few cells away
// is that of the true radius, at the true place.
type Wire struct {
	Conductor int
	At        field.Point
	Radius    float64 // of the bare, round wire that has the same field outside

	figure   geometry.Figure
	relative float64 // the permittivity on its surface
	around   float64 // and that which the grid sees
	nearFace bool    // whether a dielectric face passes within a cell or two
}

// These are in cells.
const (
	// widestWire is the size of the largest body that may become a wire.
	widestWire = 2.0
	// latticeRadius, e^−γ/√8, is the radius of the wire that a single sample of the grid acts as.
	latticeRadius = 0.19850590
)

// latticeResistance is that between two samples of an infinite network of unit conductances, by their offset.
// It is half of what a meter would show, since only the potential of one current is counted.
var latticeResistance = [4][4]float64{
	{0, 0.25, 0.36338023, 0.43028137},
	{0.25, 0.31830989, 0.38661977, 0.44037680},
	{0.36338023, 0.38661977, 0.42441318, 0.46220659},
	{0.43028137, 0.44037680, 0.46220659, 0.48807516},
}

// findWires returns the figures that are left once the wires, and any coats as thin as they, have been taken out.
func (b *Bodies) findWires(g Geometry) (conductors, dielectrics []geometry.Figure) {
	conductors = slices.Clone(g.Conductors)
	dielectrics = slices.Clone(g.Dielectrics)
	for k, f := range g.Conductors {
		reachesAxis := b.Turned && f.Bounds().Min.X <= offAxis*b.h
		if !b.isSmall(f, widestWire) || reachesAxis || b.touchesAnother(f, k) {
			continue
		}
		w := Wire{Conductor: k, At: b.home(f.Bounds().Centre()), Radius: equivalentRadius(f), figure: f}
		w.relative = b.relativeAt(w.At)
		w.around = w.relative
		coat := b.matter.Top(w.At)
		coated := coat >= 0 && b.isSmall(g.Dielectrics[coat], widestWire)
		if coated {
			w.wrapIn(equivalentRadius(g.Dielectrics[coat]), b.relativeAt(w.At.Add(field.Point{X: widestWire * b.h})))
		} else {
			b.allowForFace(&w)
		}
		if !(w.Radius > 0) || !b.Grid.Bounds().Contains(w.At) || b.wireLinks(w) == nil {
			continue
		}
		b.Wires = append(b.Wires, w)
		conductors[k] = geometry.Figure{}
		if coated {
			dielectrics[coat] = geometry.Figure{}
		}
	}
	return conductors, dielectrics
}

// wrapIn makes the wire the bare one that acts, in some permittivity, as this one does with its own out to a radius.
// The two have the same ln(outer/inner)/ε.
func (w *Wire) wrapIn(outer, around float64) {
	const leastExponent = -600
	outer = max(outer, w.Radius)
	w.Radius = outer * math.Exp(max(math.Log(w.Radius/outer)*around/w.relative, leastExponent))
	w.around = around
}

// allowForFace treats a wire that is too near a dielectric face for the grid to tell. By the method of images it acts
// as one on the face, in the mean permittivity, that keeps its own out to the distance of its image.
func (b *Bodies) allowForFace(w *Wire) {
	const reach, merged = 2.0, 0.6 // cells
	index := b.matterEdges()
	k, near := index.Nearest(w.At, reach*b.h)
	if !near {
		return
	}
	foot := index.Edges[k].Nearest(w.At)
	step := normalOf(index.Edges[k].Tangent()).Scale(nudge * b.h)
	right, left := b.relativeAt(foot.Add(step)), b.relativeAt(foot.Sub(step))
	w.nearFace = right != left
	if distance := foot.Sub(w.At).Norm(); w.nearFace && distance < merged*b.h {
		w.wrapIn(2*distance, (right+left)/2)
	}
}

// isSmall reports whether a figure fits within so many cells.
func (b *Bodies) isSmall(f geometry.Figure, cells float64) bool {
	size := f.Extent().Size()
	return max(size.X, size.Y) < cells*b.h
}

func (b *Bodies) touchesAnother(f geometry.Figure, own int) bool {
	for _, p := range slices.Concat(f.Outlines(8)...) {
		inside := b.conductorAt(p.Add(p.Sub(f.Bounds().Centre()).Scale(nudge)))
		if inside != free && inside != own {
			return true
		}
	}
	return false
}

// equivalentRadius returns the logarithmic capacity of a figure.
func equivalentRadius(f geometry.Figure) float64 {
	const mostEdges = 64
	if len(f.Ellipses) == 1 && len(f.Polygons) == 0 {
		return (f.Ellipses[0].U.Norm() + f.Ellipses[0].V.Norm()) / 2
	}
	box := f.Bounds()
	size := max(box.Size().X, box.Size().Y)
	edges := f.EdgesIn(box, size/1000)
	if len(edges) == 0 || len(edges) > mostEdges {
		return (box.Size().X + box.Size().Y) / 4
	}
	panels := panelsOf(edges, 0.05*size, slices.Concat(f.Polygons...))
	outline, ok := newChargedOutline(rescale(panels, box.Centre(), size), nil)
	if !ok {
		return (box.Size().X + box.Size().Y) / 4
	}
	return size * outline.radius()
}

// wireLink joins a wire to a sample, which may lie beyond the grid.
type wireLink struct {
	i, j        int
	conductance float64 // in empty space
}

// wireLinks returns nil if the wire is so thick that some sample would have to be at its potential, or beyond.
func (b *Bodies) wireLinks(w Wire) []wireLink {
	const leastResistance = 0.02
	i0, alongX := splineShares((w.At.X - b.Grid.X.Origin) / b.h)
	j0, alongY := splineShares((w.At.Y - b.Grid.Y.Origin) / b.h)
	offset := func(a, b int) int { return max(a-b, b-a) }
	var links []wireLink
	for k := range 16 {
		i, j := k%4, k/4
		resistance := math.Log(latticeRadius*b.h/w.Radius) / (2 * math.Pi)
		for m := range 16 {
			resistance += alongX[m%4] * alongY[m/4] * latticeResistance[offset(i, m%4)][offset(j, m/4)]
		}
		if resistance < leastResistance {
			return nil
		}
		share := alongX[i] * alongY[j]
		if share > 1e-9 {
			links = append(links, wireLink{i0 + i, j0 + j, share / resistance})
		}
	}
	return links
}

// splineShares shares a position, in cells, out among four samples from the first on.
func splineShares(x float64) (first int, shares [4]float64) {
	t := x - math.Floor(x)
	s := 1 - t
	return int(math.Floor(x)) - 1, [4]float64{s * s * s / 6, 2.0/3 - t*t*(1-t/2), 2.0/3 - s*s*(1-s/2), t * t * t / 6}
}

// wireFigures returns a dot for each wire, by which an index can find it.
func (b *Bodies) wireFigures() []geometry.Figure {
	dots := make([]geometry.Figure, len(b.Wires))
	for k, w := range b.Wires {
		dot := []field.Point{w.At, w.At.Add(field.Point{X: 1e-3 * b.h})}
		dots[k] = geometry.Figure{Polygons: [][]field.Point{dot}}.Wrapped(b.Grid)
	}
	return dots
}

// foldedSample returns the sample of an axis that stands for any index: its periodic or its mirror image.
func foldedSample(a field.Axis, i int) int {
	switch {
	case a.Periodic:
		return (i + a.N) % a.N
	case i >= a.N:
		return 2*(a.N-1) - i
	}
	return max(i, -i)
}
