package field

import (
	"fmt"
	"math"
	"strings"
)

// Precision is the floating-point format that a field was computed in.
type Precision int

// The precisions. The zero value is the default.
const (
	Float64 Precision = iota
	Float32
)

// String returns "float64" or "float32".
func (p Precision) String() string {
	if p == Float32 {
		return "float32"
	}
	return "float64"
}

// UnmarshalText reads a precision's name, in any letter case.
func (p *Precision) UnmarshalText(text []byte) error {
	for _, known := range []Precision{Float32, Float64} {
		if strings.EqualFold(string(text), known.String()) {
			*p = known
			return nil
		}
	}
	return fmt.Errorf("unknown precision %q: use float32 or float64", text)
}

// Bytes returns the size of one number.
func (p Precision) Bytes() int {
	if p == Float32 {
		return 4
	}
	return 8
}

// Epsilon returns the gap between 1 and the next number.
func (p Precision) Epsilon() float64 {
	if p == Float32 {
		return 0x1p-23
	}
	return 0x1p-52
}

// Field is a quantity sampled on a grid.
type Field struct {
	Grid
	Values    []float64
	Name      string    // of the quantity, such as "potential"
	Unit      string    // of the values, such as "V"
	AxisUnit  string    // of the positions: "m", "rad/m", or empty if unknown
	Precision Precision // holds every value exactly
}

// New returns a field of zeros on a grid in metres.
func New(g Grid) *Field {
	return &Field{Grid: g, Values: make([]float64, g.Len()), AxisUnit: "m"}
}

// Row returns the samples of row j, without copying them.
func (f *Field) Row(j int) []float64 { return f.Values[j*f.X.N:][:f.X.N] }

// Value interpolates bilinearly at p. It is NaN outside the grid.
func (f *Field) Value(p Point) float64 {
	s, ok := f.Stencil(p)
	if !ok {
		return math.NaN()
	}
	v := f.Values
	return s.Blend([4]float64{v[s.Index[0]], v[s.Index[1]], v[s.Index[2]], v[s.Index[3]]})
}

// Integral returns ∫f dA, in which samples on an edge that is not periodic count half.
func (f *Field) Integral() float64 {
	total := 0.0
	for j := range f.Y.N {
		sum := 0.0
		for i, v := range f.Row(j) {
			sum += f.X.Weight(i) * v
		}
		total += f.Y.Weight(j) * sum
	}
	return total * f.X.Step * f.Y.Step
}

// Range is the span of the finite values in a set, and the number of the others.
type Range struct {
	Min, Max  float64 // +Inf and −Inf if no value is finite
	NonFinite int
}

// RangeOf returns the range of values.
func RangeOf[T float32 | float64](values []T) Range {
	lo, hi, others := T(math.Inf(1)), T(math.Inf(-1)), 0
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
