package sim_test

import (
	"math"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// withMiddle returns a field of 3 × 3 samples that has one value in its middle, and another elsewhere.
func withMiddle(middle, elsewhere float64) *field.Field {
	f := field.New(field.Grid{X: field.Spanning(0, 2, 3), Y: field.Spanning(0, 2, 3)})
	for k := range f.Values {
		f.Values[k] = elsewhere
	}
	f.Values[4] = middle
	return f
}

func TestDifferenceOfOneSample(t *testing.T) {
	nan := math.NaN()
	for _, c := range []struct {
		a, b, elsewhere       float64
		maxAbs, rms, relative float64
		verdict               sim.Verdict
	}{
		{1, 3, -8, 2, 1, 0.25, sim.Real},
		{0x1p1000, 0x1p999, 0, 0x1p999, 0x1p998, 1, sim.Real},
		{1 + 0x1p-52, 1, 0, 0x1p-52, 0x1p-53, 0x1p-52, sim.Rounding},
		{1, 0, 0, 1, 0.5, math.Inf(1), sim.Real},
		{math.Copysign(0, -1), 0, 0, 0, 0, 0, sim.Rounding},
		{nan, 1, 1, nan, nan, nan, sim.Real},
		{nan, nan, math.Inf(1), 0, 0, 0, sim.Identical},
	} {
		a, b := withMiddle(c.a, c.elsewhere), withMiddle(c.b, c.elsewhere)
		d := check.Must(sim.Compare(a, b, scene.New(scene.Membrane), 0))(t)
		got := []float64{d.MaxAbs, d.RMS, d.Relative}
		check.SameBits(t, "maximum, RMS and relative", got, []float64{c.maxAbs, c.rms, c.relative})
		located := d.Differing == 1 && d.At == pt(1, 1)
		if d.Verdict != c.verdict || c.verdict != sim.Identical && !located {
			t.Errorf("%g − %g: %s, in %d samples, at %v", c.a, c.b, d.Verdict, d.Differing, d.At)
		}
	}
}

func TestFieldsOnDifferentGridsAreNotCompared(t *testing.T) {
	shifted := withMiddle(1, 1)
	shifted.X.Origin += 0.5
	finer := field.New(field.Grid{X: field.Spanning(0, 2, 4), Y: shifted.Y})
	for _, other := range []*field.Field{shifted, finer} {
		if _, err := sim.Compare(withMiddle(1, 1), other, scene.New(scene.Membrane), 0); err == nil {
			t.Errorf("no error for %+v", other.Grid)
		}
	}
}
