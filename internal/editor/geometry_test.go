package editor_test

import (
	"slices"
	"strings"
	"testing"

	"fieldlab/assets"
	"fieldlab/internal/check"
	"fieldlab/internal/editor"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func editing(t *testing.T, tables string) *editor.Editor {
	t.Helper()
	return editor.New(check.Must(scene.Decode(strings.NewReader("physics = \"electrostatics\"\n" + tables)))(t))
}

func turnedEditor(t *testing.T, tables string) *editor.Editor {
	t.Helper()
	return editing(t, "[domain]\nx = [0, 0.5]\n[electrostatics]\ngeometry = \"axisymmetric\"\n"+tables)
}

func switchTo(t *testing.T, e *editor.Editor, g *physics.Geometry, says ...string) {
	t.Helper()
	changes := strings.Join(check.Must(e.SetGeometry(g))(t), " ")
	for _, words := range says {
		if !strings.Contains(changes, words) {
			t.Errorf("%q does not say %q", changes, words)
		}
	}
}

func TestEveryExampleTakesEveryGeometryInOneStep(t *testing.T) {
	for _, example := range assets.Examples() {
		s := check.Must(scene.Decode(strings.NewReader(example.Text)))(t)
		for _, g := range physics.Geometries {
			e := editor.New(s)
			if s.Physics != scene.Electrostatics || g == e.Geometry() {
				continue
			}
			changes, err := e.SetGeometry(g)
			if err != nil || e.Geometry() != g || len(e.Scene().Objects) != len(s.Objects) && len(changes) == 0 {
				t.Errorf("%s as %s: %v, %q", example.Name, g.Name, err, changes)
			}
			e.Undo()
			if !e.Scene().Equal(s) || e.CanUndo() {
				t.Errorf("%s as %s is not undone in one step", example.Name, g.Name)
			}
		}
	}
}

func TestPointChargesSayWhatTheyCannotKeep(t *testing.T) {
	e := editing(t, `
		domain.boundary = "grounded"
		conductor = [{ name = "can", potential = 1, circle = { at = [0, 0], radius = 0.1 } }]
		loop = [{ rect = { from = [0, 0], to = [0.2, 0.2] } }]
		charged = [
			{ q = 2, rect = { from = [0, 0], to = [0.2, 0.2] } },
			{ q = 3, segment = { from = [0, 0], to = [0.2, 0], width = 0.01 } },
		]`)
	e.Tool = editor.ToolOf(editor.ConductorTool)
	switchTo(t, e, physics.Points, "undo: can.", "now open", "round: Gauss sphere 1", "Charged shape 2", "in C.")
	s := e.Scene()
	if scene.All[*scene.Charge](s)[0].Q != 2 || scene.All[*scene.Charged](s)[0].Q != 3 || e.Tool.Places() {
		t.Errorf("with the tool %s, the scene is\n%s", e.Tool.Name, s.Text())
	}
	var described []string
	for _, d := range editor.Describe(s) {
		described = append(described, d.Name+" "+d.Value)
	}
	if !slices.Equal(described, []string{"Charged shape 1 3 C", "Gauss sphere 1 ", "Charge 1 2 C"}) {
		t.Errorf("its objects are %q", described)
	}
}

func TestSymmetricSceneComesBackFromTurning(t *testing.T) {
	e := editing(t, `
		conductor = [{ potential = 1, rect = { from = [-0.3, 0.1], to = [0.3, 0.12] } }]
		charge = [{ at = [0.2, 0], q = 1, sigma = 0.02 }, { at = [-0.2, 0], q = 1, sigma = 0.02 }]`)
	planar := e.Scene()
	switchTo(t, e, physics.Axisymmetric, "mirror images: Charge 2")
	check.Near(t, "the cells' size", e.Scene().Domain.Spacing(), planar.Domain.Spacing(), 0)
	switchTo(t, e, physics.Planar, "two parts")
	if !e.Scene().Equal(planar) {
		t.Errorf("it came back as\n%s", e.Scene().Text())
	}
}

func TestTurningLosesNothingLeftOfTheAxis(t *testing.T) {
	e := editing(t, `
		electrostatics.applied_field = [3, 4]
		charge = [{ at = [-0.2, 0], q = 1, sigma = 0.02 }, { at = [0.2, 0], q = -1, sigma = 0.02 }]`)
	switchTo(t, e, physics.Axisymmetric, "moved by 500 mm", "along the axis")
	s := e.Scene()
	if !slices.Equal(places(s), []field.Point{pt(0.3, 0), pt(0.7, 0)}) || s.AppliedField != pt(0, 5) {
		t.Errorf("it became\n%s", s.Text())
	}
}

func TestTurnedSceneIsEditedOnEitherSide(t *testing.T) {
	e := turnedEditor(t, "")
	want := func(what string, at ...field.Point) {
		t.Helper()
		if !slices.Equal(places(e.Scene()), at) {
			t.Fatalf("after %s, the objects are at %v, want %v", what, places(e.Scene()), at)
		}
	}
	use(e, editor.PositiveChargeTool, pt(-0.2, 0.1))
	want("a click on the left", pt(0.2, 0.1))
	use(e, editor.SelectTool, pt(-0.2, 0.1), pt(-0.3, 0.2))
	want("a drag of the image", pt(0.3, 0.2))
	use(e, editor.SelectTool, pt(0.3, 0.2), pt(-0.1, 0.2))
	want("a drag across the axis", pt(0.1, 0.2))
	use(e, editor.SelectTool, pt(0.1, 0.2), pt(0.003, 0.3))
	want("a drag to the axis", pt(0, 0.3))
	use(e, editor.ProbeTool, pt(-0.4, -0.4))
	want("a probe on the left", pt(0, 0.3), pt(-0.4, -0.4))

	use(e, editor.ConductorTool, pt(-0.2, -0.1), pt(-0.25, -0.1))
	use(e, editor.SelectTool, pt(-0.25, -0.1), pt(-0.3, -0.1))
	ring := scene.All[*scene.Conductor](e.Scene())[0]
	if *ring.Shape.(*scene.Circle) != (scene.Circle{At: pt(0.2, -0.1), Radius: 0.1}) || ring.Floating {
		t.Errorf("the ring is\n%s", e.Scene().Text())
	}
}

func TestToolsDrawWhatPointChargesAllow(t *testing.T) {
	for _, shape := range editor.Shapes {
		e := editing(t, "domain = { x = [0, 0.01], y = [0, 0.01] }\nelectrostatics.geometry = \"points\"")
		e.Shape = shape
		use(e, editor.ChargedTool, pt(0.1, 0.1), pt(0.2, 0.15), pt(0.3, 0.1))
		use(e, editor.LoopTool, pt(-0.3, -0.3), pt(-0.2, -0.3))
		if len(e.Scene().Objects) != 2 {
			t.Fatalf("a %s gave\n%s", shape, e.Scene().Text())
		}
		check.Within(t, "a charge for a small scene", scene.All[*scene.Charged](e.Scene())[0].Q, 1e-11, 1e-12)
	}
}

func TestPastedTablesTakeTheGeometrysUnits(t *testing.T) {
	e := turnedEditor(t, "")
	check.OK(t, e.Paste("[[charge]]\nat = [0, 0]\nq = \"2 nC\"\nsigma = 0.02"))
	check.Within(t, "the charge", scene.All[*scene.Charge](e.Scene())[0].Q, 2e-9, 1e-15)
}
