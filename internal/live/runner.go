// Package live computes a scene in the background while it is being edited. It paces a wave, keeps two engines in
// lockstep, falls back from a GPU that fails, and lets a coarser grid stand in during a drag.
package live

import (
	"context"
	"errors"
	"sync"
	"time"

	"fieldlab/internal/clock"
	"fieldlab/internal/simulation"
)

const (
	frameInterval = time.Second / 60
	patience      = time.Second / 2 // after which a new request cancels the work for an old one
)

// Runner computes in a goroutine of its own, which owns the devices. When nothing changes, it does nothing.
type Runner struct {
	notify func()
	wake   chan struct{}
	jobs   chan func()
	stop   context.CancelFunc
	done   chan struct{}

	watchers sync.WaitGroup

	// These belong to the runner's goroutine.
	session session
	pacer   pacer
	strobe  strobe
	playing bool

	lock    sync.Mutex
	request Request
	waiting bool // whether the request has not been taken up yet
	holds   int
	status  Status
	now     float64 // the simulated time once the steps in progress are done
	began   time.Time
	cancel  context.CancelFunc // of the turn in progress
}

// NewRunner starts a runner, which calls notify from a goroutine of its own whenever its status has changed.
func NewRunner(notify func()) *Runner { return startRunner(notify, newSession()) }

func startRunner(notify func(), s session) *Runner {
	ctx, stop := context.WithCancel(context.Background())
	r := &Runner{
		notify:  notify,
		wake:    make(chan struct{}, 1),
		jobs:    make(chan func()),
		stop:    stop,
		done:    make(chan struct{}),
		session: s,
	}
	go r.loop(ctx)
	return r
}

// Close stops the runner, and waits until it has released its devices.
func (r *Runner) Close() {
	r.stop()
	<-r.done
}

// Submit replaces the request, and never waits for a solver.
// What an earlier request wanted done once, and has not been done yet, is still done.
func (r *Runner) Submit(request Request) {
	r.lock.Lock()
	defer r.lock.Unlock()
	request.Steps += r.request.Steps
	if request.Seek == nil && !request.Reset && !request.Reload {
		request.Seek = r.request.Seek
		request.Rewind += r.request.Rewind
	}
	request.Reset = request.Reset || r.request.Reset
	request.Reload = request.Reload || r.request.Reload
	r.request = request
	r.waiting = true
	if r.cancel != nil && clock.Since(r.began) > patience {
		r.cancel()
	}
	r.wakeUp()
}

// Hold keeps the runner from taking further steps until release is called. It returns the simulated time at which a
// request that is submitted meanwhile will take effect, which is the time that a new pluck must have.
func (r *Runner) Hold() (now float64, release func()) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.holds++
	return r.now, sync.OnceFunc(func() {
		r.lock.Lock()
		defer r.lock.Unlock()
		r.holds--
		r.wakeUp()
	})
}

func (r *Runner) wakeUp() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// Status returns the newest status.
func (r *Runner) Status() Status {
	r.lock.Lock()
	defer r.lock.Unlock()
	return r.status
}

// Inspect calls a function, between two frames and in the runner's goroutine, with the simulation of the request's
// engine and that of its other engine, which may be nil. It must not keep or change them.
// If the last request could not be met, there is nothing to look at, and Inspect returns the reason.
func (r *Runner) Inspect(ctx context.Context, look func(a, b *simulation.Simulation) error) error {
	result := make(chan error, 1)
	select {
	case r.jobs <- func() { result <- r.inspect(look) }:
		return <-result
	case <-ctx.Done():
		return ctx.Err()
	case <-r.done:
		return context.Canceled
	}
}

func (r *Runner) inspect(look func(a, b *simulation.Simulation) error) error {
	if err := r.Status().Err; err != nil {
		return err
	}
	if r.session.main.run == nil {
		return errors.New("nothing has been computed yet")
	}
	return r.session.guard(func() error { return look(r.session.main.run, r.session.other.run) })
}

func (r *Runner) loop(ctx context.Context) {
	defer close(r.done)
	defer r.watchers.Wait()
	defer r.session.close()
	var nextFrame <-chan time.Time
	for {
		wake, tick := r.wake, nextFrame
		if r.playing {
			wake = nil // an edit waits for the next frame
		} else {
			tick = nil
		}
		job := func() {}
		due := false
		select {
		case <-ctx.Done():
			return
		case job = <-r.jobs:
		case <-wake:
		case <-tick:
			due = true
		}
		if due || !r.playing {
			nextFrame = time.After(frameInterval)
		}
		r.turn(ctx, due) // before a job too, which must see the newest request
		job()
	}
}

// turn brings the session up to date and makes one frame, if a request is waiting or a frame is due.
func (r *Runner) turn(life context.Context, due bool) {
	ctx, cancel := context.WithCancel(life)
	defer cancel()
	request, steps, ok := r.takeRequest(due, cancel)
	if !ok {
		return
	}
	stopWatching := r.watchDrivers(life, request)
	status, stepping := r.session.serve(ctx, request, steps)
	stopWatching()
	r.pacer.learn(steps, stepping)
	status.Pace = r.pacer.pace
	atStart := r.session.timeAfter(0) == 0
	r.playing = request.plays() && status.Err == nil && !status.Finished && (!request.Backwards || !atStart)

	if ctx.Err() != nil && status.Err != nil {
		r.abandon(request)
		return
	}
	r.publish(status)
	r.notify()
}

// takeRequest returns the request with the steps to take for it, or false if there is nothing to do.
func (r *Runner) takeRequest(due bool, cancel context.CancelFunc) (request Request, steps int, ok bool) {
	r.lock.Lock()
	defer r.lock.Unlock()
	request = r.request
	if r.holds > 0 || !due && !r.waiting || request.Engine.Device == "" {
		return request, 0, false
	}
	r.request.Steps = 0
	r.request.Seek = nil
	r.request.Rewind = 0
	r.request.Reset = false
	r.request.Reload = false
	r.waiting = false
	r.began = clock.Now()
	r.cancel = cancel
	steps = request.Steps + r.stepsDue(request)
	r.now = r.session.timeAfter(steps - request.Rewind)
	if request.Seek != nil {
		r.now = *request.Seek
	}
	return request, steps, true
}

// abandon ends a turn that was cancelled for the sake of a newer request.
func (r *Runner) abandon(request Request) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.now = r.session.timeAfter(0)
	r.cancel = nil
	r.request.Reset = r.request.Reset || request.Reset // which may not have happened
	if r.request.Seek == nil && !r.request.Reset && !r.request.Reload {
		r.request.Seek = request.Seek
	}
	r.wakeUp()
}

func (r *Runner) publish(status Status) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.now = r.session.timeAfter(0)
	r.cancel = nil
	status.Cost = clock.Since(r.began)
	if status.Frame == nil {
		status.Frame = r.status.Frame
	}
	r.status = status
}
