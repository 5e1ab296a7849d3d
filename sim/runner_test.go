package sim_test

import (
	"errors"
	"os"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/scene"
)

func TestRunnerTellsAnUpdateItsTimeAndTakesStepsOnce(t *testing.T) {
	changed := make(chan struct{}, 1)
	runner := sim.NewRunner(func() { changed <- struct{}{} })
	defer runner.Close()
	s := scene.New(scene.Membrane).Add(&scene.Pluck{Amplitude: 1, Sigma: 0.1})
	s.Domain.Cells = 32
	runner.Update(func(r *sim.Request, _ float64) {
		*r = sim.Request{Scene: s, Side: sim.Side{Device: "cpu"}, Other: sim.Side{Device: "cpu"}, Steps: 16}
	})
	<-changed
	runner.Update(func(r *sim.Request, now float64) {
		check.Near(t, "the time", now, 0.25, 0)
		r.Measure = true
	})
	<-changed
	f := runner.Status().Frame
	if f.Step != 16 || f.Comparison.Verdict != sim.Identical || f != runner.Status().Frame {
		t.Errorf("the frame is of step %d, with the verdict %q", f.Step, f.Comparison.Verdict)
	}
	check.OK(t, runner.Inspect(t.Context(), func(a, _ *sim.Simulation) error {
		report, err := a.Measure(t.Context())
		check.Near(t, "the energy", report.Energy, f.Report.Energy, 0)
		return err
	}))
}

func TestNothingCanBeReadAfterAFailedSolve(t *testing.T) {
	good := scene.New(scene.Electrostatics)
	good.Domain.Cells = 32
	run := check.Must(sim.Start(t.Context(), good, sim.Side{Device: "cpu"}))(t)
	defer run.Close()
	applyErr := run.Apply(t.Context(), good.Add(&scene.DensityFile{File: "missing.npy"}))
	_, fieldErr := run.Field(t.Context(), scene.Potential)
	_, shownErr := run.Shown(t.Context(), 0)
	_, measureErr := run.Measure(t.Context())
	_, capacitanceErr := run.Capacitance(t.Context())
	for k, err := range []error{applyErr, fieldErr, shownErr, measureErr, capacitanceErr, run.Advance(t.Context(), 1)} {
		if !errors.Is(err, os.ErrNotExist) {
			t.Errorf("call %d gave %v", k, err)
		}
	}
	check.OK(t, run.Apply(t.Context(), good))
	check.Must(run.Field(t.Context(), scene.Potential))(t)
}
