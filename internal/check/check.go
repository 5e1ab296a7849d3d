// Package check holds what the tests of several packages share.
package check

import (
	"math"
	"os"
	"testing"

	"fieldlab/gpu"
	"fieldlab/internal/devices"
)

// NeedGPU skips a test if there is no GPU or, with FIELDLAB_REQUIRE_GPU set, fails it.
func NeedGPU(t testing.TB) {
	t.Helper()
	if _, err := gpu.Devices(); err != nil && os.Getenv("FIELDLAB_REQUIRE_GPU") != "" {
		t.Fatalf("a GPU is required: %v", err)
	} else if err != nil {
		t.Skipf("no GPU: %v", err)
	}
}

// EachDevice runs a test on the CPU and on the GPU.
func EachDevice(t *testing.T, test func(t *testing.T, device string)) {
	t.Helper()
	t.Run(devices.CPU, func(t *testing.T) { test(t, devices.CPU) })
	t.Run(devices.GPU, func(t *testing.T) {
		NeedGPU(t)
		test(t, devices.GPU)
	})
}

// T is the part of a test that an assertion needs.
type T interface {
	Helper()
	Errorf(format string, values ...any)
	Fatalf(format string, values ...any)
}

// Near fails unless got is within a tolerance of want. NaN is near nothing.
func Near(t T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: got %.12g, want %.12g: off by %.3g, allowed %.3g", what, got, want, math.Abs(got-want), tolerance)
	}
}

// Within is Near with a tolerance relative to want.
func Within(t T, what string, got, want, relative float64) {
	t.Helper()
	Near(t, what, got, want, relative*math.Abs(want))
}

// Error returns the largest difference between two lists over the largest magnitude in want. NaN spreads.
func Error(got, want []float64) float64 {
	if len(got) != len(want) {
		return math.NaN()
	}
	worst, peak := 0.0, math.SmallestNonzeroFloat64
	for k, w := range want {
		worst, peak = max(worst, math.Abs(got[k]-w)), max(peak, math.Abs(w))
	}
	return worst / peak
}

// SameBits fails unless two lists hold the same numbers, with the same signs of zero. NaNs count as equal.
func SameBits(t T, what string, got, want []float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: got %d values, want %d", what, len(got), len(want))
	}
	for k, w := range want {
		if math.Float64bits(got[k]) != math.Float64bits(w) && (!math.IsNaN(w) || !math.IsNaN(got[k])) {
			t.Fatalf("%s: value %d of %d is %v, want %v", what, k, len(want), got[k], w)
		}
	}
}

// Must returns a function that stops a test if a call has failed, and otherwise passes its result on.
func Must[V any](value V, err error) func(T) V {
	return func(t T) V {
		t.Helper()
		OK(t, err)
		return value
	}
}

// OK stops a test if there is an error.
func OK(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("unexpected error: %v", err)
	}
}
