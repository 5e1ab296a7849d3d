package render

import (
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
)

const (
	surfaceHeight = 0.3 // of the colour range, over the longer side
	floorLevel    = -0.7 * surfaceHeight
	startTurn     = -0.5
	startTilt     = 0.6
)

// projection shows a 3-D surface, whose longer side is 1 and whose middle is the origin, without perspective.
type projection struct {
	sides      field.Point
	turn, tilt field.Point // cosine and sine
	centre     field.Point
	scale      float64
}

// newProjection fits the surface into a box, at a scale that stays as it turns.
func newProjection(plane, within field.Box, camera Camera) *projection {
	camera = camera.Turned(0, 0)
	v := &projection{
		sides:  plane.Size().Scale(1 / max(plane.Size().X, plane.Size().Y)),
		turn:   polar(startTurn + camera.Turn),
		tilt:   polar(startTilt + camera.Tilt),
		centre: within.Centre(),
	}
	width := v.sides.Norm()
	height := width*v.tilt.Y - 2*floorLevel*v.tilt.X
	v.scale = min(within.Size().X/width, within.Size().Y/height)
	return v
}

// turned returns how far a vector of the plane points to the viewer's right, and away.
func (v *projection) turned(d field.Point) (right, away float64) {
	return d.X*v.turn.X - d.Y*v.turn.Y, d.X*v.turn.Y + d.Y*v.turn.X
}

func (v *projection) project(on field.Point, z float64) (at field.Point, depth float64) {
	right, away := v.turned(on)
	up := away*v.tilt.Y + z*v.tilt.X
	return v.centre.Add(pt(right, -up).Scale(v.scale)), away*v.tilt.X - z*v.tilt.Y
}

func (v *projection) place(on field.Point, z float64) field.Point {
	at, _ := v.project(on, z)
	return at
}

func (v *projection) corners() []field.Point {
	return canvas.Corners(around(field.Point{}, v.sides.Scale(0.5)))
}

// heightOf returns the height of a place on the colour scale. Beyond the scale, the surface is soon cut off.
func heightOf(place float32) float64 {
	if math.IsNaN(float64(place)) {
		return 0
	}
	return min(max(surfaceHeight*(float64(place)-0.5), floorLevel), -floorLevel)
}
