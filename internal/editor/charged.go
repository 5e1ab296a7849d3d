package editor

import (
	"math"
	"slices"
	"strings"

	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

// charged places a sheet or a line where the shape is one, and otherwise a solid.
func charged(s stroke) scene.Object {
	c := &scene.Charged{Region: s.region(), Q: s.usualCharge()}
	others := scene.All[*scene.Charged](s.scene)
	if len(others) > 0 && others[len(others)-1].Q != 0 {
		c.Q = -others[len(others)-1].Q
	}
	makeThin(c)
	return c
}

// arc returns a half ring round the start, whose middle is at the end.
func (s stroke) arc() scene.Shape {
	axis := s.radius()
	middle := math.Round(math.Atan2(axis.Y, axis.X) * 180 / math.Pi)
	arc := s.ring()
	arc.Angles = [2]float64{middle - 90, middle + 90}
	return arc
}

func (s stroke) ring() *scene.Arc {
	radius := Rounded(s.radius().Norm(), 3)
	return &scene.Arc{At: s.start(), Radius: radius, Angles: [2]float64{0, 360}, Width: min(2*s.unit, radius/2)}
}

// ballShapes holds what each kind of object can be among balls of charge, where a loop is a sphere.
var ballShapes = map[string][]Shape{
	"charged": {Bar, Arc, Ring, FreehandLine},
	"loop":    {Circle},
}

// ShapesOf returns the shapes that a tool can draw in the scene.
func (e *Editor) ShapesOf(t *Tool) []Shape {
	if !t.Shaped {
		return nil
	}
	if few, ok := ballShapes[t.Kind]; ok && e.Geometry().OfBalls {
		return few
	}
	return Shapes
}

// ShapeOf returns the shape that a tool draws: the chosen one, if it can.
func (e *Editor) ShapeOf(t *Tool) Shape {
	offered := e.ShapesOf(t)
	if len(offered) == 0 || slices.Contains(offered, e.Shape) {
		return e.Shape
	}
	return offered[0]
}

// Reworded returns a tool's name or hint, which is written for planar scenes, in the words of the scene's geometry.
func (e *Editor) Reworded(text string) string {
	g := e.Geometry()
	planar := physics.Planar
	return strings.NewReplacer(planar.LoopName, g.LoopName, planar.ChargeName, g.ChargeName).Replace(text)
}
