// Package timeline takes a wave back to any moment of its run, exactly. It keeps the edits that were made on the way,
// and checkpoints from which to step forwards again. Stepping backwards would not do: absorbers and damping forget.
package timeline

import (
	"cmp"
	"context"
	"slices"
	"time"

	"fieldlab/internal/backend"
	"fieldlab/internal/clock"
	"fieldlab/internal/model"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// Timeline is a history, and where some runs are in it. The zero one is empty, and keeps no checkpoints.
type Timeline struct {
	History
	marks marks

	at     position
	end    position // the furthest that has been reached
	astray bool     // whether the runs do not hold what the history has at that position
	failed bool     // whether that is because of an error, which they go on reporting until they are moved
	turned int      // while they are stepping backwards, the edits that they had when they began; otherwise 0

	editBytes int
	perStep   time.Duration // of computing, lately
}

// New returns an empty timeline that keeps checkpoints, about so much computing apart.
func New(spacing time.Duration) *Timeline { return &Timeline{marks: marks{spacing: spacing}} }

// Replay returns a timeline that only plays a history, for runs that may be anywhere.
func Replay(h History) *Timeline { return &Timeline{History: h, astray: true} }

// Clear forgets everything.
func (t *Timeline) Clear() { *t = *New(t.marks.spacing) }

// IsEmpty reports whether there is no history yet.
func (t *Timeline) IsEmpty() bool { return len(t.edits) == 0 }

// End returns the furthest time that has been reached.
func (t *Timeline) End() float64 {
	if t.IsEmpty() {
		return 0
	}
	return t.timeOf(t.end)
}

// IsReplaying reports whether there are edits that have yet to happen again.
func (t *Timeline) IsReplaying() bool { return cmp.Or(t.turned, t.at.edits) < len(t.edits) }

// IsEdit reports whether a scene would make another wave than the last one did.
func (t *Timeline) IsEdit(s scene.Scene) bool {
	return t.IsEmpty() || !model.Causes(s.Expanded()).Equal(model.Causes(t.edits[len(t.edits)-1].scene))
}

// Scene returns what the runs should have now, if the user's scene is s.
func (t *Timeline) Scene(s scene.Scene) scene.Scene {
	if !t.IsReplaying() || t.IsEdit(s) {
		return s
	}
	return t.sceneAfter(cmp.Or(t.turned, t.at.edits), s)
}

// Record notes that the runs have taken an edit, in so much time. What came after that moment is forgotten.
func (t *Timeline) Record(runs Runs, took time.Duration) {
	run := runs[0]
	if run.Step() == 0 { // it has started again
		t.Clear()
	}
	if t.end.isAfter(t.at) {
		t.edits = slices.Clip(t.edits[:t.at.edits])
		t.marks.dropAfter(t.at)
	}
	e := edit{scene: run.Scene(), before: t.at.step, after: run.Step(), dt: run.TimeStep(), time: run.Time()}
	if !t.IsEmpty() {
		e.time = max(t.timeOf(t.at), t.edits[len(t.edits)-1].time)
	}
	t.edits = append(t.edits, e)
	t.at = position{len(t.edits), run.Step()}
	t.end = t.at
	t.astray = false
	t.failed = false
	if run.Step() > 0 {
		t.marks.spend(runs, t.at, took)
	}
	t.limitEdits(runs)
}

// limitEdits makes the present the beginning of the history, once its edits have outgrown their memory.
func (t *Timeline) limitEdits(runs Runs) {
	const perEdit, perObject = 1000, 300 // bytes, generously
	last := t.edits[len(t.edits)-1]
	t.editBytes += perEdit + perObject*len(last.scene.Objects)
	if t.editBytes < mostEditBytes {
		return
	}
	origin, err := takeMark(runs, position{1, last.after})
	if err != nil {
		return
	}
	t.Clear()
	t.History = History{edits: []edit{last}, origin: &origin}
	t.at = origin.at
	t.end = origin.at
}

// Reverse notes that the runs have stepped backwards to a time. They keep their scene and their wave, such as it is,
// until they go forwards or are edited.
func (t *Timeline) Reverse(now float64) {
	t.turned = cmp.Or(t.turned, t.at.edits)
	t.at = t.positionAt(now)
	t.astray = true
}

// Check notes whether the runs have started again for some reason other than an edit, such as a lack of memory.
func (t *Timeline) Check(runs Runs) {
	if t.failed && runs[0].Step() == 0 {
		t.Record(runs, 0)
	}
	hasLeft := func(run *simulation.Simulation) bool { return run.Step() != t.at.step }
	t.astray = t.astray || slices.ContainsFunc(runs, hasLeft)
}

// Lose notes that the runs have lost their wave. They will go on from the last checkpoint.
func (t *Timeline) Lose() {
	t.at = t.startFor(t.at).at
	t.turned = 0
	t.failed = false
	t.astray = true
}

// Rejoin gives runs that have strayed what the history has for that moment.
func (t *Timeline) Rejoin(ctx context.Context, runs Runs, s scene.Scene) error {
	if !t.astray || t.failed {
		return nil
	}
	return t.goTo(ctx, runs, s, t.at)
}

// Advance takes so many steps forwards, with the edits that were made on the way.
func (t *Timeline) Advance(ctx context.Context, runs Runs, s scene.Scene, steps int) error {
	if steps == 0 && t.turned > 0 {
		return nil
	}
	if steps == 0 {
		return t.Rejoin(ctx, runs, s)
	}
	return t.Seek(ctx, runs, s, t.timeOf(t.at)+float64(steps)*t.edits[t.at.edits-1].dt)
}

// Seek takes the runs to a time, earlier or later. They get the view and the instruments of s.
// After an error they are astray, until the next call.
func (t *Timeline) Seek(ctx context.Context, runs Runs, s scene.Scene, time float64) error {
	return t.goTo(ctx, runs, s, t.positionAt(time))
}

func (t *Timeline) goTo(ctx context.Context, runs Runs, s scene.Scene, target position) error {
	err := t.travel(ctx, runs, s, target)
	t.astray = err != nil
	t.failed = err != nil && ctx.Err() == nil
	t.turned = 0
	return err
}

func (t *Timeline) travel(ctx context.Context, runs Runs, s scene.Scene, target position) error {
	from := t.startFor(target)
	mustRestore := t.astray || t.at.isAfter(target) || from.at.isAfter(t.at) && t.isFar(from.at)
	if mustRestore {
		t.at = from.at
		if err := t.restore(ctx, runs, s, from); err != nil {
			return err
		}
	}
	for target.isAfter(t.at) {
		if err := t.goOn(ctx, runs, s, target); err != nil {
			return err
		}
	}
	return nil
}

// isFar reports whether a later position is too far to play up to. Playing keeps the probes' traces and the averages.
func (t *Timeline) isFar(p position) bool {
	return t.marks.lastUpTo(p)-t.marks.lastUpTo(t.at) > 1
}

// startFor returns the last checkpoint up to a position. That of time 0 holds no wave.
func (t *Timeline) startFor(p position) mark {
	k := t.marks.lastUpTo(p)
	switch {
	case k >= 0:
		return t.marks.kept[k]
	case t.origin != nil:
		return *t.origin
	}
	return mark{at: position{edits: 1}}
}

func (t *Timeline) restore(ctx context.Context, runs Runs, s scene.Scene, from mark) error {
	shown := t.shownAfter(from.at.edits, s)
	for k, run := range runs {
		if from.waves == nil {
			if err := run.Restart(ctx, shown); err != nil {
				return err
			}
			continue
		}
		if err := run.Restore(ctx, from.waves[min(k, len(from.waves)-1)]); err != nil {
			return err
		}
		if err := run.Apply(ctx, shown); err != nil {
			return err
		}
	}
	return nil
}

// shownAfter is [History.sceneAfter], but after the last edit it is the user's scene itself, if that is no new edit.
func (t *Timeline) shownAfter(edits int, s scene.Scene) scene.Scene {
	if edits == len(t.edits) && !t.IsEdit(s) {
		return s
	}
	return t.sceneAfter(edits, s)
}

// goOn makes the next edit if that is due, and otherwise takes some steps towards a target.
func (t *Timeline) goOn(ctx context.Context, runs Runs, s scene.Scene, target position) error {
	piece := t.piece()
	next := position{t.at.edits, min(target.step, t.at.step+piece)}
	if target.edits > t.at.edits {
		next.step = min(t.edits[t.at.edits].before, t.at.step+piece)
	}
	act := func(run *simulation.Simulation) error { return run.Advance(ctx, next.step-run.Step()) }
	if next == t.at {
		next = position{t.at.edits + 1, t.edits[t.at.edits].after}
		shown := t.shownAfter(next.edits, s)
		act = func(run *simulation.Simulation) error { return run.Apply(ctx, shown) }
	}
	began := clock.Now()
	for _, run := range runs {
		if err := act(run); err != nil {
			return err
		}
	}
	took := clock.Since(began)
	if next.edits == t.at.edits && next.step-t.at.step >= backend.StepQuantum {
		t.perStep = took / time.Duration(next.step-t.at.step)
	}
	t.at = next
	if next.isAfter(t.end) {
		t.end = next
		t.marks.spend(runs, next, took)
	}
	return nil
}

// piece returns how many steps are taken at once: so few that a checkpoint which falls due is not much delayed.
func (t *Timeline) piece() int {
	const fewest, most = 4, 20
	quanta := int(Spacing / 4 / max(t.perStep*backend.StepQuantum, 1))
	return min(max(quanta, fewest), most) * backend.StepQuantum
}
