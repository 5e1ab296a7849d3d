package editor

import (
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestACornerOfAHoleIsEdited(t *testing.T) {
	triangle := func(size float64) []field.Point { return []field.Point{{X: -size}, {X: size}, {Y: size}} }
	shape := &scene.Polygons{Outlines: [][]field.Point{triangle(0.5), triangle(0.25)}}
	e := New(scene.New(scene.Electrostatics))
	check.OK(t, e.Add(&scene.Conductor{Region: scene.Region{Shape: shape}}))
	e.held = 5 // the second corner of the hole
	check.OK(t, e.Duplicate())
	at, _ := e.Held()
	edited := e.Scene().Objects[0].(scene.Shaped).Area().Figure().Polygons
	if at != (field.Point{X: 0.125, Y: 0.125}) || len(edited[1]) != 4 || len(shape.Outlines[1]) != 3 {
		t.Errorf("the new corner is at %v, in %v, and the old shape is now %v", at, edited, shape.Outlines)
	}
	check.OK(t, e.Delete())
	if e.Delete() == nil {
		t.Error("a hole was left with two corners")
	}
}
