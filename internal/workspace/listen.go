package workspace

import (
	"context"
	"fmt"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/internal/sound"
	"fieldlab/sim/scene"
)

// Listen plays the run aloud: a closed drum rings when it is disturbed, and a probe picks up steady sources.
type Listen struct {
	On    bool
	Muted bool
	Pitch float64 // how many times as high each frequency sounds

	changes *Changes
	tasks   *Tasks
	draft   *Draft
	run     *Run
	notices *Notices
	speaker sound.Speaker

	usualPitch float64
	driven     bool // whether that was chosen for steady sources
	mixer      *sound.Mixer
	stop       context.CancelFunc
	drum       finder[*sound.Drum]
	drumModes  int
	chord      finder[*sound.Chord]
	blows      blows
	microphone int    // which of the probes
	advice     string // why nothing is heard
}

func newListen(w *Workspace, speaker sound.Speaker) *Listen {
	return &Listen{
		changes: w.Changes,
		tasks:   w.Tasks,
		draft:   w.Draft,
		run:     w.Run,
		notices: w.Notices,
		speaker: speaker,
		drum:    finder[*sound.Drum]{tasks: w.Tasks, changes: w.Changes},
		chord:   finder[*sound.Chord]{tasks: w.Tasks, changes: w.Changes},
	}
}

// Toggle starts or stops listening.
func (l *Listen) Toggle() {
	if l.On {
		l.end()
	} else if l.draft.FieldEvolves() {
		l.begin()
	}
	l.changes.Notify()
}

func (l *Listen) begin() {
	ctx, stop := context.WithCancel(l.tasks.Context())
	mixer := &sound.Mixer{}
	l.On = true
	l.Muted = false
	l.mixer = mixer
	l.stop = stop
	l.blows = blows{}
	l.tasks.Background(func() func() {
		err := mixer.PlayOn(ctx, l.speaker)
		return func() {
			if err != nil && ctx.Err() == nil {
				l.end()
				l.notices.Tell(Sentence(err.Error()), Warning)
			}
		}
	})
}

func (l *Listen) end() {
	l.On = false
	l.stop()
	l.drum.abandon()
	l.chord.abandon()
}

// ToggleMute silences the sound, which goes on unheard, or brings it back.
func (l *Listen) ToggleMute() {
	if !l.On {
		return
	}
	l.Muted = !l.Muted
	l.mixer.SetMuted(l.Muted)
	l.changes.Notify()
}

// Pitches returns those that are offered, which are octaves apart.
func (l *Listen) Pitches() []float64 {
	return []float64{4 * l.usualPitch, 2 * l.usualPitch, l.usualPitch, l.usualPitch / 2, l.usualPitch / 4}
}

// SetPitch chooses one of [Listen.Pitches], and lets the drum ring at it.
func (l *Listen) SetPitch(pitch float64) {
	l.Pitch = pitch
	l.blows = blows{}
	l.changes.Notify()
}

// Advice says why there is nothing to hear, if that is so.
func (l *Listen) Advice() string {
	if !l.On {
		return ""
	}
	return l.advice
}

// reload starts afresh, for another document.
func (l *Listen) reload() {
	l.drum.forget()
	l.chord.forget()
	l.blows = blows{}
	l.microphone = 0
	l.tune(l.draft.Scene())
	if l.On && !l.draft.FieldEvolves() { // so there is no button to stop it with
		l.end()
	}
}

// tune chooses the pitch. No edit changes it but the first steady source, or the loss of the last.
func (l *Listen) tune(s scene.Scene) {
	l.driven = len(sound.SteadyFrequencies(s)) > 0
	l.usualPitch = sound.Pitch(s)
	l.Pitch = l.usualPitch
}

// Follow keeps the sound up with the run's newest frame.
func (l *Listen) Follow() {
	s := l.draft.Scene()
	if l.driven != (len(sound.SteadyFrequencies(s)) > 0) {
		l.tune(s)
	}
	if !l.On {
		return
	}
	l.advice = ""
	f, err := l.run.Result()
	if err != nil || !l.run.solved || !simulation.FieldEvolves(f.Scene) {
		l.mixer.Hum(nil, l.Pitch)
		return
	}
	l.ring(f)
	l.mixer.Hum(l.audible(l.hum(f)), l.Pitch)
}

// audible returns some tones, after noting if none of them can be heard.
func (l *Listen) audible(tones []sound.Tone) []sound.Tone {
	heard := func(t sound.Tone) bool { return sound.IsHeard(t.Frequency, l.Pitch) }
	if len(tones) > 0 && !slices.ContainsFunc(tones, heard) {
		l.advice = fmt.Sprintf("At %.3g Hz the tone cannot be heard: choose another pitch", tones[0].Frequency*l.Pitch)
	}
	return tones
}

