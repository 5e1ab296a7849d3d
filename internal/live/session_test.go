package live

import (
	"errors"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/physics/membrane"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestWaveGoesOnAcrossDevices(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := parse(t, plucked)
		c := newClient(t, newSession())
		c.get(Request{Scene: s, Engine: simulation.Engine{Device: "auto"}, Steps: 60})
		c.get(Request{Scene: s, Engine: onCPU, Steps: 15})
		c.get(Request{Scene: s, Engine: simulation.Engine{Device: device}, Steps: 25})
		check.SameBits(t, "the wave", check.Must(c.shown())(t), direct(t, s, "cpu", 100).Values)
	})
}

func TestEnginesAreComparedInLockstep(t *testing.T) {
	verdicts := map[simulation.Engine]frame.Verdict{
		onCPU: frame.Identical,
		{Device: "cpu", Precision: field.Float32}: frame.Rounding,
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		c := newClient(t, newSession())
		request := Request{Scene: parse(t, ringing), Engine: simulation.Engine{Device: device}, Steps: 40}
		for other, want := range verdicts {
			request.Other = other
			f := c.get(request).Frame
			if f.Comparison.Verdict != want || f.Step != 40 {
				t.Errorf("against %s at step %d: %s, want %s", other, f.Step, f.Comparison.Verdict, want)
			}
		}
	})
}

func TestWaveStaysWhereItIsWhenComparedWithAFileOrTheExactSolution(t *testing.T) {
	s := parse(t, ringing)
	c := newClient(t, newSession())
	c.get(Request{Scene: s, Engine: onCPU, Steps: 32})
	verdicts := map[simulation.Engine]frame.Verdict{
		{Device: "file", Data: direct(t, s, "cpu", 32)}: frame.Identical,
		{Device: simulation.Exact}:                      frame.Real,
	}
	for other, want := range verdicts {
		f := c.get(Request{Scene: s, Engine: onCPU, Other: other}).Frame
		if f.Step != 32 || f.Comparison.Verdict != want || !(f.Comparison.Relative < 0.01) {
			t.Errorf("against %s at step %d: %+v", other, f.Step, f.Comparison.Difference)
		}
	}
}

func TestOverflowKeepsTheLastPictureUntilReset(t *testing.T) {
	s := parse(t, plucked)
	s.Courant = 0.9
	s.AllowUnstable = true
	c := newClient(t, newSession())
	c.get(Request{Scene: s, Engine: onCPU, Steps: 3})
	status := c.ask(Request{Scene: s, Engine: onCPU, Steps: 5000})
	_, overflowed := errors.AsType[*membrane.OverflowError](status.Err)
	if !overflowed || status.Frame.Step != 3 {
		t.Errorf("the error is %v, with a picture of step %d", status.Err, status.Frame.Step)
	}
	if c.ask(Request{Scene: s, Engine: onCPU}).Err == nil {
		t.Error("an overflowed wave is shown as if it were good")
	}
	f := c.get(Request{Scene: s, Engine: onCPU, Reset: true}).Frame
	check.Near(t, "the step after a reset", float64(f.Step), 0, 0)
}

func TestFailedRequestHasNoResult(t *testing.T) {
	good := parse(t, charged)
	invalid := good
	invalid.Domain.Cells = 1
	for name, bad := range map[string]scene.Scene{
		"a missing file":   good.Add(&scene.DensityFile{File: "missing.npy"}),
		"an invalid scene": invalid,
	} {
		c := newClient(t, newSession())
		c.get(Request{Scene: good, Engine: onCPU})
		failure := c.ask(Request{Scene: bad, Engine: onCPU}).Err
		_, err := c.shown()
		if failure == nil || !errors.Is(err, failure) {
			t.Errorf("%s: the request gave %v, and reading gave %v", name, failure, err)
		}
		c.get(Request{Scene: good, Engine: onCPU})
		check.SameBits(t, "the field after "+name, check.Must(c.shown())(t), direct(t, good, "cpu", 0).Values)
	}
}

func TestHistoryIsThinnedAndRewound(t *testing.T) {
	var samples []frame.Sample
	for k := range 3 * maxHistory {
		samples = extended(samples, frame.Sample{Time: float64(k)})
	}
	if len(samples) > maxHistory || len(samples) < maxHistory/3 || samples[0].Time != 0 {
		t.Errorf("%d samples are kept, from the time %g", len(samples), samples[0].Time)
	}
	rewound := extended(samples, frame.Sample{Time: 0.5})
	if len(rewound) != 2 || samples[1].Time == 0.5 {
		t.Errorf("going back left %d samples, and the old history has %v", len(rewound), samples[1])
	}
}
