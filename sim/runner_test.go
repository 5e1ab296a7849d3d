package sim_test

import (
	"errors"
	"testing"
	"time"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// ask returns a function that changes a new runner's request, and waits for the outcome.
func ask(t *testing.T) (*sim.Runner, func(func(*sim.Request)) sim.Status) {
	changed := make(chan struct{}, 1)
	runner := sim.NewRunner(func() { changed <- struct{}{} })
	t.Cleanup(runner.Close)
	return runner, func(change func(*sim.Request)) sim.Status {
		runner.Update(func(r *sim.Request, _ float64) { change(r) })
		select {
		case <-changed:
		case <-time.After(2 * time.Minute):
			t.Fatal("the runner did not answer")
		}
		return runner.Status()
	}
}

func TestWaveGoesOnAcrossDevices(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := membrane(t, `cells = 50; boundary = "absorbing"`+plucked)
		runner, request := ask(t)
		request(func(r *sim.Request) { r.Scene, r.Side, r.Steps = s, sim.Side{Device: "auto"}, 60 })
		request(func(r *sim.Request) { r.Side.Device, r.Steps = "cpu", 15 })
		check.OK(t, request(func(r *sim.Request) { r.Side.Device, r.Steps = device, 25 }).Err)
		var got *field.Field
		check.OK(t, runner.Inspect(t.Context(), func(a, _ *sim.Simulation) (err error) {
			got, err = a.Field(t.Context(), scene.Displacement)
			return err
		}))
		check.SameBits(t, "the wave", got.Values, runTo(t, start(t, s, "cpu"), 1).Values)
	})
}

func TestSidesAreComparedInLockstep(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := membrane(t, `cells = 64; [[mode]]; m = 2; n = 3; amplitude = 1`)
		_, request := ask(t)
		for other, want := range map[sim.Side]sim.Verdict{{Device: "cpu"}: sim.Identical, {Device: "cpu", Precision: field.Float32}: sim.Rounding} {
			status := request(func(r *sim.Request) { r.Scene, r.Side, r.Other, r.Steps = s, sim.Side{Device: device}, other, 40 })
			if check.OK(t, status.Err); status.Frame.Comparison.Verdict != want || status.Frame.Step != 40 {
				t.Errorf("against %s at step %d: %s, want %s", other, status.Frame.Step, status.Frame.Comparison.Verdict, want)
			}
		}
	})
}

func TestWaveStaysWhereItIsWhenComparedWithWhatIsGiven(t *testing.T) {
	s := membrane(t, `cells = 64; [[mode]]; m = 2; n = 3; amplitude = 1`)
	_, request := ask(t)
	request(func(r *sim.Request) { r.Scene, r.Side, r.Steps = s, sim.Side{Device: "cpu"}, 32 })
	file := sim.Side{Device: "file", Data: runTo(t, start(t, s, "cpu"), 0.25)}
	for other, want := range map[sim.Side]sim.Verdict{file: sim.Identical, {Device: sim.Exact}: sim.Real} {
		status := request(func(r *sim.Request) { r.Other = other })
		if check.OK(t, status.Err); status.Frame.Step != 32 || status.Frame.Comparison.Verdict != want || !(status.Frame.Comparison.Relative < 0.01) {
			t.Errorf("against %s at step %d: %+v", other, status.Frame.Step, status.Frame.Comparison.Difference)
		}
	}
}

func TestMissingGPUFallsBackAndSaysWhy(t *testing.T) {
	_, request := ask(t)
	status := request(func(r *sim.Request) {
		r.Scene, r.Side = electrostatics(t, `cells = 32`+centred), sim.Side{Device: "gpu:99"}
	})
	if status.Err != nil || status.WhyCPU == nil || status.Frame.Side.Device != "cpu" {
		t.Errorf("the status is %+v", status)
	}
}

func TestOverflowKeepsTheLastPictureUntilReset(t *testing.T) {
	s := membrane(t, `cells = 32; [membrane]; courant = 0.9; allow_unstable = true`+plucked)
	_, request := ask(t)
	request(func(r *sim.Request) { r.Scene, r.Side, r.Steps = s, sim.Side{Device: "cpu"}, 3 })
	status := request(func(r *sim.Request) { r.Steps = 5000 })
	if _, ok := errors.AsType[*sim.OverflowError](status.Err); !ok || status.Frame.Step != 3 {
		t.Errorf("the error is %v, with a picture of step %d", status.Err, status.Frame.Step)
	}
	if status = request(func(*sim.Request) {}); status.Err == nil {
		t.Error("an overflowed wave is shown as if it were good")
	}
	if status = request(func(r *sim.Request) { r.Reset = true }); status.Err != nil || status.Frame.Step != 0 {
		t.Errorf("after a reset the error is %v, at step %d", status.Err, status.Frame.Step)
	}
}

func TestFieldAfterADragIsThatOfTheReopenedScene(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := electrostatics(t, `cells = 96;`+hardScenes["floating"])
		runner, request := ask(t)
		for _, dragging := range []bool{false, true, true, false} {
			s = s.Edit(0, func(o scene.Object) { scene.Move(o, pt(0.003, 0.001)) })
			check.OK(t, request(func(r *sim.Request) {
				r.Scene, r.Side, r.Dragging, r.Capacitance = s, sim.Side{Device: device}, dragging, true
			}).Err)
		}
		var got *field.Field
		check.OK(t, runner.Inspect(t.Context(), func(a, _ *sim.Simulation) (err error) {
			got, err = a.Field(t.Context(), scene.Potential)
			return err
		}))
		check.SameBits(t, "the potential", got.Values, get(t, start(t, parse(t, "%s", s.Text()), device), scene.Potential).Values)
	})
}

func TestDragStartsFromTheLastSolution(t *testing.T) {
	s := electrostatics(t, `cells = 96;`+hardScenes["floating"])
	_, request := ask(t)
	var counts [2]int
	for k := range counts {
		s = s.Edit(0, func(o scene.Object) { scene.Move(o, pt(1e-5, 0)) })
		status := request(func(r *sim.Request) { r.Scene, r.Side, r.Dragging, r.Measure = s, sim.Side{Device: "cpu"}, true, true })
		check.OK(t, status.Err)
		counts[k] = status.Frame.Report.Iterations
	}
	if counts[1] >= counts[0] {
		t.Errorf("the first frame and the next took %v iterations", counts)
	}
}
