package field

import "math"

// Range is the span of the finite values in a set, and the number of the others.
type Range struct {
	Min, Max  float64 // +Inf and −Inf if no value is finite
	NonFinite int
}

// RangeOf returns the range of values.
func RangeOf[T float32 | float64](values []T) Range {
	lo, hi := T(math.Inf(1)), T(math.Inf(-1))
	others := 0
	for _, v := range values {
		if v >= lo && v <= hi {
			continue
		}
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			others++
			continue
		}
		lo, hi = min(lo, v), max(hi, v)
	}
	return Range{float64(lo), float64(hi), others}
}

// Union returns the range of both sets together.
func (r Range) Union(s Range) Range {
	return Range{min(r.Min, s.Min), max(r.Max, s.Max), r.NonFinite + s.NonFinite}
}

// Peak returns the largest finite magnitude, or 0 if there is none.
func (r Range) Peak() float64 { return max(r.Max, -r.Min, 0) }
