package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"fieldlab/internal/check"
	"fieldlab/sim/scene"
)

func TestMatrixOfManyConductorsIsOffered(t *testing.T) {
	u := newUser(t, scene.Electrostatics, t.TempDir())
	check.OK(t, u.change(func(s *scene.Scene) {
		for k := range maxCapacitance + 1 {
			*s = s.Add(&scene.Conductor{Region: scene.Region{Shape: &scene.Circle{At: at(0.1*float64(k-4), 0.3), Radius: 0.03}}})
		}
	}))
	readings := u.plots.readings
	test.Tap(u.plots.tabs[readingsPage])
	u.until("the readings", func() bool { return strings.Contains(readings.text.Text, "conductor 9:") })
	if !readings.matrix.Visible() || strings.Contains(readings.text.Text, "matrix") {
		t.Fatalf("the matrix should be offered, and not yet found:\n%s", readings.text.Text)
	}
	test.Tap(readings.matrix)
	u.until("the matrix", func() bool { return strings.Contains(readings.text.Text, "with conductor 9 at 1 V") })

	u.window.Canvas().Focus(readings.box)
	if u.press("Down"); readings.box.scroll.Offset.Y <= 0 || !readings.box.ring.Visible() {
		t.Error("the keys cannot scroll down to it, or do not show where they are")
	}
}

func TestModesComeRoughlyFirst(t *testing.T) {
	u := newUser(t, scene.Membrane, t.TempDir())
	u.press("Space")
	check.OK(t, u.change(func(s *scene.Scene) { s.Domain.Cells = 2 * roughCells }))
	panel := u.plots.modes
	test.Tap(u.plots.tabs[modesPage])
	rung := func() []*scene.Eigenmode { return scene.All[*scene.Eigenmode](u.scene()) }
	u.until("some modes", func() bool { return len(panel.modes) == modeCount })
	test.Tap(find[*button](panel.row)[2])
	if cells, text := panel.modes[0].Shape.X.Cells(), u.statusBar.message.Text; cells != roughCells || !strings.Contains(text, "Mode 3 will ring") || len(rung()) > 0 {
		t.Fatalf("the first modes have %d cells, and a tap on one says %q", cells, text)
	}
	u.until("the mode to ring", func() bool { return len(rung()) > 0 })
	if cells := panel.modes[0].Shape.X.Cells(); cells != 2*roughCells || rung()[0].Number != 3 {
		t.Errorf("with modes of %d cells, the scene is:\n%s", cells, u.scene().Text())
	}
}
