package workspace

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/frame"
	"fieldlab/internal/live"
	"fieldlab/internal/simulation"
)

const crossingSeconds = 4 // that a wave takes across the domain, or particles for their flight, at normal speed

// Run computes the draft in the background, and holds the newest result.
type Run struct {
	Status    live.Status
	Other     simulation.Engine // to compare with; none if its Device is empty
	Playing   bool
	Backwards bool
	Stopwatch Stopwatch
	Strobe    Strobe
	Devices   []devices.Info // those that have been found, beside the CPU

	runner   *live.Runner
	changes  *Changes
	tasks    *Tasks
	draft    *Draft
	settings *Settings
	notices  *Notices

	once     live.Request // what the next request asks to have done once, such as Steps
	sent     live.Request // the last one, without those
	jumps    int          // how many steps and resets have been asked for
	received time.Time    // of the newest status
	aiming   bool         // whether a new particle is still being placed
	solved   bool         // whether this document has had a frame
	remarked string       // the last thing that was said of the device's speed
}

// Needs is what the panels want of each frame.
type Needs struct {
	Viewport    frame.Viewport
	Report      bool
	Capacitance bool
}

func newRun(changes *Changes, tasks *Tasks, draft *Draft, settings *Settings, notices *Notices, computed func()) *Run {
	r := &Run{changes: changes, tasks: tasks, draft: draft, settings: settings, notices: notices}
	r.startRunner(func(status live.Status) {
		r.receive(status)
		computed()
	})
	return r
}

func (r *Run) receive(status live.Status) {
	if status.Err == nil && !r.solved {
		r.solved = status.Frame != nil && status.Frame.Scene.Equal(r.sent.Scene)
	}
	if status.Err != nil && !r.solved {
		status.Frame = nil // the last good one is of another document
	}
	r.Status = status
	r.received = time.Now()
	r.remarkOnSpeed()
	atStart := r.Backwards && status.Frame != nil && status.Frame.Step == 0
	if r.Playing && (status.Err != nil || atStart || status.Finished) {
		r.Playing = false
		r.Backwards = false
	}
	if status.Frame != nil {
		r.Stopwatch.follow(status.Frame.Time)
	}
}

// Submit asks for what is now wanted, unless that has been asked for already: a new request may cancel a slow solve.
func (r *Run) Submit(needs Needs) {
	if r.draft.Document.Name == "" { // nothing has been opened yet
		return
	}
	if r.Other.Device == simulation.Exact && !r.HasExact() {
		r.Other = simulation.Engine{}
	}
	r.launchNew()
	standing := r.request(needs)
	request := standing
	request.Steps = r.once.Steps
	request.Seek = r.once.Seek
	request.Rewind = r.once.Rewind
	request.Reset = r.once.Reset
	request.Reload = r.once.Reload
	if reflect.DeepEqual(request, r.sent) {
		return
	}
	r.once = live.Request{}
	r.sent = standing
	r.send(request)
}

func (r *Run) request(needs Needs) live.Request {
	s := r.draft.Scene()
	flashes := r.Strobe.interval(s)
	return live.Request{
		Scene:       s,
		Engine:      r.engine(),
		Other:       r.Other,
		Viewport:    needs.Viewport,
		Playing:     r.Playing,
		Backwards:   r.Backwards,
		Speed:       r.strobed(r.speed(s)*r.haste(), flashes),
		Flashes:     flashes,
		Dragging:    r.draft.InMotion(),
		Measure:     needs.Report,
		Capacitance: needs.Capacitance,
		Impatient:   true,
	}
}

// haste returns how many times faster than usual a wave runs: it hurries to the steady state that is to be shown.
func (r *Run) haste() float64 {
	const whileSettling = 64
	if r.Status.Frame == nil || !r.Status.Frame.Settling || r.Backwards {
		return 1
	}
	return whileSettling
}

func (r *Run) engine() simulation.Engine {
	if r.draft.IsField() {
		return FieldEngine(r.draft.Document)
	}
	return r.settings.Engine
}

// FieldEngine returns the engine that gives the field of a field file.
func FieldEngine(d document.Document) simulation.Engine {
	return simulation.Engine{Device: d.Name, Precision: d.Data.Precision, Data: d.Data}
}

// reload starts afresh, for another document.
func (r *Run) reload() {
	r.Other = simulation.Engine{}
	r.Backwards = false
	r.Strobe = StrobeOff
	r.once.Reload = true
	r.solved = false
}

// Result returns the newest frame, or says why the scene has none. A failed solve has no result.
func (r *Run) Result() (*frame.Frame, error) {
	if r.Status.Err != nil {
		return nil, fmt.Errorf("the scene could not be computed: %w", r.Status.Err)
	}
	if r.Status.Frame == nil || r.Status.Wait.StandIn {
		return nil, errors.New("the scene has not been computed yet")
	}
	return r.Status.Frame, nil
}

// IsBehind reports whether the frame is of an older scene than the draft's, and not because it replays an old moment.
func (r *Run) IsBehind() bool {
	f := r.Status.Frame
	return f == nil || !r.Status.Replayed && !f.Scene.Equal(r.draft.Scene())
}

// FrameIsNear reports whether a drag has changed the scene while its frames are coming in quick succession.
func (r *Run) FrameIsNear() bool {
	const quick = 50 * time.Millisecond
	f := r.Status.Frame
	keepsUp := f != nil && r.Status.Err == nil && !r.Status.Preview && time.Since(r.received) < quick
	return r.draft.InMotion() && keepsUp && r.IsBehind()
}

// Problems returns what is wrong with the picture, the worst first.
func (r *Run) Problems() []Notice {
	var problems []Notice
	if r.Status.Err != nil {
		problems = append(problems, Notice{Sentence(r.Status.Err.Error()), Failure})
	}
	expectsGPU := r.settings.Engine.Device != devices.Auto || devices.CountGPUs(r.Devices) > 0
	if r.Status.WhyCPU != nil && expectsGPU && !r.passesOverGPU() {
		problems = append(problems, Notice{"Using the CPU: " + r.Status.WhyCPU.Error(), Warning})
	}
	if r.Status.Frame == nil || r.Status.Preview {
		return problems
	}
	for _, warning := range r.Status.Frame.Warnings {
		notice := Notice{"⚠ " + Sentence(warning.String()), Warning}
		if warning.Meanwhile != "" && r.Playing && !r.Backwards {
			notice = Notice{Text: Sentence(warning.Meanwhile)}
		}
		problems = append(problems, notice)
	}
	return problems
}

// HasExact reports whether the scene has an exact solution to compare with.
func (r *Run) HasExact() bool { return simulation.CheckExact(r.draft.Scene()) == nil }

// Comparing reports whether a second engine has been chosen.
func (r *Run) Comparing() bool { return r.Other.Device != "" }

// CompareWith chooses a second engine or, with the zero one, none.
func (r *Run) CompareWith(other simulation.Engine) {
	r.Other = other
	r.changes.Notify()
}
