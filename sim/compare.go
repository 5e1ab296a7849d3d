package sim

import (
	"fmt"
	"math"

	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Difference is a − b for two fields on one grid. Samples differ if their bits do, so +0 differs from −0, by 0.
// NaN on both sides counts as equal.
type Difference struct {
	Field     *field.Field
	MaxAbs    float64     // NaN if a NaN faces a number
	At        field.Point // where the maximum is
	RMS       float64
	Relative  float64 // MaxAbs over the largest |b|
	Differing int     // samples
	Verdict   Verdict
}

// Verdict says what a difference means.
type Verdict string

// The verdicts.
const (
	Identical       Verdict = "identical bit for bit"
	Rounding        Verdict = "rounding only"
	WithinTolerance Verdict = "within the solver's tolerance"
	Real            Verdict = "a real difference"
)

// Compare subtracts two fields, which have been through so many steps of a scene.
// A field without coordinates takes those of the other.
func Compare(a, b *field.Field, s scene.Scene, steps int) (Difference, error) {
	header, err := commonHeader(a, b)
	if err != nil {
		return Difference{}, err
	}
	header.Values = make([]float64, len(a.Values))
	type rowResult struct {
		worst, squares float64 // the squares are relative to the worst, so that they cannot overflow
		at, differing  int
	}
	rows := make([]rowResult, header.Y.N)
	parallel.For(len(rows), func(j int) {
		out, other, r := header.Row(j), b.Row(j), rowResult{}
		for i, v := range a.Row(j) {
			if math.Float64bits(v) == math.Float64bits(other[i]) || math.IsNaN(v) && math.IsNaN(other[i]) {
				continue
			}
			if out[i] = v - other[i]; r.differing == 0 || worse(out[i], r.worst) {
				r.worst, r.at = math.Abs(out[i]), i
			}
			r.differing++
		}
		for i := 0; r.worst != 0 && i < len(out); i++ {
			r.squares += header.X.Weight(i) * (out[i] / r.worst) * (out[i] / r.worst)
		}
		rows[j] = r
	})

	d := Difference{Field: &header, At: header.At(0, 0), Verdict: Identical}
	for j, r := range rows {
		if r.differing > 0 && d.Differing == 0 || worse(r.worst, d.MaxAbs) {
			d.MaxAbs, d.At, d.Verdict = r.worst, header.At(r.at, j), Rounding
		}
		d.Differing += r.differing
	}
	if d.MaxAbs == 0 {
		return d, nil
	}
	for j, r := range rows {
		d.RMS += header.Y.Weight(j) * r.squares * (r.worst / d.MaxAbs) * (r.worst / d.MaxAbs)
	}
	d.RMS = d.MaxAbs * math.Sqrt(d.RMS/float64(header.X.Cells()*header.Y.Cells()))
	d.Relative = d.MaxAbs / field.RangeOf(b.Values).Peak()
	d.Verdict = judge(d.Relative, max(a.Precision.Epsilon(), b.Precision.Epsilon()), s, steps)
	return d, nil
}

func worse(difference, worst float64) bool {
	return math.Abs(difference) > worst || math.IsNaN(difference) && !math.IsNaN(worst)
}

// judge allows a transform some hundred roundings, and a membrane a few more with each step, up to one part in a hundred.
func judge(relative, epsilon float64, s scene.Scene, steps int) Verdict {
	switch {
	case relative <= min(epsilon*(512+4*float64(steps)), 0.01):
		return Rounding
	case relative <= 1000*Tolerance && s.Physics == scene.Electrostatics && len(scene.All[scene.Shaped](sourcesOf(s))) > 0:
		return WithinTolerance
	}
	return Real
}

func commonHeader(a, b *field.Field) (field.Field, error) {
	if a.X.N != b.X.N || a.Y.N != b.Y.N {
		return *a, fmt.Errorf("the sides have different shapes, (%d, %d) and (%d, %d): an axis of n cells has n + 1 samples, or n if it is periodic",
			a.Y.N, a.X.N, b.Y.N, b.X.N)
	}
	same := func(p, q field.Axis) bool {
		return max(math.Abs(p.Origin-q.Origin), math.Abs(p.At(p.N-1)-q.At(q.N-1))) <= p.Step/10
	}
	if a.AxisUnit != "" && b.AxisUnit != "" && (!same(a.X, b.X) || !same(a.Y, b.Y)) {
		return *a, fmt.Errorf("the sides lie on different grids: one has samples from %v to %v, and the other from %v to %v",
			a.At(0, 0), a.At(a.X.N-1, a.Y.N-1), b.At(0, 0), b.At(b.X.N-1, b.Y.N-1))
	}
	header := *a
	if a.AxisUnit == "" || a.Unit == "" && b.Unit != "" {
		header = *b
	}
	header.X.Periodic, header.Y.Periodic = a.X.Periodic || b.X.Periodic, a.Y.Periodic || b.Y.Periodic // which a file does not record
	header.Name, header.Precision = "difference in "+header.Name, field.Float64
	return header, nil
}
