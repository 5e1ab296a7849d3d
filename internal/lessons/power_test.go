package lessons

import (
	"math"
	"math/cmplx"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/lessons/kit"
)

func TestFusedPowerAgreesAndMovesAThirdOfTheBytes(t *testing.T) {
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		const points = 1 << 21
		const bins = points/2 + 1
		r := run(t, power, device)
		r.between("max_difference", 0, 0)
		check.Within(t, "the tone", r.get("peak_power"), points/2*points/2/4096, 0.02)
		r.between("fused_bytes", 12*bins, 12*bins)
		r.between("unfused_bytes", 36*bins, 36*bins)
		r.between("reciprocal_changed", 0, 0)
		r.between("reciprocal_changed_1000", 0.05, 0.95)
		r.between("reciprocal_error_1000", 0x1p-24, 0x1p-22)
		r.between("fused_seconds", math.SmallestNonzeroFloat64, math.MaxFloat64)
		r.between("unfused_seconds", math.SmallestNonzeroFloat64, math.MaxFloat64)
	})
}

func TestPowerMatchesADirectSum(t *testing.T) {
	const points = 1000
	var tone complex128
	for k, z := range signal(kit.CPU(t.Context()), points) {
		tone += z.Wide() * cmplx.Rect(1, -2*math.Pi*float64(k)/8)
	}
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		r := run(t, power, device, "points=1000", "divisor=3")
		check.Within(t, "the tone", r.get("peak_power"), math.Pow(cmplx.Abs(tone), 2)/3, 1e-5)
		r.between("max_difference", 0, 0)
		r.between("reciprocal_changed", 0.05, 0.95)
	})
}
