package editor_test

import (
	"math"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/editor"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func editorOf(objects ...scene.Object) *editor.Editor {
	return editor.New(scene.New(scene.Electrostatics).Add(objects...))
}

func chargeAt(x, y float64) *scene.Charge { return &scene.Charge{At: pt(x, y), Q: 1e-9, Sigma: 0.005} }

func metal(shape scene.Shape) *scene.Conductor {
	return &scene.Conductor{Region: scene.Region{Shape: shape}}
}

func wantPlaces(t *testing.T, o scene.Object, want ...field.Point) {
	t.Helper()
	var got []field.Point
	for _, p := range scene.Positions(o) {
		got = append(got, *p)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the %s is at %v, want %v", o.Kind(), got, want)
	}
}

func selected(e *editor.Editor) scene.Object { return e.Scene().Objects[e.Selection()[0]] }

func TestDrawingFromAChargeLeavesItAlone(t *testing.T) {
	for _, tool := range []editor.ToolID{editor.RulerTool, editor.CutTool, editor.LoopTool, editor.DielectricTool} {
		for _, start := range []field.Point{pt(0.105, 0.1), pt(0.13, 0.1)} { // on its icon, and on its handle
			e := editorOf(chargeAt(0.1, 0.1))
			e.SelectAll()
			use(e, tool, start, pt(0.3, 0.3))
			charges := scene.All[*scene.Charge](e.Scene())
			if len(e.Scene().Objects) != 2 || *charges[0] != *chargeAt(0.1, 0.1) {
				t.Errorf("%s gave:\n%s", editor.ToolOf(tool).Name, e.Scene().Text())
			}
		}
	}
}

func TestTheWidthHandleLeavesTheIconFree(t *testing.T) {
	e := editorOf(chargeAt(0, 0))
	e.SelectAll()
	use(e, editor.SelectTool, pt(0.009, 0), pt(0.109, 0))
	if !scene.SameObject(selected(e), chargeAt(0.1, 0)) {
		t.Fatalf("dragged by its edge, it is:\n%s", e.Scene().Text())
	}
	handle := e.Handles(0.01)[0]
	check.Near(t, "place of the handle", handle.X, 0.13, 1e-12)
	use(e, editor.SelectTool, handle, pt(0.16, 0))
	check.Within(t, "σ, with the handle twice as far out", selected(e).(*scene.Charge).Sigma, 0.01, 1e-12)
}

func TestARulerSnapsToCentresAndOutlines(t *testing.T) {
	e := editorOf(chargeAt(0.12345, 0.1), metal(&scene.Circle{At: pt(-0.2, 0), Radius: 0.1234}))
	use(e, editor.RulerTool, pt(0.13, 0.105), pt(-0.11, 0.09))
	ruler := selected(e).(*scene.Ruler)
	check.Near(t, "start, from the charge", ruler.From.Sub(pt(0.12345, 0.1)).Norm(), 0, 0)
	check.Near(t, "end, from the centre", ruler.To.Sub(pt(-0.2, 0)).Norm(), 0.1234, 1e-6)
	use(e, editor.SelectTool, ruler.To, pt(-0.195, 0.004))
	wantPlaces(t, selected(e), pt(0.12345, 0.1), pt(-0.2, 0))

	e.Deselect()
	use(e, editor.SelectTool, pt(0.12, 0.1))
	if selected(e).Kind() != "charge" {
		t.Errorf("under the ruler's end, the %s is picked", selected(e).Kind())
	}
}

func TestShiftKeepsLinesLevel(t *testing.T) {
	e := editorOf()
	shifted := func(tool editor.ToolID, from, to field.Point) scene.Object {
		e.Tool = editor.ToolOf(tool)
		e.Press(editor.Pointer{At: from, Reach: 0.01, Extend: true})
		e.Drag(to, 0)
		e.End()
		return selected(e)
	}
	wantPlaces(t, shifted(editor.CutTool, pt(-0.3, 0.1), pt(0.2, 0.17)), pt(-0.3, 0.1), pt(0.2, 0.1))
	wantPlaces(t, shifted(editor.SelectTool, pt(0.2, 0.1), pt(-0.28, -0.2)), pt(-0.3, 0.1), pt(-0.3, -0.2))
	wantPlaces(t, shifted(editor.RulerTool, pt(0, 0), pt(0.22, 0.18)), pt(0, 0), pt(0.2, 0.2))
	e.Shape = editor.Rectangle
	wantPlaces(t, shifted(editor.ConductorTool, pt(0, -0.1), pt(0.3, -0.2)), pt(0, -0.1), pt(0.2, -0.3))

	press(e, editor.SelectTool, pt(0.1, -0.2))
	e.Level = true
	e.Drag(pt(0.2, -0.18), 0)
	wantPlaces(t, selected(e), pt(0.1, -0.1), pt(0.3, -0.3))
}

