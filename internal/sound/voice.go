package sound

import (
	"math"
	"math/cmplx"
)

// silence is the level below which a voice has ended. It is under half a step of 16 bits.
const silence = 1e-5

// voice is one sine wave. Its level follows its target smoothly, so no change of that can click.
type voice struct {
	frequency     float64    // in Hz, as it is heard
	phasor, turn  complex128 // where it is in its period, and how far a sample takes it
	level, target float64
	follow        float64 // the share of the way to its target that the level goes in a sample
	keep          float64 // the share of the target that is left after a sample
}

// newVoice returns one whose level takes about so many seconds to follow its target.
func newVoice(frequency, target, seconds float64) voice {
	return voice{
		frequency: frequency,
		phasor:    1,
		turn:      cmplx.Rect(1, 2*math.Pi*frequency/Rate),
		target:    target,
		follow:    1 - keptOver(seconds),
		keep:      1,
	}
}

// keptOver returns what is left after a sample of something that falls by a factor of e in so many seconds.
func keptOver(seconds float64) float64 { return math.Exp(-1 / (seconds * Rate)) }

func (v voice) hasEnded() bool { return v.level < silence && v.target < silence }

// play adds the voice's next samples to a sum, and its level at each to another.
func (v *voice) play(sum, levels []float64) {
	phasor, level, target := v.phasor, v.level, v.target
	for k := range sum {
		level += v.follow * (target - level)
		target *= v.keep
		phasor *= v.turn
		sum[k] += level * imag(phasor)
		levels[k] += level
	}
	v.phasor, v.level, v.target = phasor, level, target
}
