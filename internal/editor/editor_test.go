package editor_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fieldlab/internal/check"
	"fieldlab/internal/editor"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

func press(e *editor.Editor, tool editor.ToolID, at field.Point) {
	e.Tool = editor.ToolOf(tool)
	e.Press(editor.Pointer{At: at, Reach: 0.01})
}

func use(e *editor.Editor, tool editor.ToolID, path ...field.Point) {
	press(e, tool, path[0])
	for _, p := range path[1:] {
		e.Drag(p, 0)
	}
	e.End()
}

func places(s scene.Scene) []field.Point {
	var points []field.Point
	for _, o := range s.Objects {
		points = append(points, *scene.Positions(o)[0])
	}
	return points
}

func TestEveryToolAndShapeMakesAnObjectThatSurvivesSaving(t *testing.T) {
	click := []field.Point{pt(0.1, 0)}
	drag := []field.Point{pt(0.1, 0), pt(0.12, 0.015), pt(0.09, 0.02)}
	for _, tool := range editor.Tools {
		if !tool.Places() {
			continue
		}
		home := slices.IndexFunc(physics.Names(), tool.Suits)
		if home < 0 {
			t.Fatalf("%s suits no physics", tool.Name)
		}
		for _, shape := range editor.Shapes {
			for _, path := range [][]field.Point{click, drag} {
				e := editor.New(scene.New(physics.Names()[home]))
				e.Shape = shape
				use(e, tool.ID, path...)
				text := e.Scene().Text()
				saved := check.Must(scene.Decode(strings.NewReader(text)))(t)
				if len(saved.Objects) != 1 || saved.Objects[0].Kind() != tool.Kind || !saved.Equal(e.Scene()) {
					t.Errorf("%s, %s, along %v gave:\n%s", tool.Name, shape, path, text)
				}
			}
		}
	}
}

func TestADragIsOneStepToUndo(t *testing.T) {
	e := editor.New(scene.New(scene.Electrostatics))
	use(e, editor.PositiveChargeTool, pt(0.1, 0.1))
	placed := e.Scene()
	use(e, editor.PositiveChargeTool, pt(0.101, 0.1), pt(0.2, 0.2), pt(0.301, 0.2))
	use(e, editor.SelectTool, pt(0.33, 0.2), pt(0.375, 0.2))
	last := e.Scene()
	want := &scene.Charge{At: pt(0.3, 0.2), Q: 1e-9, Sigma: 0.05}
	if len(last.Objects) != 1 || !scene.SameObject(last.Objects[0], want) {
		t.Fatalf("moved and resized, it is:\n%s", last.Text())
	}
	if last.ID(0) != placed.ID(0) {
		t.Error("the charge has lost its identity")
	}
	e.Undo()
	e.Undo()
	if !e.Scene().Equal(placed) {
		t.Errorf("two undos gave:\n%s", e.Scene().Text())
	}
	e.Redo()
	e.Redo()
	if !e.Scene().Equal(last) {
		t.Errorf("two redos gave:\n%s", e.Scene().Text())
	}
}

func TestManyObjectsAreSelectedSnappedCopiedAndDeleted(t *testing.T) {
	e := editor.New(scene.New(scene.Electrostatics))
	for _, x := range []float64{-0.3, 0, 0.3} {
		use(e, editor.NegativeChargeTool, pt(x, 0))
	}
	use(e, editor.SelectTool, pt(-0.1, -0.1), pt(0.4, 0.1))
	e.Snap = 0.05
	use(e, editor.SelectTool, pt(0, 0), pt(0.013, 0.11))
	check.OK(t, e.Duplicate())
	check.OK(t, e.Delete())
	check.OK(t, e.Paste("[[probe]]\nat = [0.25, 0]"))
	want := []field.Point{pt(-0.3, 0), pt(0, 0.1), pt(0.3, 0.1), pt(0.25, 0)}
	if !slices.Equal(places(e.Scene()), want) {
		t.Errorf("the objects are at %v, want %v", places(e.Scene()), want)
	}
	foreign := scene.New(scene.Membrane).Add(&scene.Mode{M: 1, N: 1})
	for _, text := range []string{"hello", foreign.Text()} {
		if err := e.Paste(text); err == nil {
			t.Errorf("%q was pasted", text)
		}
	}
}

