package lessons

import (
	"math"
	"slices"
)

// ladder returns first, first·factor and so on, and ends with last.
func ladder(first, last int, factor float64) []int {
	var rungs []int
	for n := first; n < last; n = max(n+1, int(float64(n)*factor)) {
		rungs = append(rungs, n)
	}
	return append(rungs, last)
}

func convert[From, To any](values []From, f func(From) To) []To {
	converted := make([]To, len(values))
	for k, v := range values {
		converted[k] = f(v)
	}
	return converted
}

func floats[T int | float32](values []T) []float64 {
	return convert(values, func(v T) float64 { return float64(v) })
}

func difference(a, b []float64) []float64 {
	d := slices.Clone(a)
	for k := range d {
		d[k] -= b[k]
	}
	return d
}

// peak returns the value of the largest magnitude, with its sign. NaN counts as infinite.
func peak(values []float64) float64 {
	largest := 0.0
	for _, v := range values {
		if math.IsNaN(v) {
			return math.Inf(1)
		}
		if math.Abs(v) > math.Abs(largest) {
			largest = v
		}
	}
	return largest
}

// distance returns the largest difference between two lists.
func distance(a, b []float64) float64 { return math.Abs(peak(difference(a, b))) }

// tabulated returns f(0), f(1), …, f(n − 1).
func tabulated(n int, f func(k int) float64) []float64 {
	values := make([]float64, n)
	for k := range values {
		values[k] = f(k)
	}
	return values
}
