package membrane

import (
	"math"
	"math/cmplx"
)

// rhythm says at which steps a steady wave is looked at, and how its amplitude and phase follow from the looks.
//
// Three looks at u = A·sin θ + a constant, each a third of a period or so after the last, give both parts of the wave
// at the middle one, whatever the constant is:
//
//	A·sin θ = ((u₁ − u₀) − (u₂ − u₁)) / (2 − 2·cos δ)
//	A·cos θ = (u₂ − u₀) / (2·sin δ)
//
// where θ grows by δ from one look to the next. So large a δ does not magnify rounding, or a transient of another
// frequency. The looks are at the multiples of a gap, so that it does not matter how a run is divided into batches.
type rhythm struct {
	cycles float64 // of the wave, in a step
	gap    int     // steps between two looks
}

const looks = 3

func newRhythm(frequency, dt float64) rhythm {
	const widestGap = 1 << 40
	cycles := frequency * dt
	return rhythm{cycles: cycles, gap: int(min(max(math.Round(1/(looks*cycles)), 1), widestGap))}
}

// lastLook returns the step of the last look up to some step.
func (r rhythm) lastLook(step int) int { return step - step%r.gap }

// nextLook returns the first step after a present one that is among the last three looks up to a target.
// If there is none, it returns one beyond the target.
func (r rhythm) nextLook(step, target int) int {
	return max(r.lastLook(step)+r.gap, r.lastLook(target)-(looks-1)*r.gap)
}

// place returns which of three places keeps the look at a step.
func (r rhythm) place(step int) int { return step / r.gap % looks }

// factors turns differences between looks into A·sin θ and A·cos θ, and those into A·exp(i·phase).
type factors struct {
	sine, cosine float64
	turn         complex128
}

// ofLooks returns the factors of the three looks that end at a step.
func (r rhythm) ofLooks(last int) factors {
	sin, cos := math.Sincos(2 * math.Pi * r.cycles * float64(r.gap))
	return factors{sine: 1 / (2 - 2*cos), cosine: 1 / (2 * sin), turn: r.turn(float64(last - r.gap))}
}

// ofMoment returns the factors of u + prev and u − prev at a step, which stand in until there have been three looks.
func (r rhythm) ofMoment(step int) factors {
	sin, cos := math.Sincos(math.Pi * r.cycles)
	return factors{sine: 1 / (2 * cos), cosine: 1 / (2 * sin), turn: r.turn(float64(step) - 0.5)}
}

// turn returns exp(−2πift) at a step.
func (r rhythm) turn(step float64) complex128 {
	return cmplx.Rect(1, -2*math.Pi*math.Remainder(r.cycles*step, 1))
}

// phasor returns A·exp(i·phase), given A·sin θ and A·cos θ.
func (f factors) phasor(sine, cosine float64) complex128 { return complex(cosine, sine) * f.turn }
