package field

import (
	"math"
	"strings"
)

// SpectrumHeader returns the power spectrum of f without its values: the whole plane of wavenumbers, with zero in the centre.
func (f *Field) SpectrumHeader() Field {
	axis := func(a Axis) Axis {
		step := 2 * math.Pi / (float64(a.N) * a.Step)
		return Axis{Origin: -float64(a.N/2) * step, Step: step, N: a.N}
	}
	s := Field{Grid: Grid{axis(f.X), axis(f.Y)}, Name: "power of " + f.Name, AxisUnit: "rad/m", Precision: f.Precision}
	if f.AxisUnit == "" {
		s.AxisUnit = "rad/sample"
	}
	if s.Unit = f.Unit; strings.ContainsAny(f.Unit, "/²³") {
		s.Unit = "(" + f.Unit + ")"
	}
	if s.Unit != "" {
		s.Unit += "²"
	}
	return s
}

// Rings is a spectrum gathered by distance from the origin. Ring k is the samples nearest to the radius k·Step.
type Rings struct {
	Step  float64
	Sums  []float64 // which add up to the sum of all samples
	Means []float64 // NaN for a ring without samples
}

// Rings returns the radial sums and averages of f.
func (f *Field) Rings() Rings {
	r := Rings{Step: max(f.X.Step, f.Y.Step)}
	for j := range f.Y.N {
		y := f.Y.At(j) / r.Step
		for i, v := range f.Row(j) {
			x := f.X.At(i) / r.Step
			ring := int(math.Sqrt(x*x+y*y) + 0.5)
			for len(r.Sums) <= ring {
				r.Sums, r.Means = append(r.Sums, 0), append(r.Means, 0)
			}
			r.Sums[ring] += v
			r.Means[ring]++
		}
	}
	for k, count := range r.Means {
		r.Means[k] = r.Sums[k] / count
	}
	return r
}
