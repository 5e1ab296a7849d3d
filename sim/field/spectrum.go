package field

import (
	"math"
	"strings"
)

// SpectrumHeader returns the power spectrum of f without its values.
// It covers the whole plane of wavenumbers, with zero in the centre.
func (f *Field) SpectrumHeader() Field {
	s := Field{
		Grid:      Grid{X: wavenumbers(f.X), Y: wavenumbers(f.Y)},
		Name:      "power of " + f.Name,
		Unit:      squared(f.Unit),
		AxisUnit:  "rad/m",
		Precision: f.Precision,
	}
	if f.AxisUnit == "" {
		s.AxisUnit = "rad/sample"
	}
	return s
}

func wavenumbers(a Axis) Axis {
	step := 2 * math.Pi / (float64(a.N) * a.Step)
	return Axis{Origin: -float64(a.N/2) * step, Step: step, N: a.N}
}

func squared(unit string) string {
	switch {
	case unit == "":
		return ""
	case strings.ContainsAny(unit, "/²³"):
		return "(" + unit + ")²"
	default:
		return unit + "²"
	}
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
	var counts []float64
	for j := range f.Y.N {
		y := f.Y.At(j) / r.Step
		for i, v := range f.Row(j) {
			x := f.X.At(i) / r.Step
			ring := int(math.Sqrt(x*x+y*y) + 0.5)
			for len(r.Sums) <= ring {
				r.Sums = append(r.Sums, 0)
				counts = append(counts, 0)
			}
			r.Sums[ring] += v
			counts[ring]++
		}
	}
	for k, count := range counts {
		r.Means = append(r.Means, r.Sums[k]/count)
	}
	return r
}
