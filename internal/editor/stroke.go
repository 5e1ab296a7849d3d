package editor

import (
	"math"
	"slices"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Shape identifies something that a shaped tool can draw.
type Shape int

// The shapes.
const (
	Circle Shape = iota
	Rectangle
	Bar
	Ellipse
	Triangle
	Lens
	Arc
	Ring
	FreehandArea
	FreehandLine
)

// Shapes lists the shapes, in the order in which they are offered.
var Shapes = []Shape{Circle, Rectangle, Bar, Ellipse, Triangle, Lens, Arc, Ring, FreehandArea, FreehandLine}

var shapeNames = map[Shape]string{
	Circle:       "circle",
	Rectangle:    "rectangle",
	Bar:          "bar",
	Arc:          "arc",
	Ring:         "ring",
	Ellipse:      "ellipse",
	Triangle:     "triangle",
	Lens:         "lens",
	FreehandArea: "freehand area",
	FreehandLine: "freehand line",
}

// String returns what users call the shape.
func (s Shape) String() string { return shapeNames[s] }

// stroke is the path of the pointer since it was pressed.
type stroke struct {
	path  []field.Point
	unit  float64
	scene scene.Scene // as it was at the press
	shape Shape
	now   float64
}

func (s stroke) start() field.Point { return s.path[0] }

func (s stroke) end() field.Point { return s.path[len(s.path)-1] }

func (s stroke) isFreehand(t *Tool) bool {
	return t.Shaped && (s.shape == FreehandArea || s.shape == FreehandLine)
}

// advances reports whether a move of the pointer is large enough to count.
func (s stroke) advances(to field.Point, t *Tool, reach float64) bool {
	step := to.Sub(s.end()).Norm()
	switch {
	case t.trail:
		return step >= 3*s.unit
	case s.isFreehand(t) || len(s.path) == 1:
		return step >= reach/2
	}
	return step > 0
}

// line returns the ends of the drag or, after a mere click, the ends of a line that reaches so far each way.
func (s stroke) line(reach field.Point) (from, to field.Point) {
	return s.draggedOr(s.start(), reach)
}

// horizontal is line for a level one that is centred in the domain, and spans a share of it.
func (s stroke) horizontal(share float64) (from, to field.Point) {
	picture := pictureOf(s.scene)
	middle := field.Point{X: picture.Centre().X, Y: s.start().Y}
	return s.draggedOr(middle, field.Point{X: share / 2 * picture.Size().X})
}

// vertical is line for an upright one that spans the domain.
func (s stroke) vertical() (from, to field.Point) {
	middle := field.Point{X: s.start().X, Y: s.scene.Domain.Centre().Y}
	return s.draggedOr(middle, field.Point{Y: s.scene.Domain.Size().Y / 2})
}

func (s stroke) draggedOr(middle, reach field.Point) (from, to field.Point) {
	if s.start() != s.end() {
		return s.start(), s.end()
	}
	return middle.Sub(reach), middle.Add(reach)
}

// radius returns the drag as a vector, or a usual one after a mere click.
func (s stroke) radius() field.Point {
	if s.start() == s.end() {
		return field.Point{X: 12 * s.unit}
	}
	return s.end().Sub(s.start())
}

func (s stroke) region() scene.Region { return scene.Region{Shape: s.outline()} }

// outline returns the shape that the stroke draws. A freehand one with too few points is a circle or a bar.
func (s stroke) outline() scene.Shape {
	switch {
	case s.shape == Rectangle:
		from, to := s.line(field.Point{X: 14 * s.unit, Y: 8 * s.unit})
		return &scene.Rect{From: from, To: to}
	case s.shape == Arc:
		return s.arc()
	case s.shape == Ring:
		return s.ring()
	case s.shape == Ellipse:
		return s.ellipse()
	case s.shape == Triangle:
		return s.triangle()
	case s.shape == Lens:
		from, to := s.line(field.Point{Y: 25 * s.unit})
		return &scene.Lens{From: from, To: to, Thickness: Rounded(0.3*to.Sub(from).Norm(), 2)}
	case s.shape == FreehandArea && len(s.path) > 2:
		return &scene.Polygon{Points: slices.Clone(s.path)}
	case s.shape == FreehandLine && len(s.path) > 1:
		return &scene.Path{Points: slices.Clone(s.path), Width: s.unit}
	case s.shape == Bar || s.shape == FreehandLine:
		from, to := s.line(field.Point{Y: 25 * s.unit})
		return &scene.Segment{From: from, To: to, Width: 2 * s.unit}
	}
	return &scene.Circle{At: s.start(), Radius: Rounded(s.radius().Norm(), 3)}
}

func (s stroke) ellipse() scene.Shape {
	axis := s.radius()
	length := Rounded(axis.Norm(), 3)
	return &scene.Ellipse{
		At:    s.start(),
		Radii: field.Point{X: length, Y: length / 2},
		Angle: math.Round(math.Atan2(axis.Y, axis.X) * 180 / math.Pi),
	}
}

// triangle returns an equilateral one round the start, with a corner at the end.
func (s stroke) triangle() scene.Shape {
	axis := s.radius()
	tip := s.start().Add(axis)
	base := s.start().Sub(axis.Scale(0.5))
	halfBase := field.Point{X: -axis.Y, Y: axis.X}.Scale(0.866)
	return &scene.Polygon{Points: []field.Point{tip, base.Add(halfBase), base.Sub(halfBase)}}
}
