package ui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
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

func TestNewInstrumentsShowTheirPlots(t *testing.T) {
	pages := map[*physics.Physics]page{physics.Electrostatics: readingsPage, physics.Membrane: probesPage}
	for p, ofProbe := range pages {
		u := newUser(t, p)
		test.Tap(u.layout.sidebar.plots.fold)
		test.Tap(u.tool(editor.CutTool))
		u.drag(at(-0.4, 0.3), at(0.4, 0.3))
		if u.panels.plots.page() != cutPage || !u.panels.plots.box.Visible() {
			t.Errorf("in %s a cut opens page %d", p.Name, u.panels.plots.page())
		}
		test.Tap(u.tool(editor.ProbeTool))
		u.drag(at(0.3, -0.3))
		if u.panels.plots.page() != ofProbe {
			t.Errorf("in %s a probe opens page %d", p.Name, u.panels.plots.page())
		}
	}
}

func TestPlotHasACursorPeaksAndZoom(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	plots := u.panels.plots
	chart := plots.chart
	picture := func() []byte {
		u.until("the plot", func() bool { return !chart.busy })
		return slices.Clone(chart.front.Pix)
	}
	plain := picture()
	middle := fyne.PointEvent{Position: fyne.NewPos(200, 100)}
	steps := []struct {
		name     string
		do, undo func()
	}{
		{"the cursor", func() { chart.MouseIn(&desktop.MouseEvent{PointEvent: middle}) }, chart.MouseOut},
		{"the peaks", func() { test.Tap(plots.peaks) }, func() { test.Tap(plots.peaks) }},
		{
			"a zoom",
			func() { chart.Scrolled(&fyne.ScrollEvent{PointEvent: middle, Scrolled: fyne.NewDelta(0, 20)}) },
			func() { test.Tap(plots.fit) },
		},
		{
			"the keys",
			func() {
				u.window.Canvas().Focus(chart)
				u.press("+", "Right")
			},
			func() { u.press("0", "Ctrl+0") },
		},
	}
	for _, step := range steps {
		step.do()
		changed := !slices.Equal(picture(), plain)
		step.undo()
		if !changed || !slices.Equal(picture(), plain) {
			t.Errorf("%s changed nothing, or did not go again", step.name)
		}
	}
}

func TestTabsThatDoNotFitAreInAMenu(t *testing.T) {
	u := newUser(t, physics.Membrane)
	pull(u.layout.sash, 400, 0)
	strip := u.panels.plots.strip
	if strip.tabs[readingsPage].Visible() {
		t.Fatal("all tabs are in view")
	}
	u.choose(strip.more, "Readings")
	if !strip.tabs[readingsPage].Visible() || !u.panels.plots.readings.box.Visible() {
		t.Error("the readings are not")
	}
}
