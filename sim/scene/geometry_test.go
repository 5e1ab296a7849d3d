package scene_test

import (
	"math"
	"strings"
	"testing"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func inGeometry(geometry, rest string) (scene.Scene, error) {
	head := "physics = \"electrostatics\"\n[electrostatics]\ngeometry = \"" + geometry + "\"\n"
	return scene.Decode(strings.NewReader(head + rest))
}

const (
	halfPlane = "[domain]\nx = [0, 1]\n"
	ball      = "circle = { at = [0, 0], radius = 0.1 }\n"
	rod       = "[[charged]]\nq = 1e-9\nsegment = { from = [0, 0], to = [0.1, 0] }\n"
)

func TestGeometriesRefuseWhatTheyCannotHold(t *testing.T) {
	for _, c := range []struct{ geometry, rest, want string }{
		{"spherical", "", "must be one of planar, points, axisymmetric"},
		{"points", "[[conductor]]\npotential = 1\n" + ball, `conductor 1: geometry = "points" has no such`},
		{"points", "[[charged]]\nq = 1\n" + ball, "a row of balls"},
		{"points", "[[loop]]\nrect = { from = [0, 0], to = [1, 1] }", "a loop is a sphere"},
		{"points", "[domain]\nboundary = \"grounded\"", "is open space"},
		{"axisymmetric", "", "write x = [0, 0.5]"},
		{"axisymmetric", halfPlane + `boundary = "periodic"`, "right side cannot be periodic"},
		{"axisymmetric", "applied_field = [1, 0]\n" + halfPlane, "along the axis"},
		{"planar", "[[charged]]\nq = 1\noutside = true\n" + ball, "outside a shape"},
		{"planar", "[[charged]]\nq = 1\nsegment = { from = [1, 0], to = [1, 0] }", "no length"},
		{"planar", "[[loop]]\narc = { at = [0, 0], radius = 1, angles = [5, 5] }", "more than 0"},
		{"planar", "[[loop]]\narc = { at = [0, 0], radius = 1, angles = [0, 400] }", "at most 360"},
	} {
		_, err := inGeometry(c.geometry, c.rest)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %q: got %v, want %q", c.geometry, c.rest, err, c.want)
		}
	}
}

func TestGeometriesAreSavedAndRead(t *testing.T) {
	const walls = `boundary = { right = "grounded", bottom = "periodic", top = "periodic" }`
	for _, c := range []struct{ geometry, rest, version string }{
		{"planar", "", "version = 1"},
		{"planar", rod, "version = 2"},
		{"Points", rod + "[[loop]]\n" + ball, "version = 2"},
		{"axisymmetric", halfPlane + walls, "version = 2"},
	} {
		s, err := inGeometry(c.geometry, c.rest)
		if err != nil {
			t.Fatal(err)
		}
		again, err := scene.Decode(strings.NewReader(s.Text()))
		if err != nil || !again.Equal(s) || !strings.HasPrefix(s.Text(), c.version) {
			t.Errorf("%v in\n%s", err, s.Text())
		}
	}
	unset := scene.New(scene.Electrostatics)
	unset.Geometry = ""
	if unset.Validate() != nil || unset.Text() != scene.New(scene.Electrostatics).Text() {
		t.Errorf("the zero value is not planar:\n%s", unset.Text())
	}
}

func TestGeometryGivesChargesTheirUnit(t *testing.T) {
	s := scene.New(scene.Electrostatics)
	for geometry, want := range map[string]string{scene.Planar: "Line charge C/m", scene.Points: "Charge C"} {
		s.Geometry = geometry
		q := s.PropertiesOf(&scene.Charge{})[1]
		if q.Label+" "+q.Unit != want {
			t.Errorf("%s: got %s in %s, want %s", geometry, q.Label, q.Unit, want)
		}
	}
}

func TestArcRunsAnticlockwise(t *testing.T) {
	arc := &scene.Arc{Radius: 1, Angles: [2]float64{300, 60}, Width: 0.2}
	loop := &scene.Loop{Region: scene.Region{Shape: arc}}
	for at, want := range map[field.Point]bool{{X: 1.09}: true, {X: 0.89}: false, {X: -1}: false, {Y: 1}: false} {
		if loop.Figure().Contains(at) != want {
			t.Errorf("it holds %v: want %v", at, want)
		}
	}
	scene.Handles(loop)[1].Drag(field.Point{X: -3})
	if !(math.Abs(arc.Sweep()-240) < 1e-12) {
		t.Errorf("after a drag of its end, it covers %v", arc.Angles)
	}
	arc.Angles = [2]float64{-90, 270}
	if loop.Figure().Contains(field.Point{}) || !loop.Figure().Contains(field.Point{X: -1}) {
		t.Error("a whole turn is not a ring")
	}
	if arc.Point(0) != (field.Point{Y: -1}) {
		t.Errorf("it starts at %v, off the axis", arc.Point(0))
	}
}
