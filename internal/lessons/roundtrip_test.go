package lessons

import (
	"fmt"
	"math"
	"testing"

	"fieldlab/internal/check"
)

func TestRoundTripIsTooLargeByOneOverEpsilon(t *testing.T) {
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		r := run(t, roundTrip, device)
		check.Within(t, "right", r.get("right_peak"), 0.3989422804014327, 1e-14)
		check.Within(t, "wrong", r.get("wrong_peak"), 0.3989422804014327/8.85418782e-12, 1e-14)
		r.between("round_trip_error", 1e-20, 1e-15)
	})
}

func TestRoundTripTakesAnySizeAndSeveralGaussians(t *testing.T) {
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		for _, cells := range []int{64, 100, 122} {
			size := fmt.Sprint("cells=", cells)
			r := run(t, roundTrip, device, size, "range=10", "gaussian=2,1,0.5", "gaussian=9,0,0.25")
			bell := func(r2, v float64) float64 { return math.Exp(-r2/(2*v)) / math.Sqrt(2*math.Pi*v) }
			for i, got := range r.Table.Columns[2] {
				x := -10 + 20*float64(i)/float64(cells)
				want := bell((x-2)*(x-2)+1, 0.5) + bell((x-9)*(x-9), 0.25) + bell((x+11)*(x+11), 0.25)
				check.Near(t, "x", r.Table.Columns[0][i], x, 1e-14)
				check.Near(t, fmt.Sprint("the result at ", x), got, want, 2e-14)
			}
		}
	})
}

// seriesPotential sums the Fourier series of the potential of a unit Gaussian charge at (1, 0), on the line y = 0.
func seriesPotential(x, reach, variance float64) (sum float64) {
	for m := -40.0; m <= 40; m++ {
		for n := -40.0; n <= 40; n++ {
			k2 := (m*m + n*n) * math.Pi * math.Pi / (reach * reach)
			if k2 > 0 {
				sum += math.Exp(-k2*variance/2) * math.Cos(m*math.Pi/reach*(x-1)) / k2
			}
		}
	}
	return sum / (4 * reach * reach * 8.85418782e-12)
}

func TestEachMistakeChangesThePotentialAsPredicted(t *testing.T) {
	const reach = 8
	const variance = 0.8
	root := math.Sqrt(2 * math.Pi * variance)
	mean := 1 / (4 * reach * reach * 8.85418782e-12)
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		for _, c := range []struct {
			cells          int
			mistakes       string
			factor, offset float64
		}{
			{64, "none", 1, 0},
			{67, "wavenumber", 4 * math.Pi * math.Pi, 0},
			{64, "normalisation", root, 0},
			{60, "sign,sign", -1, 0},
			{64, "zero-mode", 1, mean},
			{64, "all", -4 * math.Pi * math.Pi * root, -root * mean},
		} {
			size := fmt.Sprint("cells=", c.cells)
			r := run(t, roundTrip, device, size, "range=8", "gaussian=1,0,0.8", "solve=true", "mistakes="+c.mistakes)
			xs, wrong, right := r.Table.Columns[0], r.Table.Columns[1], r.Table.Columns[2]
			tolerance := 1e-12
			if c.cells%2 == 1 { // y = 0 falls between two rows
				tolerance = 0.01
			}
			want := convert(xs, func(x float64) float64 { return seriesPotential(x, reach, variance) })
			check.Near(t, "the right potential", check.Error(right, want), 0, tolerance)
			predicted := convert(right, func(v float64) float64 { return c.factor*v + c.offset })
			check.Near(t, c.mistakes, check.Error(wrong, predicted), 0, 1e-12)
			r.between("round_trip_error", 1e-20, 1e-15)
		}
	})
}
