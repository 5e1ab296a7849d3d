// Package geometry intersects plane figures with the lines of a grid.
package geometry

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/sim/field"
)

// Figure is a union of polygons and ellipses, or everything outside their interior. Its outline belongs to it.
type Figure struct {
	Polygons [][]field.Point // filled by the even-odd rule; they may have no area
	Ellipses []Ellipse
	Outside  bool
}

// Ellipse is the set Centre + s·U + t·V with s² + t² ≤ 1.
type Ellipse struct{ Centre, U, V field.Point }

// Stroke returns the rectangle of a given width whose middle line runs from a to b.
func Stroke(a, b field.Point, width float64) []field.Point {
	var side field.Point
	if d := b.Sub(a); d.Norm() > 0 {
		side = field.Point{X: -d.Y, Y: d.X}.Scale(width / 2 / d.Norm())
	}
	return []field.Point{a.Add(side), a.Sub(side), b.Sub(side), b.Add(side)}
}

// Outlines returns closed curves, without a repeated last point, in which an ellipse has so many corners.
func (f Figure) Outlines(corners int) [][]field.Point {
	outlines := slices.Clone(f.Polygons)
	for _, e := range f.Ellipses {
		curve := make([]field.Point, corners)
		for k := range curve {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / float64(corners))
			curve[k] = e.Centre.Add(e.U.Scale(cos)).Add(e.V.Scale(sin))
		}
		outlines = append(outlines, curve)
	}
	return outlines
}

// Bounds returns the smallest box round the outline.
func (f Figure) Bounds() field.Box {
	points := slices.Concat(f.Polygons...)
	for _, e := range f.Ellipses {
		reach := field.Point{X: math.Hypot(e.U.X, e.V.X), Y: math.Hypot(e.U.Y, e.V.Y)}
		points = append(points, e.Centre.Sub(reach), e.Centre.Add(reach))
	}
	return BoundsOf(points)
}

// Extent returns the smallest box that holds the figure, which is the whole plane if that is the outside of something.
func (f Figure) Extent() field.Box {
	if far := math.Inf(1); f.Outside {
		return field.Box{Min: field.Point{X: -far, Y: -far}, Max: field.Point{X: far, Y: far}}
	}
	return f.Bounds()
}

// BoundsOf returns the smallest box round some points.
func BoundsOf(points []field.Point) field.Box {
	if len(points) == 0 {
		return field.Box{}
	}
	b := field.Box{Min: points[0], Max: points[0]}
	for _, p := range points {
		b.Min, b.Max = field.Point{X: min(b.Min.X, p.X), Y: min(b.Min.Y, p.Y)}, field.Point{X: max(b.Max.X, p.X), Y: max(b.Max.Y, p.Y)}
	}
	return b
}

// Transposed returns the figure with x and y exchanged.
func (f Figure) Transposed() Figure {
	flip := func(p field.Point) field.Point { return field.Point{X: p.Y, Y: p.X} }
	t := Figure{Outside: f.Outside}
	for _, polygon := range f.Polygons {
		flipped := make([]field.Point, len(polygon))
		for k, p := range polygon {
			flipped[k] = flip(p)
		}
		t.Polygons = append(t.Polygons, flipped)
	}
	for _, e := range f.Ellipses {
		t.Ellipses = append(t.Ellipses, Ellipse{flip(e.Centre), flip(e.U), flip(e.V)})
	}
	return t
}

// Interval is a closed stretch of a line.
type Interval struct{ Lo, Hi float64 }

// few is more chords than most lines have. Room for so many stays off the heap.
const few = 8

// Chords returns, in order, the stretches of the horizontal line at y that lie within slack of the figure.
func (f Figure) Chords(y, slack float64) []Interval {
	chords := make([]Interval, 0, few)
	for _, offset := range []float64{-slack, 0, slack} {
		inside := f.interior(make([]Interval, 0, few), y+offset)
		if f.Outside {
			inside = complement(inside)
		}
		for _, c := range inside {
			chords = append(chords, Interval{c.Lo - slack, c.Hi + slack})
		}
		if slack == 0 {
			break
		}
	}
	if !f.Outside {
		chords = f.level(chords, y, slack)
	}
	return append([]Interval(nil), merged(chords)...)
}

// level adds the edges that run along the line, which are all there is of a flat figure without width.
func (f Figure) level(chords []Interval, y, slack float64) []Interval {
	for _, polygon := range f.Polygons {
		for k, a := range polygon {
			if b := polygon[(k+1)%len(polygon)]; math.Abs(a.Y-y) <= slack && math.Abs(b.Y-y) <= slack {
				chords = append(chords, Interval{min(a.X, b.X) - slack, max(a.X, b.X) + slack})
			}
		}
	}
	return chords
}

// interior fills an empty list with the chords of the figure's interior.
func (f Figure) interior(chords []Interval, y float64) []Interval {
	crossings := make([]float64, 0, 2*few)
	for _, polygon := range f.Polygons {
		crossings = crossings[:0]
		for k, a := range polygon {
			if b := polygon[(k+1)%len(polygon)]; (a.Y <= y) != (b.Y <= y) {
				crossings = append(crossings, a.X+(y-a.Y)/(b.Y-a.Y)*(b.X-a.X))
			}
		}
		slices.Sort(crossings)
		for k := 0; k < len(crossings); k += 2 {
			chords = append(chords, Interval{crossings[k], crossings[k+1]})
		}
	}
	for _, e := range f.Ellipses {
		height := math.Hypot(e.U.Y, e.V.Y)
		if t := (y - e.Centre.Y) / height; math.Abs(t) <= 1 {
			u, v := e.U.Y/height, e.V.Y/height
			middle, half := e.Centre.X+t*(e.U.X*u+e.V.X*v), math.Abs(e.U.X*v-e.V.X*u)*math.Sqrt((1-t)*(1+t))
			chords = append(chords, Interval{middle - half, middle + half})
		}
	}
	return merged(chords)
}

func merged(chords []Interval) []Interval {
	slices.SortFunc(chords, func(a, b Interval) int { return cmp.Compare(a.Lo, b.Lo) })
	out := chords[:0]
	for _, c := range chords {
		if last := len(out) - 1; last >= 0 && c.Lo <= out[last].Hi {
			out[last].Hi = max(out[last].Hi, c.Hi)
		} else {
			out = append(out, c)
		}
	}
	return out
}

// complement replaces chords by the gaps round them.
func complement(chords []Interval) []Interval {
	lo := math.Inf(-1)
	for k, c := range chords {
		chords[k], lo = Interval{lo, c.Lo}, c.Hi
	}
	return append(chords, Interval{lo, math.Inf(1)})
}

// Contains reports whether p belongs to the figure.
func (f Figure) Contains(p field.Point) bool {
	return slices.ContainsFunc(f.Chords(p.Y, 0), func(c Interval) bool { return c.Lo <= p.X && p.X <= c.Hi })
}

// Distance returns how far p is from the outline.
func (f Figure) Distance(p field.Point) float64 {
	nearest := math.Inf(1)
	for _, curve := range f.Outlines(128) {
		for k, a := range curve {
			nearest = min(nearest, SegmentDistance(p, a, curve[(k+1)%len(curve)]))
		}
	}
	return nearest
}

// SegmentDistance returns how far p is from the segment between a and b.
func SegmentDistance(p, a, b field.Point) float64 {
	d, t := b.Sub(a), 0.0
	if d.Dot(d) > 0 {
		t = min(max(p.Sub(a).Dot(d)/d.Dot(d), 0), 1)
	}
	return p.Sub(a.Add(d.Scale(t))).Norm()
}
