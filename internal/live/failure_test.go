package live

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"fieldlab/internal/backend"
	"fieldlab/internal/check"
	"fieldlab/internal/cpu"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

var (
	onGPU     = simulation.Engine{Device: "gpu"}
	errBroken = errors.New("the card has fallen off the bus")
)

// flakyGPU computes on the CPU until it is told to fail, or to panic.
type flakyGPU struct {
	backend.Device
	broken, panics, closed atomic.Bool
}

func (d *flakyGPU) Err() error {
	if d.panics.Swap(false) {
		panic("index out of range")
	}
	if d.broken.Load() {
		return errBroken
	}
	return nil
}

func (d *flakyGPU) Close() { d.closed.Store(true) }

func withFlakyGPU(t *testing.T) (client, *flakyGPU) {
	s, device := flakySession()
	return newClient(t, s), device
}

func flakySession() (session, *flakyGPU) {
	device := &flakyGPU{Device: cpu.Open(onGPU.Precision)}
	s := newSession()
	s.start = func(ctx context.Context, next scene.Scene, e simulation.Engine) (*simulation.Simulation, error) {
		if e != onGPU {
			return simulation.Start(ctx, next, e)
		}
		return simulation.StartOn(ctx, next, e, device)
	}
	return s, device
}

func TestMissingGPUFallsBackAndSaysWhy(t *testing.T) {
	request := Request{Scene: parse(t, charged), Engine: simulation.Engine{Device: "gpu:99"}}
	status := newClient(t, newSession()).get(request)
	if status.WhyCPU == nil || status.Frame.Engine != onCPU {
		t.Errorf("the frame is from %s, because %v", status.Frame.Engine, status.WhyCPU)
	}
}

func TestGPUThatFailsInMidRunGivesWayToTheCPU(t *testing.T) {
	request := Request{Scene: parse(t, plucked), Engine: onGPU, Steps: 20}
	c, device := withFlakyGPU(t)
	if c.get(request).WhyCPU != nil {
		t.Fatal("the GPU was not used")
	}
	device.broken.Store(true)
	status := c.get(request)
	if !errors.Is(status.WhyCPU, errBroken) || status.Frame.Engine != onCPU || !device.closed.Load() {
		t.Errorf("the frame is from %s, because %v", status.Frame.Engine, status.WhyCPU)
	}
	f := c.get(request).Frame
	check.SameBits(t, "the wave", check.Must(c.shown())(t), direct(t, request.Scene, "cpu", f.Step).Values)
	if f.Step != status.Frame.Step+20 {
		t.Errorf("the run went on to step %d", f.Step)
	}
}

func TestTheCPUNeverStandsInForAComparedGPU(t *testing.T) {
	for name, request := range map[string]Request{
		"first":  {Engine: onGPU, Other: onCPU, Steps: 20},
		"second": {Engine: onCPU, Other: onGPU, Steps: 20},
	} {
		request.Scene = parse(t, plucked)
		c, device := withFlakyGPU(t)
		c.get(request)
		device.broken.Store(true)
		for range 2 { // in mid-run, and then as it starts
			status := c.ask(request)
			if !errors.Is(status.Err, errBroken) || !device.closed.Load() {
				t.Errorf("%s: the error is %v", name, status.Err)
			}
		}
		device.broken.Store(false)
		f := c.get(request).Frame
		if f.Engine != request.Engine || f.Comparison.Engine != request.Other || f.Comparison.Differing != 0 {
			t.Errorf("%s: once mended, %s is compared with %s", name, f.Engine, f.Comparison.Engine)
		}
	}
}

func TestComparingEndsAnEarlierFallBack(t *testing.T) {
	request := Request{Scene: parse(t, plucked), Engine: simulation.Engine{Device: "opencl:99"}}
	c := newClient(t, newSession())
	if c.get(request).WhyCPU == nil {
		t.Fatal("the CPU did not stand in")
	}
	request.Other = onCPU
	if c.ask(request).Err == nil {
		t.Error("the CPU is compared with itself")
	}
}

func TestPanicBecomesAMessageAndTheRunnerGoesOn(t *testing.T) {
	c, device := withFlakyGPU(t)
	request := Request{Scene: parse(t, charged), Engine: onGPU}
	before := c.get(request).Frame
	device.panics.Store(true)
	status := c.ask(request)
	_, panicked := errors.AsType[*PanicError](status.Err)
	if !panicked || !strings.Contains(status.Err.Error(), "index out of range") || status.Frame != before {
		t.Errorf("the error is %v", status.Err)
	}
	check.SameBits(t, "the next frame", c.get(request).Frame.Field.Values, before.Field.Values)

	err := c.Inspect(t.Context(), func(_, _ *simulation.Simulation) error { panic("in an export") })
	if _, ok := errors.AsType[*PanicError](err); !ok {
		t.Errorf("a panic in a job gave %v", err)
	}
}
