package live

import (
	"context"
	"time"

	"fieldlab/internal/backend"
	"fieldlab/internal/devices"
	"fieldlab/internal/simulation"
)

const (
	unnoticed     = 300 * time.Millisecond // a wait that is not worth reporting
	watchInterval = 50 * time.Millisecond
	standInCells  = 1024 // the most that the CPU takes on while it stands in
)

// Wait describes a status that has come early, because a GPU's driver holds the real one up.
// It is the zero value in any other status.
type Wait struct {
	Since   time.Time
	Driver  bool // whether the driver is still starting or compiling
	StandIn bool // whether the frame is the CPU's
}

// watchDrivers reports any wait for a driver, until stop is called. A driver cannot be interrupted, so the runner's
// goroutine is stuck meanwhile, and another one draws.
func (r *Runner) watchDrivers(ctx context.Context, request Request) (stop func()) {
	mayWait := request.Engine.Device == devices.Auto || isAccelerated(request.Engine) || isAccelerated(request.Other)
	if !request.Impatient || !mayWait {
		return func() {}
	}
	w := &watcher{runner: r, wait: r.Status().Wait} // which goes on from a turn that was abandoned
	w.atStart = request.Reload || request.Reset || r.session.timeAfter(0) == 0
	ctx, stop = context.WithCancel(ctx)
	r.watchers.Go(func() { w.watch(ctx) })
	return stop
}

type watcher struct {
	runner  *Runner
	wait    Wait
	atStart bool // whether the time is 0, which is the only one that the CPU can show at once
	drawn   Request
}

func (w *watcher) watch(ctx context.Context) {
	began := time.Now()
	for w.wait.Since.IsZero() {
		if !pause(ctx) {
			return
		}
		if time.Since(began) >= unnoticed && backend.IsPreparing() {
			w.wait.Since = began
		}
	}
	standIn := newSession()
	defer standIn.close()
	w.report(ctx, Status{})
	for pause(ctx) {
		w.report(ctx, w.draw(ctx, &standIn))
	}
}

// pause waits for a moment, and reports whether to go on.
func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(watchInterval):
		return true
	}
}

// draw returns the CPU's frame of the newest request. It has none if that has been drawn, or cannot be.
func (w *watcher) draw(ctx context.Context, standIn *session) Status {
	w.runner.lock.Lock()
	wanted := w.runner.request
	w.runner.lock.Unlock()
	same := wanted.Scene.Equal(w.drawn.Scene) && wanted.Viewport == w.drawn.Viewport
	if same || !wanted.Engine.Solves() || simulation.Evolves(wanted.Scene) && !w.atStart {
		return Status{}
	}
	w.drawn = wanted
	coarse := wanted.Scene.Domain.Cells > standInCells
	if coarse {
		wanted.Scene = wanted.Scene.WithCells(standInCells)
	}
	status, _ := standIn.serve(ctx, Request{
		Scene:    wanted.Scene,
		Engine:   simulation.Engine{Device: devices.CPU, Precision: wanted.Engine.Precision},
		Viewport: wanted.Viewport,
		Dragging: wanted.Dragging,
		Measure:  wanted.Measure,
	}, 0)
	if status.Err != nil { // which the runner will come to as well
		return Status{}
	}
	status.Preview = status.Preview || coarse
	return status
}

// report publishes the wait, with any new frame, if there is news and the real status is still to come.
func (w *watcher) report(ctx context.Context, drawn Status) {
	w.wait.Driver = backend.IsPreparing()
	w.wait.StandIn = w.wait.StandIn || drawn.Frame != nil
	r := w.runner
	r.lock.Lock()
	news := ctx.Err() == nil && (drawn.Frame != nil || r.status.Wait != w.wait)
	if news {
		if drawn.Frame != nil {
			r.status = drawn
		}
		r.status.Err = nil // which, like the end of a flight, is of an older request
		r.status.Finished = false
		r.status.Wait = w.wait
	}
	r.lock.Unlock()
	if news {
		r.notify()
	}
}
