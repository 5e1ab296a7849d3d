// Package check holds what the tests of several packages share.
package check

import "math"

// T is the part of a test that an assertion needs.
type T interface {
	Helper()
	Errorf(format string, values ...any)
	Fatalf(format string, values ...any)
}

// Near fails unless got is within a tolerance of want. NaN is near nothing.
func Near(t T, what string, got, want, tolerance float64) {
	t.Helper()
	miss := math.Abs(got - want)
	if !(miss <= tolerance) {
		t.Errorf("%s: got %.12g, want %.12g: off by %.3g, allowed %.3g", what, got, want, miss, tolerance)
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
	worst := 0.0
	peak := math.SmallestNonzeroFloat64
	for k, w := range want {
		worst = max(worst, math.Abs(got[k]-w))
		peak = max(peak, math.Abs(w))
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
		bothNaN := math.IsNaN(w) && math.IsNaN(got[k])
		if math.Float64bits(got[k]) != math.Float64bits(w) && !bothNaN {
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
