package sim

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"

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

const (
	frameInterval = time.Second / 60
	stepBudget    = 22 * time.Millisecond // of stepping between two frames
	patience      = time.Second / 2       // after which a new request cancels the work for an old one
)

// Runner computes in a goroutine of its own, which owns the devices. When nothing changes, it does nothing.
type Runner struct {
	notify func()
	wake   chan struct{}
	jobs   chan func(*session)
	stop   context.CancelFunc
	done   chan struct{}

	lock    sync.Mutex
	request Request
	status  Status
	now     float64 // the simulated time once the steps in progress are done
	began   time.Time
	cancel  context.CancelFunc
}

// NewRunner starts a runner, which calls notify from its own goroutine whenever its status has changed.
func NewRunner(notify func()) *Runner {
	ctx, stop := context.WithCancel(context.Background())
	r := &Runner{notify: notify, wake: make(chan struct{}, 1), jobs: make(chan func(*session)), stop: stop, done: make(chan struct{})}
	go r.loop(ctx)
	return r
}

// Close stops the runner, and waits until it has released its devices.
func (r *Runner) Close() {
	r.stop()
	<-r.done
}

// Update changes the request, and never waits for a solver. Its function is told the simulated time at which
// the change will take effect, which is the time that a new pluck must have.
func (r *Runner) Update(change func(request *Request, now float64)) {
	r.lock.Lock()
	defer r.lock.Unlock()
	change(&r.request, r.now)
	if r.cancel != nil && time.Since(r.began) > patience {
		r.cancel()
	}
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

// Inspect calls a function, between two frames and in the runner's goroutine, with the simulation of the
// request's side and that of its other side, which may be nil. It must not keep or change them.
func (r *Runner) Inspect(ctx context.Context, look func(a, b *Simulation) error) error {
	result := make(chan error, 1)
	job := func(s *session) {
		if s.sides[0].Simulation == nil {
			result <- errors.New("nothing has been computed yet")
		} else {
			result <- look(s.sides[0].Simulation, s.sides[1].Simulation)
		}
	}
	select {
	case r.jobs <- job:
		return <-result
	case <-ctx.Done():
		return ctx.Err()
	case <-r.done:
		return context.Canceled
	}
}

func (r *Runner) loop(ctx context.Context) {
	defer close(r.done)
	var s session
	defer s.close()
	var tick <-chan time.Time
	var clock pacer
	for {
		wake := r.wake
		if tick != nil { // while playing, an edit waits for the next frame
			wake = nil
		}
		select {
		case <-ctx.Done():
			return
		case job := <-r.jobs:
			job(&s)
			continue
		case <-wake:
		case <-tick:
		}
		next := time.After(frameInterval)
		if tick = nil; r.turn(ctx, &s, &clock) {
			tick = next
		}
	}
}

// turn brings the session up to date, and makes one frame. It reports whether the wave is playing.
func (r *Runner) turn(ctx context.Context, s *session, clock *pacer) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r.lock.Lock()
	request := r.request
	if request.Side.Device == "" { // nothing has been asked for yet
		r.lock.Unlock()
		return false
	}
	r.request.Steps, r.request.Reset, r.request.Reload = 0, false, false
	r.began, r.cancel = time.Now(), cancel
	select {
	case <-r.wake:
	default:
	}
	playing := request.Playing && request.Scene.Physics == scene.Membrane
	steps := request.Steps + clock.steps(request, s.timeStep(), playing)
	r.now = s.timeAfter(steps)
	r.lock.Unlock()

	status, stepping := s.serve(ctx, request, steps)
	clock.learn(steps, stepping)
	status.Pace = clock.pace

	r.lock.Lock()
	r.now, r.cancel = s.timeAfter(0), nil
	if status.Cost = time.Since(r.began); status.Frame == nil {
		status.Frame = r.status.Frame
	}
	cancelled := ctx.Err() != nil && status.Err != nil
	if cancelled {
		r.request.Reset = r.request.Reset || request.Reset // which may not have happened
	} else {
		r.status = status
	}
	r.lock.Unlock()
	if !cancelled {
		r.notify()
	}
	return playing && status.Err == nil && (!request.Backwards || s.timeAfter(0) > 0)
}

// pacer turns real time into steps.
type pacer struct {
	last    time.Time
	owed    float64 // a fraction of a step
	perStep float64 // seconds that a step has lately taken
	dt      float64
	pace    float64
}

func (p *pacer) steps(request Request, dt float64, playing bool) int {
	elapsed := time.Since(p.last).Seconds()
	if !playing || dt != p.dt || dt == 0 || elapsed > 1 || request.Reset {
		*p = pacer{last: time.Now(), dt: dt, pace: 1}
		return 0
	}
	p.last = time.Now()
	wanted, affordable := elapsed*request.Speed/dt, float64(stepQuantum)
	if p.perStep > 0 {
		affordable = min(max(stepBudget.Seconds()/p.perStep, 2), 1e6)
	}
	p.owed = min(p.owed+wanted, affordable+1)
	steps := int(p.owed)
	if steps > 2*stepQuantum {
		steps -= steps % stepQuantum
	}
	p.owed -= float64(steps)
	if !math.IsInf(wanted, 1) {
		p.pace += (min(1, affordable/wanted) - p.pace) / 8
	}
	if request.Backwards {
		return -steps
	}
	return steps
}

func (p *pacer) learn(steps int, took time.Duration) {
	if perStep := took.Seconds() / math.Abs(float64(steps)); steps != 0 && p.perStep == 0 {
		p.perStep = perStep
	} else if steps != 0 {
		p.perStep += (perStep - p.perStep) / 4
	}
}
