package geometry

import (
	"iter"
	"math"

	"fieldlab/sim/field"
)

// Edge is a straight piece of an outline.
type Edge struct{ From, To field.Point }

// Length returns the distance between the ends.
func (e Edge) Length() float64 {
	d := e.To.Sub(e.From)
	return math.Sqrt(d.Dot(d))
}

// At returns the point that lies a share t of the way along the edge.
func (e Edge) At(t float64) field.Point { return e.From.Add(e.To.Sub(e.From).Scale(t)) }

// Tangent returns the unit vector along the edge.
func (e Edge) Tangent() field.Point { return e.To.Sub(e.From).Scale(1 / e.Length()) }

// Nearest returns the point of the edge that is nearest to p.
func (e Edge) Nearest(p field.Point) field.Point {
	d := e.To.Sub(e.From)
	if d.Dot(d) == 0 {
		return e.From
	}
	return e.At(min(max(p.Sub(e.From).Dot(d)/d.Dot(d), 0), 1))
}

// Cross returns the z component of the vector product.
func Cross(a, b field.Point) float64 { return a.X*b.Y - a.Y*b.X }

// Angle returns the one from a to b, anticlockwise, between −π and π.
func Angle(a, b field.Point) float64 { return math.Atan2(Cross(a, b), a.Dot(b)) }

// Meets reports whether two edges that are not parallel share a point, and how far along the first that lies.
func (e Edge) Meets(other Edge) (t float64, ok bool) {
	const overlap = 1e-9 // so that nothing slips between two edges that share an end
	d := e.To.Sub(e.From)
	o := other.To.Sub(other.From)
	offset := other.From.Sub(e.From)
	t = Cross(offset, o) / Cross(d, o)
	s := Cross(offset, d) / Cross(d, o)
	return t, t >= 0 && t <= 1 && s >= -overlap && s <= 1+overlap
}

// Clipped returns the part of the edge that lies in a box, if there is one.
func (e Edge) Clipped(box field.Box) (Edge, bool) {
	if box.Contains(e.From) && box.Contains(e.To) {
		return e, true
	}
	e, withinX := e.clippedInX(box.Min.X, box.Max.X)
	e, withinY := e.transposed().clippedInX(box.Min.Y, box.Max.Y)
	return e.transposed(), withinX && withinY
}

func (e Edge) transposed() Edge {
	return Edge{field.Point{X: e.From.Y, Y: e.From.X}, field.Point{X: e.To.Y, Y: e.To.X}}
}

func (e Edge) clippedInX(lo, hi float64) (Edge, bool) {
	if max(e.From.X, e.To.X) < lo || min(e.From.X, e.To.X) > hi {
		return e, false
	}
	slope := (e.To.Y - e.From.Y) / (e.To.X - e.From.X)
	inside := func(p field.Point) field.Point {
		x := min(max(p.X, lo), hi)
		if x == p.X {
			return p
		}
		return field.Point{X: x, Y: p.Y + slope*(x-p.X)}
	}
	return Edge{inside(e.From), inside(e.To)}, true
}

// sides yields the ends of each side of a polygon.
func sides(polygon []field.Point) iter.Seq2[field.Point, field.Point] {
	return func(yield func(a, b field.Point) bool) {
		for k, a := range polygon {
			next := k + 1
			if next == len(polygon) {
				next = 0
			}
			if !yield(a, polygon[next]) {
				return
			}
		}
	}
}

// EdgesIn returns, in order, the parts of the outlines that lie in a box and have some length.
// An ellipse becomes chords that stray from it by no more than a tolerance.
func (f Figure) EdgesIn(box field.Box, tolerance float64) []Edge {
	var edges []Edge
	add := func(e Edge) {
		part, ok := e.Clipped(box)
		if ok && part.From != part.To {
			edges = append(edges, part)
		}
	}
	for _, polygon := range f.Polygons {
		for a, b := range sides(polygon) {
			add(Edge{a, b})
		}
	}
	for _, e := range f.Ellipses {
		const firstArcs = 16
		for k := range firstArcs {
			e.divide(2*math.Pi*float64(k)/firstArcs, 2*math.Pi*float64(k+1)/firstArcs, box, tolerance, add)
		}
	}
	return edges
}

// divide cuts an arc into chords that are straight enough, and leaves out the parts that are far from a box.
func (e Ellipse) divide(from, to float64, box field.Box, tolerance float64, add func(Edge)) {
	const (
		narrowest = 1e-7 // the angle below which rounding hides the bulge
		fewChords = 16   // which are not worth another halving
	)
	chord := Edge{e.At(from), e.At(to)}
	middle := (from + to) / 2
	bulge := SegmentDistance(e.At(middle), chord.From, chord.To)
	if _, near := chord.Clipped(Grown(box, 2*bulge)); !near {
		return
	}
	count := math.Ceil(math.Sqrt(bulge / tolerance)) // a chord's bulge goes with the square of its length
	if count > fewChords && to-from > narrowest {
		e.divide(from, middle, box, tolerance, add)
		e.divide(middle, to, box, tolerance, add)
		return
	}
	count = min(count, fewChords)
	start := chord.From
	for k := 1.0; k < count; k++ {
		end := e.At(from + (to-from)*k/count)
		add(Edge{start, end})
		start = end
	}
	add(Edge{start, chord.To})
}
