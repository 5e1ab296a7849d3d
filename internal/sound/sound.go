// Package sound turns waves into what can be heard: a struck drum as the sum of its modes, and steady sources as
// a probe picks them up. Every frequency is raised by one factor, the pitch, so intervals stay true.
package sound

import (
	"math"
	"strconv"

	"fieldlab/sim/scene"
)

// Rate is the number of samples in a second.
const Rate = 44100

// The frequencies that are played, in Hz.
const (
	lowestHeard  = 20
	highestHeard = 16000
)

// Tone is a pure tone. The amplitudes of tones that belong together add up to at most 1.
type Tone struct {
	Frequency float64 // in the scene, in Hz
	Amplitude float64
}

// IsHeard reports whether a frequency lies within hearing once it is raised by a pitch.
func IsHeard(frequency, pitch float64) bool {
	return frequency*pitch >= lowestHeard && frequency*pitch <= highestHeard
}

// Pitch returns a round factor that suits a scene. It puts the lowest steady source near 400 Hz or, with no such
// source, a drum that fills the domain near 220 Hz. So it does not depend on the walls.
func Pitch(s scene.Scene) float64 {
	size := s.Domain.Size()
	factor := 220 / (s.Speed / 2 * math.Hypot(1/size.X, 1/size.Y))
	frequencies := SteadyFrequencies(s)
	if len(frequencies) > 0 {
		factor = 400 / frequencies[0]
	}
	round, _ := strconv.ParseFloat(strconv.FormatFloat(factor, 'g', 1, 64), 64) // which is a number
	return round
}

// withTotal returns tones whose amplitudes are scaled to add up to a total, or none if they are silent.
func withTotal(tones []Tone, total float64) []Tone {
	sum := totalOf(tones)
	if !(sum > 0 && total > 0) || math.IsInf(sum, 0) {
		return nil
	}
	for k := range tones {
		tones[k].Amplitude = tones[k].Amplitude / sum * total
	}
	return tones
}

func totalOf(tones []Tone) (sum float64) {
	for _, tone := range tones {
		sum += tone.Amplitude
	}
	return sum
}
