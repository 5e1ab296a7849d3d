package workspace

import (
	"math"
	"time"

	"fieldlab/internal/editor"
	"fieldlab/sim/scene"
)

const (
	swingPeriod = 8 * time.Second  // there and back
	swingTick   = time.Second / 40 // between two values
	longestWait = time.Second / 2  // for the picture of one value, before the next
)

// Knobs sets the scene's parameters, by hand or by letting them swing from end to end of their ranges.
type Knobs struct {
	// Ticking is true while a change is reported that is only a step of a swing.
	Ticking bool

	tasks *Tasks
	draft *Draft
	run   *Run

	swings map[string]*swing
	timed  bool      // whether a tick is due
	moved  time.Time // when the swings last did
}

// swing is the motion of one parameter, which is that of a pendulum.
type swing struct {
	phase float64 // 0 at the low end, and π at the high one
	value float64 // that it last gave; if the parameter has another, someone else has taken over
	begun bool    // whether it has made its step in the history
}

// Set gives a parameter a value, or says why the scene cannot have that.
func (k *Knobs) Set(name string, v float64) error {
	k.stop(name)
	return k.draft.Take(k.draft.Scene().WithValues(map[string]float64{name: v}))
}

// Slide is Set for a drag, all of which is one step until [Knobs.Release]. A value that is refused gets a notice.
func (k *Knobs) Slide(name string, v float64) {
	k.draft.Editor.Begin()
	k.draft.notices.Complain(k.Set(name, v))
}

// Release ends a drag.
func (k *Knobs) Release() { k.draft.Edit(k.draft.Editor.End) }

// Swings reports whether a parameter is swinging.
func (k *Knobs) Swings(name string) bool { return k.swings[name] != nil }

// ToggleSwing sets a parameter swinging from where it is, or stops it.
func (k *Knobs) ToggleSwing(name string) {
	defer k.draft.changes.Notify()
	p, err := k.draft.Scene().Parameter(name)
	if k.Swings(name) || err != nil || !p.HasRange() {
		k.stop(name)
		return
	}
	share := clamp((p.Value-p.Min)/(p.Max-p.Min), 0, 1)
	k.swings[name] = &swing{phase: math.Acos(1 - 2*share), value: p.Value}
	k.draft.swinging = true
	k.moved = time.Now()
	k.awaitTick()
}

func (k *Knobs) stop(name string) {
	delete(k.swings, name)
	k.draft.swinging = len(k.swings) > 0
}

func (k *Knobs) stopAll() {
	clear(k.swings)
	k.draft.swinging = false
}

func (k *Knobs) awaitTick() {
	if k.timed || len(k.swings) == 0 {
		return
	}
	k.timed = true
	k.tasks.After(swingTick, func() {
		k.timed = false
		k.tick()
		k.awaitTick()
	})
}

// tick moves the swings on. They wait for a drag to end, and for the picture to catch up.
func (k *Knobs) tick() {
	elapsed := time.Since(k.moved)
	if len(k.swings) == 0 || k.draft.Editor.Busy() || k.run.IsBehind() && elapsed < longestWait {
		return
	}
	k.moved = time.Now()
	k.Ticking = true
	defer func() { k.Ticking = false }()
	k.draft.Edit(func() {
		for name, s := range k.swings {
			s.phase += 2 * math.Pi * float64(min(elapsed, longestWait)) / float64(swingPeriod)
			k.move(name, s)
		}
	})
}

func (k *Knobs) move(name string, s *swing) {
	p, err := k.draft.Scene().Parameter(name)
	if err != nil || p.Value != s.value || !p.HasRange() {
		k.stop(name)
		return
	}
	next := valueAt(p, s.phase)
	if next == p.Value {
		return
	}
	if !s.begun {
		k.draft.Editor.Begin()
		defer k.draft.Editor.End()
	}
	s.begun = true
	s.value = next
	if err := k.draft.Editor.Drift(map[string]float64{name: next}); err != nil {
		k.stop(name)
		k.draft.notices.Complain(err)
	}
}

func valueAt(p scene.Parameter, phase float64) float64 {
	return editor.Settable(p, p.Min+(p.Max-p.Min)*(1-math.Cos(phase))/2, 1000)
}
