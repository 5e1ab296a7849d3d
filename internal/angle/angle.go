// Package angle does arithmetic on phases in degrees, which wrap round from 180 to −180.
package angle

import "math"

// Unit is that of an angle.
const Unit = "°"

// IsPhase reports whether a field of some name and unit, which is all that one from a file has, wraps round.
// In such a field, a value of exactly 0 marks a place without a wave, and so without a phase.
func IsPhase(name, unit string) bool { return name == "phase" && unit == Unit }

// Of returns the angle of a complex number.
func Of(z complex128) float64 { return math.Atan2(imag(z), real(z)) * (180 / math.Pi) }

// Wrapped returns the same angle within ±180.
func Wrapped(degrees float64) float64 { return degrees - 360*math.RoundToEven(degrees/360) }

// Near returns the same angle within ±180 of another.
func Near(degrees, other float64) float64 { return other + Wrapped(degrees-other) }

// Mix returns the angle that lies a share t of the short way from a to b. Beside a place without a phase,
// it returns the nearer of the two.
func Mix(a, b, t float64) float64 {
	switch {
	case a != 0 && b != 0:
		return Wrapped(a + t*Wrapped(b-a))
	case t > 0.5:
		return b
	}
	return a
}

// Blend is Mix between the corners of a square: lower left, lower right, upper left and upper right.
func Blend(corners [4]float64, tx, ty float64) float64 {
	return Mix(Mix(corners[0], corners[1], tx), Mix(corners[2], corners[3], tx), ty)
}
