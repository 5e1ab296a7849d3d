package assets_test

import (
	"math"
	"slices"

	"fieldlab/internal/check"
	"fieldlab/internal/sound"
	"fieldlab/sim/field"
)

// heard returns the tones of the drum's blow as they sound, with some parameters set.
func (l *lab) heard(values map[string]float64) []sound.Tone {
	s := check.Must(l.scene.WithValues(values))(l)
	tones := check.Must(sound.LastBlow(l.Context(), s))(l)
	for k := range tones {
		tones[k].Frequency *= sound.Pitch(s)
	}
	return tones
}

// strengthOf returns the amplitude of the tone that is within half a percent of a frequency.
func (l *lab) strengthOf(tones []sound.Tone, frequency float64) float64 {
	k := slices.IndexFunc(tones, func(t sound.Tone) bool { return math.Abs(t.Frequency/frequency-1) < 0.005 })
	if k < 0 {
		l.Fatalf("there is no tone at %g Hz", frequency)
	}
	return tones[k].Amplitude
}

// picked returns what a microphone gives at a place.
func (l *lab) picked() func(field.Point) []sound.Tone {
	chord := check.Must(sound.FindChord(l.Context(), l.scene))(l)
	return func(at field.Point) []sound.Tone { return sound.Picked(l.scene, chord.At(at)) }
}

var hearingClaims = map[string]func(l *lab){
	"hearing-a-shape": func(l *lab) {
		l.says("300 times", sound.Pitch(l.scene), 0)
		round := l.heard(nil)
		l.says("287 Hz", round[0].Frequency, 2e-3)
		l.says("1.59 times", round[1].Frequency/round[0].Frequency, 3e-3)
		stretched := l.heard(map[string]float64{"stretch": 2})
		l.says("319 Hz", stretched[0].Frequency, 2e-3)
		if !(stretched[1].Frequency < round[1].Frequency && round[1].Frequency < stretched[2].Frequency) {
			l.Error("the second note has not split")
		}
		for k, tone := range l.heard(map[string]float64{"radius": 0.2})[:6] {
			check.Within(l, "an octave higher", tone.Frequency, 2*round[k].Frequency, 1e-3)
			check.Near(l, "the same chord", tone.Amplitude, round[k].Amplitude, 1e-3)
		}
	},
	"where-you-strike": func(l *lab) {
		l.says("300 times", sound.Pitch(l.scene), 0)
		centre := l.heard(nil)
		loud := slices.DeleteFunc(slices.Clone(centre), func(t sound.Tone) bool { return t.Amplitude < 0.005 })
		for k, note := range []string{"255 Hz", "586 Hz", "918 Hz"} {
			l.says(note, loud[k].Frequency, 3e-3)
		}
		rim := l.heard(map[string]float64{"offset": 0.34})
		l.says("407 Hz", rim[1].Frequency, 2e-3)
		check.Near(l, "that note beside the lowest", rim[1].Amplitude/rim[0].Amplitude, 1.4, 0.2)
		node := 0.45 * 2.405 / 5.520
		l.says("19.6 cm", node, 1e-3)
		onNode := l.heard(map[string]float64{"offset": node})
		l.small("the second round mode", l.strengthOf(onNode, 586), l.strengthOf(centre, 586), 0.01)
	},
	"walking-through-fringes": func(l *lab) {
		picked := l.picked()
		l.says("400 Hz", picked(l.probe(0))[0].Frequency*sound.Pitch(l.scene), 1e-12)
		loudness := func(y float64) float64 { return picked(pt(l.probe(0).X, y))[0].Amplitude }
		silent := lowest(0, 0.16, loudness)
		l.says("10.2 cm", silent, 0.01)
		l.says("2.5 cm", math.Hypot(0.6, silent+0.075)-math.Hypot(0.6, silent-0.075), 0.01)
		l.small("the silence", loudness(silent), loudness(0), 0.05)
		l.says("21.4 cm", highest(0.15, 0.3, loudness), 0.02)
	},
	"hearing-beats": func(l *lab) {
		pitch := sound.Pitch(l.scene)
		l.says("20 times", pitch, 0)
		picked := l.picked()
		tones := picked(l.probe(0))
		l.says("400 Hz", tones[0].Frequency*pitch, 1e-12)
		l.says("402 Hz", tones[1].Frequency*pitch, 1e-12)
		l.says("2 times", (tones[1].Frequency-tones[0].Frequency)*pitch, 1e-9)
		check.Within(l, "the second tone, for a full beat", tones[1].Amplitude, tones[0].Amplitude, 0.01)
		near := picked(pt(0, 0.06))
		l.small("the second tone beside the first source", near[1].Amplitude, near[0].Amplitude, 0.35)
	},
}
