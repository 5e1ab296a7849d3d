package geometry

import (
	"math"

	"fieldlab/sim/field"
)

// InCells returns the figure in the coordinates in which sample (i, j) of a grid of square cells lies at (i, j).
func (f Figure) InCells(g field.Grid) Figure {
	vector := func(v field.Point) field.Point { return field.Point{X: v.X / g.X.Step, Y: v.Y / g.Y.Step} }
	return f.mapped(func(p field.Point) field.Point { return vector(p.Sub(g.At(0, 0))) }, vector)
}

// Flattened returns the figure with a polygon of the same area in place of each ellipse.
// Within a box, that strays from the ellipse by less than a tolerance.
func (f Figure) Flattened(box field.Box, tolerance float64) Figure {
	flat := Figure{Outside: f.Outside, Together: f.Together}
	flat.Polygons = append(flat.Polygons, f.Polygons...)
	for _, e := range f.Ellipses {
		flat.Polygons = append(flat.Polygons, e.polygon(box, tolerance))
	}
	return flat
}

func (e Ellipse) polygon(box field.Box, tolerance float64) []field.Point {
	radius := max(e.U.Norm(), e.V.Norm())
	quarter := int(min(math.Pi/2*math.Sqrt(radius/8/tolerance), 1<<26)) + 4 // of the corners
	step := math.Pi / 2 / float64(quarter)
	swell := math.Sqrt(step / math.Sin(step))
	e.U = e.U.Scale(swell)
	e.V = e.V.Scale(swell)
	// The ends of the axes are the middles of sides, so that no corner pokes through what the ellipse touches.
	corner := func(k int) field.Point { return e.At(step * (float64(k) + 0.5)) }

	var corners []field.Point
	var divide func(first, last int, chord Edge)
	divide = func(first, last int, chord Edge) {
		angle := step * float64(last-first)
		_, near := chord.Clipped(Grown(box, radius*angle*angle/4))
		if !near || last == first+1 {
			corners = append(corners, chord.From)
			return
		}
		middle := (first + last) / 2
		at := corner(middle)
		divide(first, middle, Edge{chord.From, at})
		divide(middle, last, Edge{at, chord.To})
	}
	for first := 0; first < 4*quarter; first += quarter {
		last := first + quarter
		divide(first, last, Edge{corner(first), corner(last)})
	}
	return corners
}

// Extruded returns the part of a flattened figure between two values of x.
// Whatever reaches either of them goes on straight for a distance, which may be 0.
func (f Figure) Extruded(lo, hi, distance float64) Figure {
	part := Figure{Outside: f.Outside, Together: f.Together}
	for _, polygon := range f.Polygons {
		polygon = extruded(extruded(polygon, lo, -1, distance), hi, 1, distance)
		if len(polygon) > 0 {
			part.Polygons = append(part.Polygons, polygon)
		}
	}
	return part
}

// extruded replaces what lies beyond x, to the left (−1) or the right (+1), by bars of some length.
func extruded(polygon []field.Point, x, direction, length float64) []field.Point {
	beyond := func(p field.Point) bool { return direction*(p.X-x) > 0 }
	kept := make([]field.Point, 0, len(polygon))
	for a, b := range sides(polygon) {
		if !beyond(a) {
			kept = append(kept, a)
		}
		if beyond(a) == beyond(b) {
			continue
		}
		nearer, further := a, b // the nearer end rounds less
		if math.Abs(b.X-x) < math.Abs(a.X-x) {
			nearer, further = b, a
		}
		y := nearer.Y + (x-nearer.X)/(further.X-nearer.X)*(further.Y-nearer.Y)
		root := field.Point{X: x, Y: y}
		tip := field.Point{X: x + direction*length, Y: y}
		if beyond(b) {
			kept = append(kept, root, tip)
		} else {
			kept = append(kept, tip, root)
		}
	}
	return kept
}

// Hairlines returns the parts of a flattened figure that have next to no width: the sides of polygons that are
// thinner than a width, and sides that go out and come straight back.
func (f Figure) Hairlines(width float64) []Edge {
	var lines []Edge
	for _, polygon := range f.Polygons {
		var twiceArea, perimeter float64
		for a, b := range sides(polygon) {
			twiceArea += Cross(a.Sub(polygon[0]), b.Sub(polygon[0]))
			perimeter += math.Abs(b.X-a.X) + math.Abs(b.Y-a.Y)
		}
		thin := math.Abs(twiceArea) <= width*perimeter
		seen := map[Edge]bool{}
		for a, b := range sides(polygon) {
			doubled := seen[Edge{b, a}]
			if a != b && thin != doubled {
				lines = append(lines, Edge{a, b})
			}
			seen[Edge{a, b}] = true
		}
	}
	return lines
}

// EdgesAlong returns the sides of a flattened figure's polygons that lie within a slack of the outline of a box.
func (f Figure) EdgesAlong(box field.Box, slack float64) []Edge {
	var edges []Edge
	both := func(a, b, at float64) bool { return math.Abs(a-at) <= slack && math.Abs(b-at) <= slack }
	for _, polygon := range f.Polygons {
		for a, b := range sides(polygon) {
			upright := both(a.X, b.X, box.Min.X) || both(a.X, b.X, box.Max.X)
			level := both(a.Y, b.Y, box.Min.Y) || both(a.Y, b.Y, box.Max.Y)
			if a != b && (upright || level) {
				edges = append(edges, Edge{a, b})
			}
		}
	}
	return edges
}

// Thickened returns the rectangle that surrounds an edge with a margin.
func (e Edge) Thickened(margin float64) []field.Point {
	further := e.Tangent().Scale(margin)
	return Stroke(e.From.Sub(further), e.To.Add(further), 2*margin)
}
