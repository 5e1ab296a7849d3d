package lessons

import (
	"fmt"
	"math"
	"math/cmplx"
)

// huge is the number z·2^exponent, which may lie far outside the range of float64.
type huge struct {
	z        complex128
	exponent int
}

// newHuge brings z near to 1. One that has overflowed or vanished stays as it is.
func newHuge(z complex128, exponent int) huge {
	_, shift := math.Frexp(max(math.Abs(real(z)), math.Abs(imag(z))))
	return huge{shifted(z, -shift), exponent + shift}
}

// shifted returns z·2^exponent.
func shifted(z complex128, exponent int) complex128 {
	return complex(math.Ldexp(real(z), exponent), math.Ldexp(imag(z), exponent))
}

func (h huge) lost() bool { return h.z == 0 || cmplx.IsNaN(h.z) || cmplx.IsInf(h.z) }

// dividing returns the dividend over h.
func (h huge) dividing() huge {
	if h.lost() {
		return huge{z: cmplx.NaN()}
	}
	return newHuge(dividend/h.z, -h.exponent)
}

// log10 returns the logarithm of the magnitude, or NaN if that is lost.
func (h huge) log10() float64 {
	if h.lost() {
		return math.NaN()
	}
	return math.Log10(cmplx.Abs(h.z)) + float64(h.exponent)*(math.Ln2/math.Ln10)
}

// errorFrom returns |h − want|/|want|, which is infinite if h has overflowed or is too far off for float64.
func (h huge) errorFrom(want huge) float64 {
	if cmplx.IsNaN(h.z) {
		return math.Inf(1)
	}
	aligned := shifted(h.z, h.exponent-want.exponent)
	return cmplx.Abs(aligned-want.z) / cmplx.Abs(want.z)
}

// String writes the magnitude.
func (h huge) String() string {
	if h.lost() {
		return "no number"
	}
	decade := math.Floor(h.log10())
	if math.Abs(decade) < 4 {
		return fmt.Sprintf("%.4g", math.Pow(10, h.log10()))
	}
	return fmt.Sprintf("%.3fe%+.0f", math.Pow(10, h.log10()-decade), decade)
}
