package live

import (
	"context"
	"sync"
	"testing"

	"fieldlab/internal/backend"
	"fieldlab/internal/check"
	"fieldlab/internal/cpu"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// withSlowDriver returns a client whose GPU takes until finish is called to compile its kernels.
func withSlowDriver(t *testing.T) (c client, finish func()) {
	compiled := make(chan struct{})
	s := newSession()
	s.start = func(ctx context.Context, next scene.Scene, e simulation.Engine) (*simulation.Simulation, error) {
		if e == onGPU {
			defer backend.Preparing()()
			<-compiled
		}
		return simulation.StartOn(ctx, next, e, cpu.Open(e.Precision))
	}
	c = newClient(t, s)
	finish = sync.OnceFunc(func() { close(compiled) })
	t.Cleanup(finish)
	return c, finish
}

func (c client) awaitSuch(wanted func(Status) bool) Status {
	c.t.Helper()
	for {
		status := c.await()
		check.OK(c.t, status.Err)
		if wanted(status) {
			return status
		}
	}
}

func TestTheCPUDrawsWhileADriverCompiles(t *testing.T) {
	c, finish := withSlowDriver(t)
	request := Request{Scene: parse(t, charged), Engine: onGPU, Other: onCPU, Impatient: true}
	for range 2 {
		request.Scene = nudged(request.Scene, 0.1)
		c.Submit(request)
		status := c.awaitSuch(func(s Status) bool { return s.Frame != nil && s.Frame.Scene.Equal(request.Scene) })
		if !status.Wait.Driver || !status.Wait.StandIn || status.Frame.Engine != onCPU {
			t.Errorf("the frame is from %s, during the wait %+v", status.Frame.Engine, status.Wait)
		}
		if status.Frame.Comparison != nil {
			t.Error("the CPU is compared with itself")
		}
	}
	finish()
	f := c.awaitSuch(func(s Status) bool { return s.Wait == Wait{} && s.Frame.Scene.Equal(request.Scene) }).Frame
	if f.Engine != onGPU || f.Comparison == nil {
		t.Errorf("in the end, the frame is from %s", f.Engine)
	}
}

func TestAWaveKeepsItsPictureWhileADriverCompiles(t *testing.T) {
	c, finish := withSlowDriver(t)
	request := Request{Scene: parse(t, plucked), Engine: onCPU, Steps: 20, Impatient: true}
	before := c.get(request).Frame
	request.Engine = onGPU
	request.Steps = 0
	status := c.get(request)
	if !status.Wait.Driver || status.Frame != before {
		t.Errorf("step %d is shown, during the wait %+v", status.Frame.Step, status.Wait)
	}
	finish()
	f := c.awaitSuch(func(s Status) bool { return s.Wait == Wait{} }).Frame
	if f.Engine != onGPU || f.Step != 20 {
		t.Errorf("%s goes on from step %d", f.Engine, f.Step)
	}
}
