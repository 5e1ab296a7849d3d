package ui

import (
	"math"
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/editor"
	"fieldlab/internal/physics"
	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// drivenDrum has its lowest modes at 0.707 Hz and 1.118 Hz.
const drivenDrum = `physics = "membrane"
	parameters.omega = { value = 6, range = [3, 9] }
	domain.cells = 40
	membrane.damping = 0.3
	view.field = "amplitude"
	[[source]]
	at = [0.2, 0.1]
	frequency = "omega/(2*pi)"
	[[source]]
	at = [0.2, 0.15]
	wavelength = "pi/3"
	[[probe]]
	at = [-0.2, -0.15]`

func newDrummer(t *testing.T) *user {
	u := newUser(t, physics.Membrane)
	s := check.Must(scene.Decode(strings.NewReader(drivenDrum)))(t)
	u.change(func(old *scene.Scene) { *old = s })
	return u
}

func (u *user) awaitResponse() {
	u.until("there is a response", func() bool { return u.Response.Found != nil && !u.Response.Searching() })
}

// tapFrequency taps the plot of the response, a little beside a frequency.
func (u *user) tapFrequency(frequency float64) {
	chart := u.panels.plots.response.chart
	band := u.Response.Band()
	share := (frequency - band.From) / (band.To - band.From)
	x := 3.8*chartEm + share*(float64(chart.Size().Width)-5*chartEm) + 5
	test.TapAt(chart, fyne.NewPos(float32(x), 40))
}

func TestTapOnAPeakTunesTheSourcesThroughTheirParameter(t *testing.T) {
	u := newDrummer(t)
	u.panels.plots.open(responsePage)
	u.awaitResponse()
	found := u.Response.Found
	u.settle()
	u.tapFrequency(0.707)
	sources := scene.All[*scene.Source](u.scene())
	check.Within(t, "parameter", u.scene().Values()["omega"], 2*math.Pi*render.ResponsePeaks(found)[0], 1e-3)
	check.Within(t, "wavelength", sources[1].Wavelength, 1/0.707, 0.01)
	check.Within(t, "one frequency", sources[0].Frequency, sources[1].Frequency, 1e-12)
	if !strings.Contains(u.scene().Text(), `"omega/(2*pi)"`) {
		t.Error("the formula is gone")
	}
	u.expectStatus("replaced the formula pi/3", widget.WarningImportance)
	u.until("the wave has settled", func() bool { return u.frame().Scene.Equal(u.scene()) && !u.frame().Settling })
	if u.Response.Found != found {
		t.Error("tuning has computed the response again")
	}
}

func TestSettlingIsNoFaultUntilTheWaveIsPaused(t *testing.T) {
	u := newUser(t, physics.Membrane)
	u.change(func(s *scene.Scene) {
		source := scene.NewSource()
		source.Frequency = 2
		*s = s.Add(source)
		s.Damping = 1e-9
		s.View.Field = scene.Amplitude
	})
	u.Run.SetPlaying(true)
	u.until("the wave runs", func() bool { return u.frame().Settling && u.frame().Step > 0 })
	u.refresh()
	u.expectStatus("The wave is settling", widget.MediumImportance)
	u.press("Space")
	u.settle()
	u.expectStatus("has not settled", widget.WarningImportance)
}

func TestResponseFollowsTheRangeAndTheSceneAndIsExported(t *testing.T) {
	u := newDrummer(t)
	panel := u.panels.plots.response
	u.panels.plots.open(responsePage)
	u.awaitResponse()
	u.settle()
	typeInto(panel.to, "900 mHz")
	u.until("the range is new", func() bool { return u.Response.Found.Frequencies[1000] == 0.9 })
	typeInto(panel.from, "5")
	u.expectStatus("lower one to a higher", widget.DangerImportance)

	u.change(func(s *scene.Scene) { *s = s.Add(&scene.Probe{}) })
	u.until("both probes are plotted", func() bool { return len(u.Response.Found.Probes) == 2 })
	u.settle()
	test.Tap(u.panels.plots.export)
	u.answer("Save")
	u.untilWritten()
	path := u.path(u.Draft.BaseName() + "-response.csv")
	if !strings.HasPrefix(string(check.Must(os.ReadFile(path))(t)), "frequency,probe1.amplitude") {
		t.Error("the file is not the response")
	}
}

func TestResponseCanBeCancelledAndSaysWhatItLacks(t *testing.T) {
	u := newDrummer(t)
	panel := u.panels.plots.response
	u.change(func(s *scene.Scene) {
		s.Damping = 0
		s.Domain.Cells = 300
	})
	u.panels.plots.open(responsePage)
	u.until("it can be cancelled", func() bool { return panel.stop.tip == "Cancel" && panel.stop.Visible() })
	test.Tap(panel.stop)
	u.until("it has stopped", func() bool { return panel.stop.tip == "Start again" && !u.Response.Searching() })
	test.Tap(panel.stop)
	u.until("it searches again", u.Response.Searching)
	u.change(func(s *scene.Scene) { *s = s.Remove(2) })
	u.until("it asks for a probe", func() bool { return strings.Contains(panel.drawn.message, "read at the probes") })
}

func TestStroboscopeShowsOneMomentOfEachPeriod(t *testing.T) {
	u := newDrummer(t)
	u.Display.ShowQuantity(scene.Displacement)
	u.Run.SetPlaying(false)
	u.settle()
	last := u.frame().Step
	u.choose(u.panels.transport.strobe, workspace.StrobeInStep.String())
	for range 5 {
		u.until("it has flashed", func() bool { return u.frame().Step != last })
		last = u.frame().Step
		check.Near(t, "time from a flash", math.Remainder(u.frame().Time, math.Pi/3), 0, u.frame().TimeStep/2)
	}
	u.press("*", "*", "*")
	if u.Run.Strobe != workspace.StrobeOff {
		t.Errorf("the key has left it %v", u.Run.Strobe)
	}
}

func TestArcCutIsDrawnReshapedAndPlotted(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.change(func(s *scene.Scene) { *s = s.Add(&scene.Cut{From: at(-0.4, -0.45), To: at(0.4, -0.45)}) })
	u.Draft.Use(editor.ArcCutTool)
	u.drag(at(0, 0.05), at(0, 0.35))
	arc := func() *scene.Arc {
		cuts := scene.All[*scene.Cut](u.scene())
		return &cuts[len(cuts)-1].Arc
	}
	check.Near(t, "middle", arc().Point(0.5).Sub(at(0, 0.35)).Norm(), 0, 0.01)
	u.settle()
	chart := chartOf(u.panels.plots.page(), u.Run.Status, nil)
	if chart.X.Name != "Angle" || chart.Series[0].X[0] != 15 {
		t.Errorf("the plot is against %v", chart.X)
	}

	u.Draft.Use(editor.SelectTool)
	u.drag(arc().Point(1), at(-0.2, 0.25))
	check.Near(t, "end", arc().Angles[1], 135, 2)
	u.Draft.Edit(u.Draft.Editor.Deselect)
	u.drag(arc().Point(0.25), arc().Point(0.25).Add(at(0.05, 0)))
	check.Near(t, "centre", arc().At.X, 0.05, 0.01)
}

func TestInspectorSetsASourceByItsWavelength(t *testing.T) {
	u := newUser(t, physics.Membrane)
	u.Draft.Use(editor.PointSourceTool)
	u.drag(at(0.3, 0.3))
	u.settle()
	source := func() *scene.Source { return scene.All[*scene.Source](u.scene())[0] }
	frequency := source().Frequency
	form := u.panels.inspector.form
	test.Tap(find[*checkBox](u.row(form, "Set by its wavelength").box)[0])
	check.Within(t, "wavelength", source().Wavelength, 1/frequency, 1e-12)
	u.settle()
	typeInto(u.row(form, "Wavelength").entries[0], "25 cm")
	check.Near(t, "frequency", source().Frequency, 4, 0)
}
