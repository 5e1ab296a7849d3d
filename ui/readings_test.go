package ui

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"fieldlab/internal/check"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

// withCoax returns a user who is looking at the readings of a coaxial line, whose radii are as 1 to 4.
func withCoax(t *testing.T) *user {
	u := newUser(t, physics.Electrostatics)
	u.change(func(s *scene.Scene) {
		s.Objects = nil
		*s = s.Add(
			&scene.Conductor{Region: scene.Region{Shape: &scene.Circle{Radius: 0.1}}, Potential: 10},
			&scene.Conductor{Region: scene.Region{Shape: &scene.Circle{Radius: 0.4}, Outside: true}},
		)
	})
	test.Tap(u.panels.plots.strip.tabs[readingsPage])
	u.untilReading("Impedance: 83.")
	return u
}

func (u *user) untilReading(phrase string) {
	u.t.Helper()
	u.until("a reading of "+phrase, func() bool { return strings.Contains(u.readings(), phrase) })
}

func TestErrorBarsHoldTheTruthAndAreCopiedAndExported(t *testing.T) {
	u := withCoax(t)
	readings := u.panels.plots.readings
	for _, name := range []string{"Capacitance: ", "Effective permittivity: 1", "Force: ", "Peak field: "} {
		u.untilReading(name)
	}
	test.Tap(readings.estimate)
	u.untilReading("±")

	test.Tap(readings.copy)
	copied := u.app.Clipboard().Content()
	cells := strings.Split(strings.Split(copied, "\n")[1], "\t")
	value := check.Must(strconv.ParseFloat(cells[2], 64))(t)
	bound := check.Must(strconv.ParseFloat(cells[3], 64))(t)
	exact := 2 * math.Pi * u.scene().Permittivity / math.Log(4)
	check.Near(t, cells[1], value, exact, 2*bound)
	check.Near(t, "its error", bound, 0, exact/100)

	test.Tap(readings.export)
	u.answer("Save")
	u.untilWritten()
	file := check.Must(os.ReadFile(u.path("dipole-readings.csv")))(t)
	records := check.Must(csv.NewReader(strings.NewReader(string(file))).ReadAll())(t)
	if len(records) != strings.Count(copied, "\n") || records[1][2] != cells[2] {
		t.Errorf("the file is:\n%s\nand the clipboard:\n%s", file, copied)
	}
}

func TestAnEditDropsTheErrorBars(t *testing.T) {
	u := withCoax(t)
	estimate := u.panels.plots.readings.estimate
	test.Tap(estimate)
	if !u.ErrorBars.Searching() || !strings.Contains(u.panels.plots.readings.progress.text, "%") {
		t.Fatal("no progress is shown")
	}
	u.drag(at(0, 0), at(0.05, 0))
	if u.ErrorBars.Searching() || estimate.lit {
		t.Fatal("the search goes on after an edit")
	}
	u.settle()
	test.Tap(estimate)
	u.untilReading("±")
	u.press("q")
	if u.ErrorBars.Found == nil {
		t.Error("another view took them away")
	}
	u.press("Ctrl+Z", "Ctrl+Z")
	if strings.Contains(u.readings(), "±") {
		t.Errorf("another scene has the same errors:\n%s", u.readings())
	}
}

func TestTableHoldsStillDuringADrag(t *testing.T) {
	u := withCoax(t)
	lines := strings.Count(u.readings(), "\n")
	u.mouseDown(at(0, 0))
	u.mouseTo(at(0.05, 0))
	u.untilReading("Capacitance: …")
	if strings.Count(u.readings(), "\n") != lines {
		t.Errorf("it had %d lines, and is now:\n%s", lines, u.readings())
	}
}

func TestErrorBarsOfAWaveHoldForOneMoment(t *testing.T) {
	u := newUser(t, physics.Membrane)
	u.until("the wave to move", func() bool { return u.frame().Step > 4 })
	pull(u.layout.sash, -100, 0) // so that every tab is in view
	test.Tap(u.panels.plots.strip.tabs[readingsPage])
	u.untilReading("Energy")
	test.Tap(u.panels.plots.readings.estimate)
	u.until("the errors", func() bool { return u.ErrorBars.Found != nil })
	if u.Run.Playing || !strings.HasPrefix(u.panels.plots.readings.progress.text, "at t = ") {
		t.Error("the wave goes on, or the moment is not named")
	}
	u.press(".")
	if u.ErrorBars.Found != nil {
		t.Error("they outlast a step")
	}
}

func TestSurfaceChargeIsPlotted(t *testing.T) {
	u := withCoax(t)
	test.Tap(u.panels.plots.strip.tabs[surfaceChargePage])
	u.settle()
	inner := u.panels.plots.charter()().Series[0]
	exact := u.scene().Permittivity * 10 / (0.1 * math.Log(4))
	check.Within(t, "the density on the core", inner.Y[len(inner.Y)/3], exact, 0.03)
}

func TestPointerReadsRightUpToASurface(t *testing.T) {
	u := withCoax(t)
	u.Display.ShowQuantity(scene.Strength)
	u.settle()
	u.panels.field.MouseMoved(&desktop.MouseEvent{PointEvent: u.eventAt(at(0.101, 0))})
	words := strings.Fields(u.panels.status.pointerText())
	value := check.Must(strconv.ParseFloat(words[len(words)-2], 64))(t)
	check.Within(t, "the field", value, 10/(0.101*math.Log(4)), 0.03)
}
