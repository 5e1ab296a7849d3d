package geometry

import (
	"math"
	"slices"

	"fieldlab/sim/field"
)

// Mirrored returns the section of the body that the figure's part in x ≥ 0 sweeps round the y axis:
// that part and its mirror image, joined where they meet.
func (f Figure) Mirrored() Figure {
	const corners = 512 // of an ellipse that the axis cuts
	both := Figure{Outside: f.Outside, Together: f.Together || len(f.Polygons) == 1}
	polygons := slices.Clone(f.Polygons)
	for _, e := range f.Ellipses {
		alone := Figure{Ellipses: []Ellipse{e}}
		upright := math.Abs(e.U.X*e.U.Y+e.V.X*e.V.Y) <= 1e-12*(e.U.Dot(e.U)+e.V.Dot(e.V))
		switch {
		case alone.Bounds().Min.X >= 0:
			both.Ellipses = append(both.Ellipses, e, Ellipse{Mirror(e.Centre), Mirror(e.U), Mirror(e.V)})
		case e.Centre.X == 0 && upright:
			both.Ellipses = append(both.Ellipses, e)
		default:
			polygons = append(polygons, alone.Outlines(corners)...)
		}
	}
	for _, polygon := range polygons {
		both.Polygons = append(both.Polygons, mirroredOutlines(polygon)...)
	}
	return both
}

// mirroredOutlines closes each stretch of a polygon that lies right of the axis with its own mirror image.
func mirroredOutlines(polygon []field.Point) [][]field.Point {
	start := slices.IndexFunc(polygon, func(p field.Point) bool { return p.X <= 0 })
	if start < 0 {
		return [][]field.Point{polygon, Mirrored(polygon)}
	}
	if !slices.ContainsFunc(polygon, func(p field.Point) bool { return p.X != 0 }) { // a wire along the axis
		return [][]field.Point{polygon}
	}
	var outlines [][]field.Point
	var stretch []field.Point
	for a, b := range sides(slices.Concat(polygon[start:], polygon[:start])) {
		if (a.X > 0) != (b.X > 0) {
			stretch = append(stretch, field.Point{Y: a.Y + (b.Y-a.Y)*a.X/(a.X-b.X)})
		}
		if b.X > 0 {
			stretch = append(stretch, b)
		} else if stretch != nil {
			back := Mirrored(stretch[1 : len(stretch)-1])
			slices.Reverse(back)
			outlines = append(outlines, append(stretch, back...))
			stretch = nil
		}
	}
	return outlines
}

// Mirrored returns the images of some points in the y axis.
func Mirrored(points []field.Point) []field.Point {
	images := make([]field.Point, len(points))
	for k, p := range points {
		images[k] = Mirror(p)
	}
	return images
}

// Mirror returns the image of a point, or of a vector, in the y axis.
func Mirror(p field.Point) field.Point { return field.Point{X: 0 - p.X, Y: p.Y} }

// Folded returns a point or its image in the y axis, whichever has x ≥ 0.
func Folded(p field.Point) field.Point { return field.Point{X: math.Abs(p.X), Y: p.Y} }