func TestSelectionFollowsItsObjects(t *testing.T) {
	e := editor.New(scene.New(scene.Electrostatics))
	use(e, editor.ProbeTool, pt(0.1, 0))
	use(e, editor.ProbeTool, pt(0.2, 0))
	expect := func(after string, want ...int) {
		t.Helper()
		if !slices.Equal(e.Selection(), want) {
			t.Errorf("after %s the selection is %v, want %v", after, e.Selection(), want)
		}
	}
	check.OK(t, e.Nudge(pt(0, 0.1)))
	charge := &scene.Charge{Q: 1e-9, Sigma: 0.02} // which is listed before probes
	check.OK(t, e.Set(e.Scene().Add(charge)))
	expect("adding a charge", 2)
	check.OK(t, e.Set(e.Scene().Remove(0, 1)))
	expect("removing the others", 0)
	check.OK(t, e.Set(e.Scene().Remove(0).Add(charge)))
	expect("swapping the probe for a charge")
}

func TestDuplicateEndsADragWhereItIs(t *testing.T) {
	e := editor.New(scene.New(scene.Electrostatics))
	use(e, editor.PositiveChargeTool, pt(0, 0))
	press(e, editor.SelectTool, pt(0, 0))
	e.Drag(pt(0.1, 0.1), 0)
	check.OK(t, e.Duplicate())
	e.Drag(pt(0.3, 0.3), 0)
	e.End()
	at := places(e.Scene())
	if len(at) != 2 || at[0] != pt(0.1, 0.1) {
		t.Fatalf("the charges are at %v", at)
	}
	e.Undo()
	if !slices.Equal(places(e.Scene()), at[:1]) {
		t.Errorf("without the copy, the charges are at %v", places(e.Scene()))
	}
}

func TestAnyCommandMayArriveInAnyGesture(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		empty := scene.New(rapid.SampledFrom(physics.Names()).Draw(t, "physics"))
		e := editor.New(empty)
		point := func() field.Point { // from few, so that presses often hit something
			tenths := rapid.IntRange(-1, 1)
			return pt(float64(tenths.Draw(t, "x"))/10, float64(tenths.Draw(t, "y"))/10)
		}
		pressAnywhere := func() {
			e.Shape = rapid.SampledFrom(editor.Shapes).Draw(t, "shape")
			press(e, rapid.SampledFrom(editor.Tools).Draw(t, "tool").ID, point())
		}
		drag := func() { e.Drag(point(), 0) }
		actions := []func(){
			pressAnywhere, pressAnywhere, drag, drag, drag,
			e.End, e.Cancel, e.Undo, e.Redo, e.SelectAll, e.Deselect,
			func() { e.SelectNext(1) },
			func() { e.SelectAnother(-1) },
			func() { e.HoldNext(1) },
			func() { _ = e.Duplicate() }, // each of these may be refused
			func() { _ = e.Delete() },
			func() { _ = e.Nudge(point()) },
			func() { _ = e.Paste("[[probe]]\nat = [0, 0]") },
			func() { _ = e.Set(empty) },
		}
		const steps = 60
		for range steps {
			actions[rapid.IntRange(0, len(actions)-1).Draw(t, "action")]()
			check.OK(t, e.Scene().Validate())
			if slices.ContainsFunc(e.Selection(), func(k int) bool { return k >= len(e.Scene().Objects) }) {
				t.Fatalf("%v are selected of %d objects", e.Selection(), len(e.Scene().Objects))
			}
		}
		for range steps {
			e.Undo()
		}
		if !e.Scene().Equal(empty) {
			t.Fatalf("undoing it all left:\n%s", e.Scene().Text())
		}
	})
}

func TestChangingOneSideMendsTheOthers(t *testing.T) {
	open := scene.New(scene.Electrostatics).Domain
	d := open
	d.Top = scene.Grounded
	grounded := editor.MendSides(open, d)
	d = grounded
	d.Left = scene.Periodic
	d = editor.MendSides(grounded, d)
	if d.Right != scene.Periodic || d.Bottom != scene.Grounded {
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
	want := append(slices.Clone(path.Points[:98]), pt(98.5/256, 0.125), pt(99.0/256, 0.25))
	if !slices.Equal(got, want) {
		t.Errorf("the path ends with %v, want %v", got[96:], want[96:])
	}
	for range 3 {
		e.Undo()
	}
	at, _ := e.Held()
	if at != pt(99.0/256, 0) {
		t.Errorf("after undoing it all, the handle at %v is held", at)
	}
}
