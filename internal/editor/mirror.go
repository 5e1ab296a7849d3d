package editor

import (
	"math"

	"fieldlab/internal/geometry"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// A turned scene is shown on both sides of its axis, and can be edited on either. Its bodies are kept on the right.

// isTurned reports whether an object is a body of revolution, in a scene that has an axis. The others, such as probes
// and particles, are only where they are put.
func isTurned(o scene.Object) bool {
	_, shaped := o.(scene.Shaped)
	_, charge := o.(*scene.Charge)
	return shaped || charge
}

// pictureOf returns the part of the plane that is shown: the domain, with any mirror image of it.
func pictureOf(s scene.Scene) field.Box {
	box := s.Domain.Box
	if physics.GeometryOf(s.Geometry).Mirrored {
		box.Min.X = -box.Max.X
	}
	return box
}

// hasImage reports whether an object of the scene is shown on both sides of an axis.
func (e *Editor) hasImage(o scene.Object) bool { return e.Geometry().Mirrored && isTurned(o) }

// liesLeft reports whether most of a body is at negative x.
func liesLeft(o scene.Object) bool {
	box := boundsOf(o)
	return isTurned(o) && box.Centre().X < -1e-9*box.Size().X
}

// reflected returns the image of a body in the y axis.
func reflected(o scene.Object) scene.Object {
	o = scene.Clone(o)
	for _, p := range scene.Positions(o) {
		*p = geometry.Mirror(*p)
	}
	shaped, ok := o.(scene.Shaped)
	if !ok {
		return o
	}
	switch shape := shaped.Area().Shape.(type) {
	case *scene.Ellipse:
		shape.Angle = 0 - shape.Angle
	case *scene.Arc:
		shape.Angles = [2]float64{180 - shape.Angles[1], 180 - shape.Angles[0]}
	}
	return o
}

// onRight returns a body that has been drawn or moved left of the axis as its image, and any other object as it is.
func (e *Editor) onRight(o scene.Object) scene.Object {
	if e.hasImage(o) && liesLeft(o) {
		return reflected(o)
	}
	return o
}

// keptOnRight is onRight for the selected objects of an edited scene.
func (e *Editor) keptOnRight(s scene.Scene) scene.Scene {
	if !e.Geometry().Mirrored {
		return s
	}
	objects := map[int]scene.Object{}
	for _, k := range e.selection {
		objects[k] = e.onRight(s.Objects[k])
	}
	return s.Replace(objects)
}

// onImage reports whether a point is on the side of the axis where an object is only an image.
func (e *Editor) onImage(o scene.Object, at field.Point) bool {
	if c, ok := o.(*scene.Charge); ok && c.At.X < 0 { // as a file may have it
		at = geometry.Mirror(at)
	}
	return e.hasImage(o) && at.X < 0
}

// throughMirror lets the gesture that has just begun be made on the image of its object.
func (e *Editor) throughMirror() {
	gesture := e.gesture
	e.gesture = func(to field.Point, now float64) { gesture(geometry.Mirror(to), now) }
}

// ontoAxis moves a point that is within reach of an axis onto it.
func (e *Editor) ontoAxis(at field.Point, reach float64) field.Point {
	if e.Geometry().Mirrored && math.Abs(at.X) <= reach {
		at.X = 0
	}
	return at
}