func TestAShapeIsPickedAcrossAPeriodicSide(t *testing.T) {
	s := scene.New(scene.Electrostatics).Add(metal(&scene.Circle{At: pt(0.45, 0), Radius: 0.2}))
	for side, want := range map[string]bool{scene.Periodic: true, scene.Grounded: false} {
		s.Domain = s.Domain.WithSides(side)
		_, hit := editor.New(s).Hit(editor.Pointer{At: pt(-0.42, 0), Reach: 0.01})
		if hit != want {
			t.Errorf("with %s sides, that it is hit is %v", side, hit)
		}
	}
}

func TestObjectsAreAlignedAndSpaced(t *testing.T) {
	for way, want := range map[editor.Alignment][]field.Point{
		editor.AlignLeft:     {pt(-0.2, 0.1), pt(-0.3, 0), pt(-0.3, 0.3)},
		editor.AlignInColumn: {pt(0, 0.1), pt(0, 0), pt(0, 0.3)},
		editor.AlignTop:      {pt(0.2, 0.2), pt(-0.3, 0.3), pt(-0.2, 0.3)},
		editor.AlignInRow:    {pt(0.2, 0.15), pt(-0.3, 0.15), pt(-0.2, 0.15)},
		editor.SpaceAlongX:   {pt(0.2, 0.1), pt(-0.3, 0), pt(-0.05, 0.3)},
	} {
		e := editorOf(metal(&scene.Circle{At: pt(0.2, 0.1), Radius: 0.1}), chargeAt(-0.3, 0), chargeAt(-0.2, 0.3))
		before := e.Scene()
		e.SelectAll()
		check.OK(t, e.Align(way))
		for k, at := range places(e.Scene()) {
			check.Near(t, way.String(), at.Sub(want[k]).Norm(), 0, 1e-14)
		}
		e.Undo()
		e.Select(0)
		if !e.Scene().Equal(before) || e.CanAlign(way) {
			t.Errorf("%s is not one step, or takes a single object", way)
		}
	}
}

func TestSeveralObjectsAreEditedAtOnce(t *testing.T) {
	other := chargeAt(0.2, 0)
	other.Q = -2e-9
	e := editorOf(chargeAt(0, 0), other, &scene.Probe{})
	e.Select(0, 1)
	properties, mixed := e.Shared()
	if len(properties) != 2 || properties[0].Key != "q" || !slices.Equal(mixed, []bool{true, false}) {
		t.Fatalf("they share %v, of which %v differ", properties, mixed)
	}
	setWidth := func(width float64) (scene.Scene, error) {
		return e.WithShared(func(p []scene.Property) { *p[1].Numbers()[0] = width })
	}
	for k, c := range scene.All[*scene.Charge](check.Must(setWidth(0.03))(t)) {
		check.SameBits(t, "σ and q", []float64{c.Sigma, c.Q}, []float64{0.03, []float64{1e-9, -2e-9}[k]})
	}
	if _, err := setWidth(math.NaN()); err == nil || other.Sigma != 0.005 {
		t.Errorf("a bad width gave the error %v, and left σ = %g", err, other.Sigma)
	}
	e.SelectAll()
	properties, _ = e.Shared()
	check.Near(t, "properties shared with a probe", float64(len(properties)), 0, 0)
}

func TestObjectsHaveATeachersNames(t *testing.T) {
	e := editorOf()
	e.Shape = editor.Bar
	tools := []editor.ToolID{
		editor.ConductorTool, editor.ConductorTool, editor.FieldLineTool, editor.EquipotentialTool, editor.CutTool,
	}
	for k, tool := range tools {
		use(e, tool, pt(0.1*float64(k), 0.1*float64(k)))
	}
	var got []string
	for k, d := range editor.Describe(e.Scene()) {
		got = append(got, d.String()+":"+d.Value)
		if d.Tool.ID != tools[k] {
			t.Errorf("%s has the tool %s", d, d.Tool.Name)
		}
	}
	// In open space the first conductor is charged, so that it has a field.
	want := []string{
		"Conductor 1 (bar):1 nC/m", "Conductor 2 (bar):-1 nC/m", "Field line 1:", "Equipotential 1:", "Cut 1:",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
