package live

import (
	"context"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestResetSurvivesACancelledFrame(t *testing.T) {
	stuck := make(chan struct{})
	slow := simulation.Engine{Device: "cpu", Precision: field.Float32}
	s := newSession()
	s.start = func(ctx context.Context, next scene.Scene, e simulation.Engine) (*simulation.Simulation, error) {
		if e != slow {
			return simulation.Start(ctx, next, e)
		}
		close(stuck)
		<-ctx.Done()
		return nil, ctx.Err()
	}
	c := newClient(t, s)
	wave := parse(t, plucked)
	c.get(Request{Scene: wave, Engine: onCPU, Steps: 30})
	c.Submit(Request{Scene: wave, Engine: slow, Reset: true})
	<-stuck
	c.lock.Lock()
	c.began = c.began.Add(-2 * patience)
	c.lock.Unlock()
	f := c.get(Request{Scene: wave, Engine: onCPU, Steps: 2}).Frame
	check.Near(t, "the step", float64(f.Step), 2, 0)
}

func TestHoldGivesTheTimeOfAnEditAndOneOffsAddUp(t *testing.T) {
	wave := parse(t, plucked)
	c := newClient(t, newSession())
	before := c.get(Request{Scene: wave, Engine: onCPU, Steps: 30}).Frame
	now, release := c.Hold()
	check.Near(t, "the time", now, before.Time, 0)
	wave = wave.Add(&scene.Pluck{Amplitude: 1, Sigma: 0.1, Time: now})
	c.Submit(Request{Scene: wave, Engine: onCPU, Steps: 4})
	c.Submit(Request{Scene: wave, Engine: onCPU, Steps: 6})
	release()
	check.Near(t, "the step", float64(c.await().Frame.Step), 40, 0)
	check.SameBits(t, "the wave", check.Must(c.shown())(t), direct(t, wave, "cpu", 40).Values)
}

func TestPlayingBackwardsStopsAtTimeZero(t *testing.T) {
	request := Request{Scene: parse(t, ringing), Engine: onCPU, Steps: 30}
	c := newClient(t, newSession())
	c.get(request)
	c.Submit(Request{Scene: request.Scene, Engine: onCPU, Playing: true, Backwards: true, Speed: 10})
	for step := 30; step > 0; {
		step = c.await().Frame.Step
	}
	start := direct(t, request.Scene, "cpu", 0).Values
	check.Near(t, "the wave", check.Error(check.Must(c.shown())(t), start), 0, 1e-12)
	check.OK(t, c.Inspect(t.Context(), func(_, _ *simulation.Simulation) error {
		if c.playing {
			t.Error("it is still playing")
		}
		return nil
	}))
}
