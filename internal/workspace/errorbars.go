package workspace

import (
	"context"

	"fieldlab/internal/accuracy"
	"fieldlab/internal/frame"
	"fieldlab/sim/scene"
)

// ErrorBars finds the error of each reading in the background. They hold for one scene, engine and moment.
type ErrorBars struct {
	Found    *frame.Estimate // or nil
	Progress float64         // from 0 to 1, while they are being found

	changes *Changes
	tasks   *Tasks
	draft   *Draft
	run     *Run
	notices *Notices

	job    *accuracy.Job // whose errors are found or being found
	jumps  int           // that the run had made by then
	cancel context.CancelFunc
}

// Searching reports whether they have been asked for and are still to come.
func (b *ErrorBars) Searching() bool { return b.job != nil && b.Found == nil }

// Scene returns the one that the errors were found for.
func (b *ErrorBars) Scene() scene.Scene { return b.job.Scene }

// Find starts on the errors of the scene as it is now, with or without those of its capacitances.
// It pauses a wave, and takes it as far as the frame on show.
func (b *ErrorBars) Find(capacitance bool) {
	f, err := b.run.Result()
	if err != nil {
		return
	}
	b.forget()
	ctx, cancel := context.WithCancel(b.tasks.Context())
	job := &accuracy.Job{Scene: b.draft.Scene(), Engine: f.Engine, Steps: f.Step, Capacitance: capacitance}
	whileWanted := func(change func()) func() {
		return func() {
			if b.job == job {
				b.changes.Together(change)
			}
		}
	}
	job.Progress = func(share float64) { b.tasks.post(whileWanted(func() { b.Progress = share })) }
	b.job = job
	b.jumps = b.run.jumps
	b.cancel = cancel
	b.tasks.Background(func() func() {
		found, err := accuracy.Estimate(ctx, *job)
		return whileWanted(func() {
			b.Found = found
			if err != nil {
				b.forget()
				b.notices.Complain(err)
			}
		})
	})
	b.run.SetPlaying(false)
}

// Time returns the simulated time that the errors hold for.
func (b *ErrorBars) Time() float64 { return float64(b.job.Steps) * b.run.Status.Frame.TimeStep }

// Drop stops the search, or takes its outcome away.
func (b *ErrorBars) Drop() {
	b.forget()
	b.changes.Notify()
}

func (b *ErrorBars) forget() {
	if b.cancel != nil {
		b.cancel()
	}
	b.job = nil
	b.Found = nil
	b.Progress = 0
}

// Follow forgets the errors once they no longer hold. Another view of the same quantity leaves them.
func (b *ErrorBars) Follow(capacitance bool) {
	if b.job == nil {
		return
	}
	s := b.draft.Scene()
	if !b.draft.FieldEvolves() || s.View.Field == b.job.Scene.View.Field {
		s.View = b.job.Scene.View
	}
	f := b.run.Status.Frame
	sameRun := f != nil && f.Engine == b.job.Engine && !b.run.Playing && b.run.jumps == b.jumps
	if !sameRun || capacitance != b.job.Capacitance || !s.Equal(b.job.Scene) {
		b.forget()
	}
}
