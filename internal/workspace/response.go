package workspace

import (
	"context"
	"slices"
	"time"

	"fieldlab/internal/editor"
	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// responsePoints is how many frequencies are plotted. They come from one run, so a narrow peak is worth many.
const responsePoints = 1001

// steeredPoints is how many are where each takes a run of its own.
const steeredPoints = 21

// Response finds the steady state at the probes against the frequency, in the background.
type Response struct {
	Found    *frame.Response // or nil. It stays on show while that of a changed scene is being found.
	Err      error           // why there is none
	Progress float64         // from 0 to 1, while it is being found
	Stopped  bool            // whether the user has cancelled the search for this scene

	changes  *Changes
	tasks    *Tasks
	draft    *Draft
	run      *Run
	settings *Settings
	notices  *Notices

	from, to  float64      // in Hz, or 0 until they have been chosen for this document
	question  *responseJob // that is answered, or is being answered
	searching bool
	cancel    context.CancelFunc
}

// responseJob is all that a response depends on.
type responseJob struct {
	causes scene.Scene
	probes []field.Point
	engine simulation.Engine
	band   simulation.Band
}

func (j *responseJob) equal(k *responseJob) bool {
	return j.band == k.band && j.engine == k.engine && slices.Equal(j.probes, k.probes) && j.causes.Equal(k.causes)
}

// Searching reports whether a response is being found.
func (r *Response) Searching() bool { return r.searching }

// Band returns the frequencies that are plotted. Until it has been told others, they lie round that of the sources.
func (r *Response) Band() simulation.Band {
	band := simulation.Band{From: r.from, To: r.to, Points: responsePoints}
	sources := model.SoundingSources(r.draft.Scene())
	if slices.ContainsFunc(sources, model.SteersBeam) {
		band.Points = steeredPoints
	}
	if r.to == 0 {
		band.From = editor.Rounded(r.Tuning()/2, 2)
		band.To = editor.Rounded(r.Tuning()*1.5, 2)
	}
	return band
}

// Tuning returns the frequency of the first source, or 0 if there is none.
func (r *Response) Tuning() float64 { return firstFrequency(r.draft.Scene()) }

// SetRange chooses the lowest frequency and the highest.
func (r *Response) SetRange(from, to float64) error {
	if err := (simulation.Band{From: from, To: to, Points: responsePoints}).Check(); err != nil {
		return err
	}
	r.from = from
	r.to = to
	r.changes.Notify()
	return nil
}

// Follow keeps the response that of the draft, while it is needed. Tuning the sources leaves it as it is.
func (r *Response) Follow(needed bool) {
	if !needed && r.question == nil {
		return
	}
	s := r.draft.Scene()
	if err := simulation.CheckResponse(s); err != nil {
		r.forget()
		r.Err = err
		return
	}
	driven := model.Driven(s, 1)
	job := &responseJob{
		causes: model.Causes(driven),
		probes: model.ProbePoints(driven),
		engine: r.settings.Engine,
		band:   r.Band(),
	}
	switch {
	case r.question != nil && job.equal(r.question):
	case !needed:
		r.forget()
	case !r.draft.InMotion():
		r.search(s, job)
	}
}

func (r *Response) search(s scene.Scene, job *responseJob) {
	const reportInterval = 100 * time.Millisecond
	earlier := r.Found
	r.forget()
	ctx, cancel := context.WithCancel(r.tasks.Context())
	r.Found = earlier
	r.from = job.band.From
	r.to = job.band.To
	r.question = job
	r.searching = true
	r.cancel = cancel
	whileWanted := func(change func()) func() {
		return func() {
			if ctx.Err() == nil {
				r.changes.Together(change)
			}
		}
	}
	var reported time.Time
	progress := func(share float64) {
		if time.Since(reported) >= reportInterval {
			reported = time.Now()
			r.tasks.post(whileWanted(func() { r.Progress = share }))
		}
	}
	r.tasks.Background(func() func() {
		found, err := simulation.Response(ctx, s, job.engine, job.band, progress)
		return whileWanted(func() {
			r.searching = false
			r.Found = found.Response
			r.Err = err
		})
	})
}

func (r *Response) forget() {
	if r.cancel != nil {
		r.cancel()
	}
	r.question = nil
	r.searching = false
	r.Stopped = false
	r.Found = nil
	r.Err = nil
	r.Progress = 0
}

// reset forgets what belonged to the document before.
func (r *Response) reset() {
	r.forget()
	r.from = 0
	r.to = 0
}

// Toggle cancels the search, or takes it up again.
func (r *Response) Toggle() {
	question, searching := r.question, r.searching
	r.forget()
	if searching {
		r.question = question
		r.Stopped = true
	}
	r.changes.Notify()
}
