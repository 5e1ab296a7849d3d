package workspace

import (
	"context"
	"sync/atomic"

	"fieldlab/internal/live"
	"fieldlab/internal/simulation"
)

// This file holds every use of the runner.

// startRunner starts one that calls received, in the window's goroutine, with its newest status.
func (r *Run) startRunner(received func(live.Status)) {
	var queued atomic.Bool // the window's queue has no limit, so it gets one call at a time
	r.runner = live.NewRunner(func() {
		wasQueued := queued.Swap(true)
		if wasQueued {
			return
		}
		r.tasks.post(func() {
			queued.Store(false)
			received(r.runner.Status())
		})
	})
}

func (r *Run) send(request live.Request) { r.runner.Submit(request) }

// AtPresent makes an edit that needs the simulated time, such as a pluck. The wave does not step on meanwhile.
func (r *Run) AtPresent(edit func(now float64)) {
	now, release := r.runner.Hold()
	defer release()
	r.draft.Edit(func() { edit(now) })
}

// Inspect calls a function with the simulation and the one that it is compared with, which may be nil.
// It waits for the frame in progress, so it belongs in the background.
func (r *Run) Inspect(ctx context.Context, look func(a, b *simulation.Simulation) error) error {
	return r.runner.Inspect(ctx, look)
}

func (r *Run) close() { r.runner.Close() }
