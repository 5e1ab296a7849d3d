package workspace

import (
	"fieldlab/internal/editor"
	"fieldlab/internal/physics"
	"fieldlab/internal/timeline"
	"fieldlab/sim/scene"
)

// Seek goes to a simulated time, exactly as it was or will be.
func (r *Run) Seek(time float64) {
	r.jumps++
	r.once.Seek = &time
	r.once.Rewind = 0
	r.Backwards = false
	r.changes.Notify()
}

// StepBack pauses, and returns to the step before.
func (r *Run) StepBack() {
	r.jumps++
	r.once.Rewind += r.stride()
	r.Backwards = false
	r.SetPlaying(false)
}

// Span returns the present time, the furthest that has been reached, and a round one that is no earlier, at which a
// timeline can end.
func (r *Run) Span() (now, reached, end float64) {
	f := r.Status.Frame
	if f == nil {
		return 0, 0, 1
	}
	if f.Flight != nil {
		end = max(f.Flight.Span(), f.Time)
		return f.Time, end, end
	}
	reached = max(r.Status.Reached, f.Time)
	crossing := f.Scene.Domain.Size().X / f.Scene.Speed
	return f.Time, reached, editor.RoundedUp(max(reached, crossing))
}

// PrepareFor readies the draft for a press of the pointer while an old moment is replayed. Unless the press is only
// for an instrument, the walls and sources return to where they are seen, since the run will go on from there.
func (r *Run) PrepareFor(p editor.Pointer) {
	if !r.Status.Replayed || r.Status.Frame == nil {
		return
	}
	e := r.draft.Editor
	branch := timeline.Branch(r.Status.Frame.Scene, e.Scene())
	if changesField(branch, e.Tool, p) {
		r.draft.notices.Complain(e.Set(branch))
	}
}

// changesField reports whether a press with a tool would make or take hold of anything but an instrument.
func changesField(s scene.Scene, tool *editor.Tool, p editor.Pointer) bool {
	kind := tool.Kind
	object, hits := editor.New(s).Hit(p)
	if hits && !tool.Places() {
		kind = s.Objects[object].Kind()
	}
	return kind != "" && physics.RoleOf(kind) != physics.Instrument
}
