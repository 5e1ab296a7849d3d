package workspace

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/editor"
	"fieldlab/internal/model"
	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

func firstFrequency(s scene.Scene) float64 {
	sources := model.SoundingSources(s.Expanded())
	if len(sources) == 0 {
		return 0
	}
	return sources[0].Frequency
}

// Tune gives all sources a frequency, and plays. Where a formula gives theirs, its parameter moves instead.
func (r *Response) Tune(frequency float64) {
	r.draft.Try(func() error {
		trial := editor.New(r.draft.Scene())
		next, err := tuned(trial, frequency)
		if err != nil {
			return err
		}
		if err := r.draft.Editor.Set(next); err != nil {
			return err
		}
		r.tellTuning(frequency)
		remark := trial.TakeRemark() // on a formula that has given way, or could not
		if remark != "" {
			r.notices.Tell(remark, Warning)
		}
		r.run.SetPlaying(true)
		return nil
	})
}

// tuned returns an editor's scene, whose sources are as near to a frequency as round numbers and their formulas allow.
// Those without a formula then take exactly the frequency of the others, since a steady state needs that.
func tuned(trial *editor.Editor, frequency float64) (scene.Scene, error) {
	const fewDigits, allDigits = 5, 14
	s := trial.Scene()
	if err := trial.Follow(withFrequency(s, frequency, fewDigits, func(int) bool { return true })); err != nil {
		return scene.Scene{}, err
	}
	s = trial.Scene()
	reached := firstFrequency(s)
	for k, o := range slices.Backward(s.Objects) {
		if source, ok := o.(*scene.Source); ok && isTunedByFormula(s.Entry(k)) {
			reached = source.Frequency
		}
	}
	return withFrequency(s, reached, allDigits, func(k int) bool { return !isTunedByFormula(s.Entry(k)) }), nil
}

func isTunedByFormula(e scene.Entry) bool {
	return slices.ContainsFunc(e.Properties(), func(p scene.Property) bool {
		return (p.Key == "frequency" || p.Key == "wavelength") && len(p.Formulas) > 0
	})
}

// withFrequency returns a scene in which some sources have a frequency, or its wavelength, to so many digits.
func withFrequency(s scene.Scene, frequency float64, digits int, wanted func(object int) bool) scene.Scene {
	changed := map[int]scene.Object{}
	for k, o := range s.Objects {
		if source, ok := o.(*scene.Source); ok && wanted(k) {
			next := *source
			next.Frequency = editor.Rounded(frequency, digits)
			next.Wavelength = editor.Rounded(s.Speed/frequency, digits) // the scene keeps the one that it is set by
			changed[k] = &next
		}
	}
	return s.Replace(changed)
}

// tellTuning says what has come of the wish for a frequency.
func (r *Response) tellTuning(wanted float64) {
	const near = 5e-3
	text := func(frequency float64) string { return units.Format(frequency, "Hz", 4) }
	worst := wanted
	for _, source := range model.SoundingSources(r.draft.Scene()) {
		if math.Abs(source.Frequency-wanted) > math.Abs(worst-wanted) {
			worst = source.Frequency
		}
	}
	if math.Abs(worst/wanted-1) < near {
		r.notices.Tell("The sources are tuned to "+text(worst), Success)
		return
	}
	const format = "A source is at %s, not %s: its formula needs one slider that reaches that far"
	r.notices.Tell(fmt.Sprintf(format, text(worst), text(wanted)), Warning)
}
