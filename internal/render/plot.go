package render

import (
	"math"

	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// Camera says what part of a field is shown. The zero value shows all of it.
type Camera struct {
	Zoom       float64 // in doublings
	Centre     field.Point
	Turn, Tilt float64 // of a 3-D surface, in radians from where it starts
}

// Turned returns the camera moved round a surface and up, in radians.
// It stops just above the plane, and straight over it.
func (c Camera) Turned(turn, tilt float64) Camera {
	const lowest = 0.05
	c.Turn += turn
	c.Tilt = min(max(c.Tilt+tilt, lowest-startTilt), math.Pi/2-startTilt)
	return c
}

// Plot is where a part of the plane lies on a canvas.
type Plot struct {
	Rect field.Box // on the canvas
	Box  field.Box // in the plane
}

// ToCanvas returns where a point of the plane is drawn.
func (p Plot) ToCanvas(at field.Point) field.Point {
	const far = 1e7 // which keeps a distant point's arithmetic finite
	x := (at.X - p.Box.Min.X) / p.Box.Size().X * p.Rect.Size().X
	y := (at.Y - p.Box.Min.Y) / p.Box.Size().Y * p.Rect.Size().Y
	return pt(p.Rect.Min.X+min(max(x, -far), far), p.Rect.Max.Y-min(max(y, -far), far))
}

// ToPlane is the inverse of ToCanvas.
func (p Plot) ToPlane(at field.Point) field.Point {
	x := (at.X - p.Rect.Min.X) / p.Rect.Size().X * p.Box.Size().X
	y := (p.Rect.Max.Y - at.Y) / p.Rect.Size().Y * p.Box.Size().Y
	return p.Box.Min.Add(pt(x, y))
}

// Scale returns the points in a unit of the plane.
func (p Plot) Scale() float64 { return p.Rect.Size().X / p.Box.Size().X }

// line returns where the points of a line are drawn.
func (p Plot) line(points ...field.Point) []field.Point {
	drawn := make([]field.Point, len(points))
	for k, at := range points {
		drawn[k] = p.ToCanvas(at)
	}
	return drawn
}

func (p Plot) lines(lines [][]field.Point) [][]field.Point {
	drawn := make([][]field.Point, len(lines))
	for k, line := range lines {
		drawn[k] = p.line(line...)
	}
	return drawn
}

// curves is lines for those that have very many points. It also returns them [thinned].
func (p Plot) curves(lines [][]field.Point) (drawn, thin [][]field.Point) {
	drawn = make([][]field.Point, len(lines))
	thin = make([][]field.Point, len(lines))
	parallel.For(len(lines), func(k int) {
		drawn[k] = p.line(lines[k]...)
		thin[k] = thinnedLine(drawn[k])
	})
	return drawn, thin
}
