// Package geometry intersects plane figures with the lines of a grid.
package geometry

import (
	"math"
	"math/cmplx"
	"slices"

	"fieldlab/sim/field"
)

// Figure is a union of polygons and ellipses, or everything outside their interior. Its outline belongs to it.
type Figure struct {
	Polygons [][]field.Point // filled by the even-odd rule; they may have no area
	Ellipses []Ellipse
	Outside  bool
	Together bool // whether the polygons are filled as one, so that one inside another is a hole
}

// Ellipse is the set Centre + s·U + t·V with s² + t² ≤ 1.
type Ellipse struct{ Centre, U, V field.Point }

// At returns the point of the outline at which s = cos(angle) and t = sin(angle).
func (e Ellipse) At(angle float64) field.Point {
	sin, cos := math.Sincos(angle)
	return e.Centre.Add(e.U.Scale(cos)).Add(e.V.Scale(sin))
}

// Foci returns those of the ellipse.
func (e Ellipse) Foci() [2]field.Point {
	u, v := complex(e.U.X, e.U.Y), complex(e.V.X, e.V.Y)
	c := cmplx.Sqrt(u*u + v*v)
	offset := field.Point{X: real(c), Y: imag(c)}
	return [2]field.Point{e.Centre.Sub(offset), e.Centre.Add(offset)}
}

// Stroke returns the rectangle of a given width whose middle line runs from a to b.
func Stroke(a, b field.Point, width float64) []field.Point {
	var side field.Point
	d := b.Sub(a)
	if d.Norm() > 0 {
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
			curve[k] = e.At(2 * math.Pi * float64(k) / float64(corners))
		}
		outlines = append(outlines, curve)
	}
	return outlines
}

// IsHole reports whether the figure lies round outline k, and not within it.
func (f Figure) IsHole(k int) bool {
	if !f.Together || k >= len(f.Polygons) {
		return false
	}
	others := Figure{Polygons: slices.Concat(f.Polygons[:k], f.Polygons[k+1:]), Together: true}
	return others.encloses(Edge{f.Polygons[k][0], f.Polygons[k][1]}.At(0.5))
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
	if f.Outside {
		far := math.Inf(1)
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
		b.Min = field.Point{X: min(b.Min.X, p.X), Y: min(b.Min.Y, p.Y)}
		b.Max = field.Point{X: max(b.Max.X, p.X), Y: max(b.Max.Y, p.Y)}
	}
	return b
}

// Grown returns a box with a margin added all round.
func Grown(b field.Box, margin float64) field.Box {
	corner := field.Point{X: margin, Y: margin}
	return field.Box{Min: b.Min.Sub(corner), Max: b.Max.Add(corner)}
}

// Overlap reports whether two boxes share a point.
func Overlap(a, b field.Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// Transposed returns the figure with x and y exchanged.
func (f Figure) Transposed() Figure {
	flip := func(p field.Point) field.Point { return field.Point{X: p.Y, Y: p.X} }
	return f.mapped(flip, flip)
}

// Shifted returns the figure moved by a vector.
func (f Figure) Shifted(by field.Point) Figure {
	return f.mapped(by.Add, func(v field.Point) field.Point { return v })
}

// mapped returns the image of the figure under an affine map, which is given for points and for vectors.
func (f Figure) mapped(point, vector func(field.Point) field.Point) Figure {
	image := Figure{Outside: f.Outside, Together: f.Together}
	for _, polygon := range f.Polygons {
		corners := make([]field.Point, len(polygon))
		for k, p := range polygon {
			corners[k] = point(p)
		}
		image.Polygons = append(image.Polygons, corners)
	}
	for _, e := range f.Ellipses {
		image.Ellipses = append(image.Ellipses, Ellipse{point(e.Centre), vector(e.U), vector(e.V)})
	}
	return image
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
func SegmentDistance(p, a, b field.Point) float64 { return p.Sub(Edge{a, b}.Nearest(p)).Norm() }
