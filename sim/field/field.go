package field

import (
	"math"

	"fieldlab/internal/angle"
)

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

// Value interpolates bilinearly at p. It is NaN outside the grid. A phase is interpolated the short way round.
func (f *Field) Value(p Point) float64 {
	s, ok := f.Stencil(p)
	if !ok {
		return math.NaN()
	}
	v := f.Values
	corners := [4]float64{v[s.Index[0]], v[s.Index[1]], v[s.Index[2]], v[s.Index[3]]}
	if angle.IsPhase(f.Name, f.Unit) {
		return angle.Blend(corners, s.TX, s.TY)
	}
	return s.Blend(corners)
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
