package export

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestEachPanelIsTheFieldOfARunOfItsOwn(t *testing.T) {
	s := driven(2.7, 31)
	o := Options{Page: smallPage}
	o.Panels = check.Must(ParsePanels("0.9, Velocity@300 ms, intensity, intensity@2; 0.1, velocity, phase@3", s))(t)
	r := resultAt(t, s, 77, o)
	check.OK(t, r.TakePanels(t.Context()))
	for k, panel := range o.Panels {
		run := started(t, showing(s, panel.Field))
		step := 77
		if panel.Timed {
			step = int(math.Round(panel.Time / run.TimeStep()))
		}
		run.Plan(step, false)
		check.OK(t, run.Advance(t.Context(), step))
		want := check.Must(run.Field(t.Context(), panel.Field))(t)
		check.SameBits(t, panel.Field, r.panels[k].Field.Values, want.Values)
	}
}

func TestPanelsOfTheSteadyStateSettle(t *testing.T) {
	s := driven(2.7, 31)
	r := resultAt(t, s, 5, Options{Page: smallPage, Panels: check.Must(ParsePanels("amplitude,phase", s))(t)})
	check.OK(t, r.TakePanels(t.Context()))
	run := started(t, showing(s, scene.Amplitude))
	check.OK(t, run.Settle(t.Context(), nil))
	for k, name := range []string{scene.Amplitude, scene.Phase} {
		want := check.Must(run.Field(t.Context(), name))(t)
		check.Near(t, name, check.Error(r.panels[k].Field.Values, want.Values), 0, 2e-3)
	}
	if warnings := r.panelWarnings(); warnings != nil {
		t.Errorf("got the warnings %q", warnings)
	}
}

func TestReferenceLiesOnTheCut(t *testing.T) {
	s := driven(2.7, 16)
	f := resultAt(t, s, 10, Options{Page: smallPage}).Frame
	cut := field.Cut{From: field.Point{X: 0.3, Y: 0.1}, To: field.Point{Y: 0.5}, Values: []float64{-9, 9}}

	curve := check.Must(ReadReference("x + 10*y - s + t", s))(t).along(cut, f)
	last := len(curve.X) - 1
	check.Near(t, "start", curve.Y[0], 1.3+f.Time, 1e-12)
	check.Near(t, "length", curve.X[last], 0.5, 1e-12)
	check.Near(t, "end", curve.Y[last], 4.5+f.Time, 1e-12)

	path := filepath.Join(t.TempDir(), "lab.csv")
	check.OK(t, os.WriteFile(path, []byte("x (cm),u (mm)\n0,1\n15,2\n50,3\n"), 0o600))
	dots := check.Must(ReadReference(path, s))(t).along(cut, f)
	check.SameBits(t, "distances", dots.X, []float64{0.25, 0.5})
	check.SameBits(t, "values", dots.Y, []float64{0.002, 0.001})
}

func TestPoleIsTrimmedButAWrongFormulaIsNot(t *testing.T) {
	s := driven(2.7, 16)
	f := resultAt(t, s, 0, Options{Page: smallPage}).Frame
	cut := field.Cut{To: field.Point{X: 1}, Values: []float64{10, 1}}
	peakOf := func(text string) float64 {
		return field.RangeOf(check.Must(ReadReference(text, s))(t).along(cut, f).Y).Peak()
	}
	check.Near(t, "near a pole", peakOf("1/s"), 14.5, 0.5)
	check.Near(t, "of a wrong formula", peakOf("1000*s"), 1000, 1e-9)
}

func TestPanelsFollowAParticle(t *testing.T) {
	particle := &scene.Particle{Velocity: field.Point{X: 1e6}, Q: 1e-19, Mass: 1e-30, Count: 1}
	s := scene.New(scene.Electrostatics).Add(particle)
	s.Domain.Cells = 16
	r := resultAt(t, s, 0, Options{Page: smallPage, Panels: check.Must(ParsePanels("300ns, 100ns", s))(t)})
	check.OK(t, r.TakePanels(t.Context()))
	check.Within(t, "time", r.panels[0].Time, 3e-7, 1e-6)
	check.Within(t, "time", r.panels[1].Time, 1e-7, 1e-6)
}
