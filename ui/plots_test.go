package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/physics"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

func TestCompareShowsAVerdict(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.choose(u.panels.compare.box, "CPU · float32")
	u.until("a comparison", func() bool { return u.frame().Comparison != nil })
	u.expectStatus("rounding only", widget.MediumImportance)
	u.choose(u.panels.compare.box, "Off")
	u.until("its end", func() bool { return u.frame().Comparison == nil })
}

// readings returns the table as it is shown, with a colon after each name.
func (u *user) readings() string {
	var text strings.Builder
	for _, line := range u.panels.plots.readings.table.box.Objects {
		text.WriteString(line.(*pair).name.text + ": " + line.(*pair).value.text + "\n")
	}
	return text.String()
}

func TestMatrixOfManyConductorsIsOffered(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.change(func(s *scene.Scene) {
		for k := range maxCapacitance + 1 {
			disc := &scene.Circle{At: at(0.1*float64(k-4), 0.3), Radius: 0.03}
			*s = s.Add(&scene.Conductor{Region: scene.Region{Shape: disc}})
		}
	})
	readings := u.panels.plots.readings
	says := func(phrase string) bool { return strings.Contains(u.readings(), phrase) }
	test.Tap(u.panels.plots.strip.tabs[readingsPage])
	u.until("the readings", func() bool { return says("Conductor 9") })
	if !readings.matrix.Visible() || says("matrix") {
		t.Fatalf("the matrix should be offered, and not yet found:\n%s", u.readings())
	}
	test.Tap(readings.matrix)
	u.until("the matrix", func() bool { return says("with 9 at 1 V") })

	u.window.Canvas().Focus(readings.reader)
	u.press("Down")
	if readings.reader.scroll.Offset.Y <= 0 || !readings.reader.ring.Visible() {
		t.Error("the keys cannot scroll down to it, or do not show where they are")
	}
}

func TestModesComeRoughlyFirst(t *testing.T) {
	u := newUser(t, physics.Membrane)
	u.press("Space")
	u.change(func(s *scene.Scene) { s.Domain.Cells = 2 * workspace.RoughCells })
	rung := func() []*scene.Eigenmode { return scene.All[*scene.Eigenmode](u.scene()) }
	cells := func() int { return u.Modes.Found.Modes[0].Shape.X.Cells() }
	test.Tap(u.panels.plots.strip.tabs[modesPage])
	u.until("some modes", func() bool { return u.Modes.Found != nil })
	cards := find[*button](u.panels.plots.gallery.row)
	if len(cards) != workspace.ModeCount || cells() != workspace.RoughCells {
		t.Fatalf("there are %d modes at first, of %d cells", len(cards), cells())
	}
	test.Tap(cards[2])
	u.expectStatus("Mode 3 will ring", widget.MediumImportance)
	u.until("the mode to ring", func() bool { return len(rung()) > 0 })
	if cells() != 2*workspace.RoughCells || rung()[0].Number != 3 {
		t.Errorf("with modes of %d cells, the scene is:\n%s", cells(), u.scene().Text())
	}
}
