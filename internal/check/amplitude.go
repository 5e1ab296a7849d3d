package check

import (
	"math"
	"math/cmplx"
)

// Amplitude returns that of a sine of so many periods a sample within some samples, under a Hann window.
func Amplitude[S float32 | float64](samples []S, frequency float64) float64 {
	var sum complex128
	n := float64(len(samples))
	for k, v := range samples {
		window := 1 - math.Cos(2*math.Pi*float64(k)/n)
		sum += cmplx.Rect(float64(v)*window, 2*math.Pi*frequency*float64(k))
	}
	return 2 * cmplx.Abs(sum) / n
}
