package contour_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/contour"
	"fieldlab/sim/field"
)

func sampled(g field.Grid, value func(field.Point) float64) *field.Field {
	f := field.New(g)
	for k := range f.Values {
		f.Values[k] = value(g.At(k%g.X.N, k/g.X.N))
	}
	return f
}

func square(samples int) field.Grid {
	return field.Grid{X: field.Spanning(-1, 1, samples), Y: field.Spanning(-1, 1, samples)}
}

func TestLevelOfAConeIsOneClockwiseCircle(t *testing.T) {
	const radius = 0.6
	lines := contour.NewFinder(sampled(square(101), field.Point.Norm)).Lines(radius)
	if len(lines) != 1 {
		t.Fatalf("got %d lines", len(lines))
	}
	line := lines[0]
	area := 0.0
	for k, p := range line[1:] {
		check.Near(t, "radius", p.Norm(), radius, 1e-4)
		area += (line[k].X*p.Y - line[k].Y*p.X) / 2
	}
	check.Near(t, "gap", line[0].Sub(line[len(line)-1]).Norm(), 0, 0)
	check.Within(t, "signed area", area, -math.Pi*radius*radius, 1e-3)
}

// Whole numbers up to a power of two are exact on the finder's own scale, so the two must agree to the last bit.
func TestFinderAgreesWithAWalkThroughEveryCell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	axis := func() field.Axis {
		return field.Axis{Step: 0.1, N: 2 + random.IntN(30), Periodic: random.IntN(2) == 0}
	}
	for range 200 {
		f := sampled(field.Grid{X: axis(), Y: axis()}, func(p field.Point) float64 {
			if random.IntN(40) == 0 {
				return math.NaN()
			}
			return math.Round(6*math.Sin(p.X)*math.Cos(2*p.Y) + random.Float64())
		})
		f.Values[0] = 8
		values := make([]float32, len(f.Values))
		for k, v := range f.Values {
			values[k] = float32(v)
		}
		levels := []float32{-2.5, 0, 1, 3.25}
		finder := contour.NewFinder(f)
		for k, want := range contour.Lines(f.Grid, values, levels, 1) {
			got := finder.Lines(float64(levels[k]))
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("level %g on %v: got %v, want %v", levels[k], f.Grid, got, want)
			}
		}
	}
}

func TestNoiseHasNoLines(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	noise := sampled(square(500), func(field.Point) float64 { return random.NormFloat64() })
	check.Near(t, "lines", float64(len(contour.NewFinder(noise).Lines(0))), 0, 0)
}
