package field_test

import (
	"math"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

func sample(g field.Grid, value func(field.Point) float64) *field.Field {
	f := field.New(g)
	for k := range f.Values {
		f.Values[k] = value(g.At(k%g.X.N, k/g.X.N))
	}
	return f
}

func TestCutFromEdgeToEdgeOfOnes(t *testing.T) {
	for _, box := range []field.Box{
		{Min: pt(-0.5, -0.1), Max: pt(0.7, 0.3)},
		{Min: pt(1e6, 1e6), Max: pt(1e6+0.49, 1e6+0.1)},
		{Max: pt(3e-9, 7e-9)},
	} {
		grid := field.Grid{X: field.Spanning(box.Min.X, box.Max.X, 50), Y: field.Spanning(box.Min.Y, box.Max.Y, 11)}
		f := sample(grid, func(field.Point) float64 { return 1 })
		check.SameBits(t, "diagonal", f.Cut(box.Min, box.Max, 77).Values, slices.Repeat([]float64{1}, 77))
		top := f.Cut(box.Max, pt(box.Min.X, box.Max.Y), 0)
		check.SameBits(t, "top edge, one sample a cell", top.Values, slices.Repeat([]float64{1}, 50))
	}
}

func TestCutIsContinuousAcrossAPeriodicSeam(t *testing.T) {
	axis := field.Axis{Step: 1.0 / 64, N: 64, Periodic: true}
	wave := func(p field.Point) float64 { return math.Sin(2 * math.Pi * (p.X + p.Y)) }
	cut := sample(field.Grid{X: axis, Y: axis}, wave).Cut(pt(0.8, 0.1), pt(1.3, -0.2), 301)
	tolerance := math.Pi * math.Pi * axis.Step * axis.Step // h²/8·|f″| along each axis
	for k, v := range cut.Values {
		check.Near(t, cut.At(k).String(), v, wave(cut.At(k)), tolerance)
	}
}

func TestPlaneIsInterpolatedAndIntegratedExactly(t *testing.T) {
	grid := field.Grid{X: field.Spanning(0, 2, 9), Y: field.Spanning(0, 1, 5)}
	f := sample(grid, func(p field.Point) float64 { return p.X + 10*p.Y })
	check.Near(t, "integral", f.Integral(), 12, 1e-14)
	check.Near(t, "value", f.Value(pt(1.9, 0.3)), 4.9, 1e-14)
	check.SameBits(t, "cut that leaves", f.Cut(pt(1, 0), pt(3, 0), 3).Values, []float64{1, 2, math.NaN()})
	check.SameBits(t, "cut of no length", f.Cut(pt(1, 1), pt(1, 1), 0).Values, []float64{11, 11})
}

func TestRangeCountsWhatIsNotFinite(t *testing.T) {
	got := field.RangeOf([]float64{math.Inf(1), 2, math.NaN(), -3, math.Inf(-1)})
	want := field.Range{Min: -3, Max: 2, NonFinite: 3}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