// ring sounds the disturbances that have happened since the last frame, once the drum's modes are known.
func (l *Listen) ring(f *frame.Frame) {
	if sound.CheckDrum(f.Scene) != nil {
		l.drum.forget()
		if !l.driven {
			l.advice = "There is nothing to hear: add a steady source, or close the sides to make a drum"
		}
		return
	}
	due := sound.Disturbances(f.Scene, f.Time+f.TimeStep/2)
	if len(due) == 0 && l.driven && l.drum.of == nil { // so its modes may never be needed
		return
	}
	if !l.followDrum(f.Scene) {
		return
	}
	if len(due) == 0 && !l.driven {
		l.advice = "Strike or pluck the drum to hear it, or choose one of its modes"
	}
	l.blows.rewind(f, l.run.Playing && !l.run.Backwards)
	fresh := l.blows.take(due, l.isChanging())
	if len(fresh) > 0 {
		l.strike(sound.Latest(fresh))
	}
	l.audible(l.blows.last)
}

// strike works out a blow in the background, since it may start from a file, and sounds it.
func (l *Listen) strike(disturbances []scene.Object) {
	drum := l.drum.found
	mixer := l.mixer
	pitch := l.Pitch
	l.tasks.Background(func() func() {
		tones, err := drum.Struck(disturbances)
		mixer.Ring(tones, pitch)
		return func() {
			l.blows.last = tones
			l.notices.Complain(err)
			l.changes.Notify()
		}
	})
}

// isChanging reports whether the scene is in the middle of a drag or a swing.
func (l *Listen) isChanging() bool { return l.draft.Editor.Busy() || l.draft.swinging }

// followDrum reports whether the modes of a scene are known. A drum that has changed rings again once they are.
func (l *Listen) followDrum(s scene.Scene) bool {
	count := sound.ModesOf(s)
	if count > l.drumModes {
		l.drum.forget()
	}
	drum := simulation.Drum(s)
	if !l.drum.isOf(drum) {
		l.drum.forget()
		l.blows = blows{}
		if l.isChanging() {
			return false
		}
		l.drumModes = count
		l.drum.start(drum, func(ctx context.Context) (*sound.Drum, error) { return sound.FindDrum(ctx, drum, count) })
	}
	l.explain(l.drum.err, l.drum.found == nil, "Finding the drum's modes…")
	return l.drum.found != nil
}

// explain notes why a search has no result.
func (l *Listen) explain(err error, waiting bool, meanwhile string) {
	switch {
	case err != nil:
		l.advice = "There is nothing to hear, because " + err.Error()
	case waiting:
		l.advice = meanwhile
	}
}

// hum returns what the microphone picks up. One frequency is read from the wave as it runs. Several are not told
// apart in less than a beat, so their steady fields are found beforehand.
func (l *Listen) hum(f *frame.Frame) []sound.Tone {
	frequencies := sound.SteadyFrequencies(f.Scene)
	probes := scene.All[*scene.Probe](f.Scene)
	switch {
	case len(frequencies) == 0:
		return nil
	case len(probes) == 0:
		l.advice = "Place a probe, which is the microphone"
		return nil
	case !l.run.Playing:
		l.advice = "The sources are silent while the wave is paused"
		return nil
	}
	l.chooseMicrophone()
	k := min(l.microphone, len(probes)-1)
	if k < len(f.Phasors) {
		l.chord.forget()
		return sound.Picked(f.Scene, []sound.Tone{{Frequency: frequencies[0], Amplitude: f.Phasors[k].Amplitude}})
	}
	driven := sound.Driven(f.Scene)
	if !l.chord.isOf(driven) && !l.isChanging() {
		l.chord.start(driven, func(ctx context.Context) (*sound.Chord, error) { return sound.FindChord(ctx, driven) })
	}
	l.explain(l.chord.err, l.chord.searching, "Letting each frequency settle…")
	if l.chord.found == nil {
		return nil
	}
	return sound.Picked(f.Scene, l.chord.found.At(probes[k].At))
}

// chooseMicrophone makes it the probe that is selected, if one is.
func (l *Listen) chooseMicrophone() {
	s := l.draft.Scene()
	before := 0
	for k, o := range s.Objects {
		if _, ok := o.(*scene.Probe); !ok {
			continue
		}
		if l.draft.Editor.IsSelected(k) {
			l.microphone = before
			return
		}
		before += len(s.Entry(k).Repeat.Offsets())
	}
}
