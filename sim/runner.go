package sim

import (
	"context"
	"sync"
	"time"

	"fieldlab/internal/frame"
	"fieldlab/internal/live"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// Request is what a [Runner] should be computing.
type Request struct {
	Scene    scene.Scene
	Side     Side
	Other    Side // to compare with; none if its Device is empty
	Viewport Viewport

	Playing   bool
	Backwards bool
	Speed     float64 // simulated seconds in a real one; +Inf is flat out
	Steps     int     // to take once, whether or not it is playing
	Reset     bool    // to return to time 0 once
	Reload    bool    // to start afresh once, reading any files again

	Dragging    bool // a quick, rough answer is better than a late one
	Measure     bool // frames should have a report
	Capacitance bool // and the capacitance matrix
}

// Status is the newest that a [Runner] has to show.
type Status struct {
	Frame       *Frame // the last good one, or nil
	Capacitance *Capacitance
	Err         error // why the request could not be met
	WhyCPU      error // why a side is on the CPU, although a GPU was wanted
	Preview     bool  // whether the frame is from a coarser grid
	Cost        time.Duration
	Pace        float64  // the share of the requested speed that the solver achieves
	Energy      []Sample // over time, where it has been measured
	Differences []Sample // the relative difference over time
}

// Sample is a value at a simulated time.
type Sample struct{ Time, Value float64 }

func sampleOf(s frame.Sample) Sample { return Sample(s) }

// Runner computes in a goroutine of its own, which owns the devices. When nothing changes, it does nothing.
type Runner struct {
	runner *live.Runner

	lock    sync.Mutex
	request Request
	source  *frame.Frame // that frame was made from
	frame   *Frame
}

// NewRunner starts a runner, which calls notify from its own goroutine whenever its status has changed.
//
// Deprecated: the runner serves Fieldlab's own window, and gains nothing new here. Use [Start].
func NewRunner(notify func()) *Runner { return &Runner{runner: live.NewRunner(notify)} }

// Close stops the runner, and waits until it has released its devices.
func (r *Runner) Close() { r.runner.Close() }

// Update changes the request, and never waits for a solver. Its function is told the simulated time at which
// the change will take effect, which is the time that a new pluck must have.
func (r *Runner) Update(change func(request *Request, now float64)) {
	r.lock.Lock()
	defer r.lock.Unlock()
	now, release := r.runner.Hold()
	defer release()
	request := &r.request
	change(request, now)
	r.runner.Submit(live.Request{
		Scene:       request.Scene,
		Engine:      simulation.Engine(request.Side),
		Other:       simulation.Engine(request.Other),
		Viewport:    frame.Viewport(request.Viewport),
		Playing:     request.Playing,
		Backwards:   request.Backwards,
		Speed:       request.Speed,
		Steps:       request.Steps,
		Reset:       request.Reset,
		Reload:      request.Reload,
		Dragging:    request.Dragging,
		Measure:     request.Measure,
		Capacitance: request.Capacitance,
	})
	request.Steps = 0
	request.Reset = false
	request.Reload = false
}

// Status returns the newest status.
func (r *Runner) Status() Status {
	r.lock.Lock()
	defer r.lock.Unlock()
	status := r.runner.Status()
	if status.Frame != r.source {
		r.source = status.Frame
		r.frame = frameOf(status.Frame)
	}
	return Status{
		Frame:       r.frame,
		Capacitance: capacitanceOf(status.Capacitance),
		Err:         errorOf(status.Err),
		WhyCPU:      status.WhyCPU,
		Preview:     status.Preview,
		Cost:        status.Cost,
		Pace:        status.Pace,
		Energy:      converted(status.Energy, sampleOf),
		Differences: converted(status.Differences, sampleOf),
	}
}

// Inspect calls a function, between two frames and in the runner's goroutine, with the simulation of the
// request's side and that of its other side, which may be nil. It must not keep or change them.
// If the last request could not be met, Inspect returns the reason instead.
func (r *Runner) Inspect(ctx context.Context, look func(a, b *Simulation) error) error {
	err := r.runner.Inspect(ctx, func(a, b *simulation.Simulation) error { return look(wrap(a), wrap(b)) })
	return errorOf(err)
}
