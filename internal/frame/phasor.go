package frame

import (
	"math"
	"math/cmplx"

	"fieldlab/internal/angle"
)

// Phasor is a steady wave at one place: u = Amplitude·sin(2πft + Phase), with the phase in degrees.
// Both are NaN outside the domain, and 0 where the wave cannot be told from rounding.
type Phasor struct{ Amplitude, Phase float64 }

// PhasorOf returns that of a complex amplitude, which is nothing unless it is larger than some noise.
func PhasorOf(z complex128, noise float64) Phasor {
	switch {
	case cmplx.IsNaN(z):
		return Phasor{Amplitude: math.NaN(), Phase: math.NaN()}
	case cmplx.Abs(z) <= noise:
		return Phasor{}
	}
	return Phasor{Amplitude: cmplx.Abs(z), Phase: angle.Of(z)}
}
