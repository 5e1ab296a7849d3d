package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/editor"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

func (u *user) chooseGeometry(g *physics.Geometry) {
	u.choose(u.panels.geometry.box, g.Title+": "+g.Bodies)
	u.settle()
}

func TestOneControlChangesTheGeometryAndEveryUnit(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	planar := u.scene()
	u.chooseGeometry(physics.Points)
	u.expectStatus("a charge is a small ball", widget.MediumImportance)
	if u.tool(editor.ConductorTool).Visible() || !strings.HasPrefix(u.tool(editor.LoopTool).tip, "Gauss sphere") {
		t.Error("the rail is still that of a planar scene")
	}
	if u.panels.objects.entries[1].value != "−1 nC" {
		t.Errorf("the list has %v", u.panels.objects.entries[1])
	}
	u.press("]")
	typeInto(u.row(u.panels.inspector.form, "Charge").entries[0], "3 nC")
	check.Within(t, "the charge", scene.All[*scene.Charge](u.scene())[0].Q, 3e-9, 1e-15)
	u.panels.field.takeFocus()
	u.press("Ctrl+Z", "Ctrl+Z")
	u.expectScene(planar)
}

func TestTurnedSceneIsShownAndEditedOnBothSides(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.chooseGeometry(physics.Axisymmetric)
	ring := scene.All[*scene.Charge](u.scene())[0].At
	u.drag(at(-ring.X, ring.Y), at(-0.5, 0.2))
	check.Near(t, "the ring's radius", scene.All[*scene.Charge](u.scene())[0].At.X, 0.5, 0.01)
	u.change(func(s *scene.Scene) { s.View.Field = scene.FieldX })
	u.settle()
	f := u.frame()
	right := f.ValueAt(at(0.8, 0.2))
	if !(right != 0 && f.ValueAt(at(-0.8, 0.2)) == -right) || f.Bounds.Min.X != -f.Bounds.Max.X {
		t.Errorf("within %v, Ex is %g on the right and %g on the left", f.Bounds, right, f.ValueAt(at(-0.8, 0.2)))
	}
}
