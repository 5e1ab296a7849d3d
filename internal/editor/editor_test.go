package editor_test

import (
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/editor"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

func use(e *editor.Editor, name string, path ...field.Point) {
	e.Tool = &editor.Tools[slices.IndexFunc(editor.Tools, func(t editor.Tool) bool { return t.Name == name })]
	e.Press(editor.Pointer{At: path[0], Reach: 0.01})
	for _, p := range path[1:] {
		e.Drag(p, 0)
	}
	e.End()
}

func TestEveryToolAndShapeMakesAnObjectThatSurvivesSaving(t *testing.T) {
	for _, tool := range editor.Tools[2:] {
		for _, shape := range editor.Shapes {
			for _, path := range [][]field.Point{{pt(0.1, 0)}, {pt(0.1, 0), pt(0.12, 0.015), pt(0.09, 0.02)}} {
				physics := map[bool]string{true: scene.Membrane, false: scene.Electrostatics}[tool.Suits(scene.Membrane)]
				e := editor.New(scene.New(physics))
				e.Shape = shape
				use(e, tool.Name, path...)
				if saved := check.Must(scene.Decode(strings.NewReader(e.Scene().Text())))(t); len(saved.Objects) != 1 || !saved.Equal(e.Scene()) {
					t.Errorf("%s, %s, along %v gave:\n%s", tool.Name, shape, path, e.Scene().Text())
				}
			}
		}
	}
}

func TestADragIsOneStepToUndo(t *testing.T) {
	e := editor.New(scene.New(scene.Electrostatics))
	use(e, "+ charge", pt(0.1, 0.1))
	placed := e.Scene()
	use(e, "+ charge", pt(0.101, 0.1), pt(0.2, 0.2), pt(0.301, 0.2))
	use(e, "Select", pt(0.32, 0.2), pt(0.35, 0.2))
	if got, want := *e.Scene().Objects[0].(*scene.Charge), (scene.Charge{At: pt(0.3, 0.2), Q: 1e-9, Sigma: 0.05}); got != want || len(e.Scene().Objects) != 1 {
		t.Fatalf("moved and resized, it is %+v, want %+v", got, want)
	}
	last := e.Scene()
	e.Undo()
	if e.Undo(); !e.Scene().Equal(placed) {
		t.Errorf("two undos gave:\n%s", e.Scene().Text())
	}
	e.Redo()
	if e.Redo(); !e.Scene().Equal(last) {
		t.Errorf("two redos gave:\n%s", e.Scene().Text())
	}
}

func TestManyObjectsAreSelectedSnappedCopiedAndDeleted(t *testing.T) {
	e := editor.New(scene.New(scene.Electrostatics))
	for _, x := range []float64{-0.3, 0, 0.3} {
		use(e, "− charge", pt(x, 0))
	}
	use(e, "Select", pt(-0.1, -0.1), pt(0.4, 0.1))
	e.Snap = 0.05
	use(e, "Select", pt(0, 0), pt(0.013, 0.11))
	check.OK(t, e.Duplicate())
	check.OK(t, e.Delete())
	check.OK(t, e.Paste("[[probe]]\nat = [0.25, 0]"))
	var places []field.Point
	for _, o := range e.Scene().Objects {
		places = append(places, *scene.Positions(o)[0])
	}
	if want := []field.Point{pt(-0.3, 0), pt(0, 0.1), pt(0.3, 0.1), pt(0.25, 0)}; !slices.Equal(places, want) {
		t.Errorf("the objects are at %v, want %v", places, want)
	}
	if e.Paste("hello") == nil || e.Paste(scene.New(scene.Membrane).Add(&scene.Mode{M: 1, N: 1}).Text()) == nil {
		t.Error("something that does not belong was pasted")
	}
}

func TestChangingOneSideMendsTheOthers(t *testing.T) {
	old := scene.New(scene.Electrostatics).Domain
	d := old
	d.Top = scene.Grounded
	old = editor.MendSides(old, d)
	d = old
	d.Left = scene.Periodic
	if d = editor.MendSides(old, d); d.Right != scene.Periodic || d.Bottom != scene.Grounded {
		t.Errorf("the sides are %+v", d)
	}
}

func TestALongPathIsEditedCornerByCorner(t *testing.T) {
	path := &scene.Path{Width: 0.01}
	for k := range 100 {
		path.Points = append(path.Points, pt(float64(k)/256, 0))
	}
	e := editor.New(scene.New(scene.Electrostatics))
	check.OK(t, e.Add(&scene.Conductor{Region: scene.Region{Shape: path}}))
	e.HoldNext(-1)
	check.OK(t, e.Nudge(pt(0, 0.25)))
	check.OK(t, e.Duplicate())
	e.HoldNext(-1)
	check.OK(t, e.Delete())
	got := e.Scene().Objects[0].(*scene.Conductor).Shape.(*scene.Path).Points
	if want := append(slices.Clone(path.Points[:98]), pt(98.5/256, 0.125), pt(99.0/256, 0.25)); !slices.Equal(got, want) {
		t.Errorf("the path ends with %v, want %v", got[96:], want[96:])
	}
	for range 3 {
		e.Undo()
	}
	if at, _ := e.Held(); at != pt(99.0/256, 0) {
		t.Errorf("after undoing it all, the handle at %v is held", at)
	}
}
