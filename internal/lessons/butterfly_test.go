package lessons

import (
	"math"
	"testing"

	"fieldlab/internal/check"
)

func TestButterflyIsRightUnlessDemoted(t *testing.T) {
	// A float kernel doubles the upper word of a double, by adding 1 to an exponent that lies three bits higher.
	demoted := func(x float64) float64 { return math.Float64frombits(math.Float64bits(x) + 1<<(32+23)) }
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		r := run(t, butterfly, device)
		for name, want := range map[string]float64{
			"sum_re":                 2,
			"sum_im":                 4,
			"difference_abs":         0,
			"float32_sum_re":         2,
			"float32_sum_im":         4,
			"float32_difference_abs": 0,
			"demoted_sum_re":         demoted(1),
			"demoted_sum_im":         demoted(2),
			"demoted_wrong":          64,
		} {
			r.between(name, want, want)
		}
		r.between("float64_cost_fft", math.SmallestNonzeroFloat64, math.MaxFloat64)
	})
}

// Each of the 2·log₂ n stages adds a rounding error of its own, and they sum as a random walk.
func TestFFTErrorFollowsThePrecision(t *testing.T) {
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		r := run(t, butterfly, device, "n=4096")
		walk := math.Sqrt(2 * 12)
		r.between("fft_error_float32", 0.3*walk*0x1p-24, walk*0x1p-24)
		r.between("fft_error_float64", 0.3*walk*0x1p-53, 1.5*walk*0x1p-53)
	})
}
