package ui

import (
	"maps"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/formats"
	"fieldlab/internal/physics"
	"fieldlab/internal/simulation"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

func TestChargeIsPlacedDraggedTypedAndDeleted(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	start := u.scene()
	charge := func() *scene.Charge { return scene.All[*scene.Charge](u.scene())[2] }
	potential := func() float64 { return u.frame().Field.Value(charge().At) }
	u.press("p")
	u.drag(at(-0.3, 0.3))
	u.drag(at(-0.3, 0.3), at(0, 0.2), at(0.25, 0.35))
	check.Near(t, "the dragged charge", charge().At.Sub(at(0.25, 0.35)).Norm(), 0, 1e-3)
	u.settle()
	before := potential()

	row := u.row(u.panels.inspector.form, "Line charge")
	typeInto(row.entries[0], "2 furlongs")
	u.settle()
	if row.entries[0].Text != "2 furlongs" || !row.problem.label.Visible() || charge().Q != 1e-9 {
		t.Errorf("after a mistake the field holds %q, and the charge is %g", row.entries[0].Text, charge().Q)
	}
	typeInto(row.entries[0], "-2e-9")
	u.settle()
	if charge().Q != -2e-9 || !(before > 0 && potential() < 0) {
		t.Errorf("the charge is %g, and its potential went from %g to %g", charge().Q, before, potential())
	}
	if row.entries[0].Text != "-2 nC/m" || row.problem.label.Visible() {
		t.Errorf("the field holds %q, or still shows the mistake", row.entries[0].Text)
	}
	u.press("Delete")
	u.expectScene(start)
}

func TestDragOfASliderIsOneStepToUndo(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	start := u.scene()
	u.press("]")
	s := find[*slider](u.row(u.panels.inspector.form, "Line charge").box)[0]
	s.OnChanged(0.7)
	s.OnChanged(-0.25)
	s.OnChangeEnded(-0.25)
	check.Within(t, "the charge", scene.All[*scene.Charge](u.scene())[0].Q, -0.5e-9, 1e-12)
	u.press("Ctrl+Z")
	u.expectScene(start)
}

func TestEveryCommandMayArriveInADrag(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	dipole := small(physics.Electrostatics)
	u.press("Ctrl+A", "Ctrl+C")
	bound := u.commands.byKey()
	for _, k := range slices.Sorted(maps.Keys(bound)) {
		if bound[k] == quit {
			continue
		}
		u.show(workspace.JustRead(dipole))
		u.settle()
		u.mouseDown(at(0.15, 0))
		u.mouseTo(at(0.2, 0.2))
		u.press(k)
		after := u.scene()
		u.mouseTo(at(0.3, 0.3))
		u.mouseUp()
		if !u.scene().Equal(after) || u.Draft.Editor.Busy() {
			t.Errorf("the drag went on after %s, to:\n%s", k, u.scene().Text())
		}
		if bound[k] == screenshot {
			u.untilWritten()
		}
		if u.dialog() != nil {
			u.press("Escape")
		}
		u.expectNoDialog()
		if u.Display.Presenting {
			u.press("F5")
		}
	}
}

func TestDuplicateAndPasteKeepTheDragSoFar(t *testing.T) {
	for _, k := range []key{"Ctrl+D", "Ctrl+V"} {
		u := newUser(t, physics.Electrostatics)
		u.mouseDown(at(0.15, 0))
		u.mouseUp()
		u.press("Ctrl+C")
		u.mouseDown(at(0.15, 0))
		u.mouseTo(at(0.2, 0.2))
		u.press(k)
		u.mouseTo(at(0.3, 0.3))
		u.mouseUp()
		charges := scene.All[*scene.Charge](u.scene())
		if len(charges) != 3 {
			t.Fatalf("%s gave:\n%s", k, u.scene().Text())
		}
		check.Near(t, "the dragged charge", charges[1].At.Sub(at(0.2, 0.2)).Norm(), 0, 1e-3)
	}
}

func TestClicksOnARunningMembraneAreReproduced(t *testing.T) {
	u := newUser(t, physics.Membrane)
	for _, x := range []float64{0.1, 0.3} {
		seen := u.frame().Step
		u.until("the wave to move", func() bool { return u.frame().Step > seen+1 })
		u.drag(at(x, -0.3))
	}
	u.press(".")
	u.change(func(s *scene.Scene) { s.Title = "paused" }) // so that a picture of this scene comes after the step
	u.settle()
	plucks := scene.All[*scene.Pluck](u.scene())
	if len(plucks) != 3 || !(plucks[2].Time > plucks[1].Time && plucks[1].Time > 0) {
		t.Fatalf("the scene is:\n%s", u.scene().Text())
	}

	order := workspace.NewOrder(u.frame(), u.Display)
	order.Choose(workspace.Subject{Content: workspace.FieldData})
	check.Must(order.Fulfil(t.Context(), u.Run, u.path("live.npy"), func(float64) {}))(t)
	exported := check.Must(formats.ReadField(u.path("live.npy")))(t)

	replay := check.Must(simulation.Start(t.Context(), u.scene(), u.Settings.Engine))(t)
	defer replay.Close()
	check.OK(t, replay.Advance(t.Context(), u.frame().Step))
	replayed := check.Must(replay.Field(t.Context(), scene.Displacement))(t)
	check.SameBits(t, "the export", exported.Values, replayed.Values)
}
