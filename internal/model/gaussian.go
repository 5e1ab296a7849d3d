package model

import (
	"image"
	"math"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

// reach is the distance, in standard deviations, at which a Gaussian falls below rounding and is cut off.
const reach = 9

// normalisation says how a Gaussian is scaled.
type normalisation int

const (
	unitPeak normalisation = iota
	unitSum                // over the unbounded grid, however narrow it is
)

// gaussian samples exp(−r²/2σ²), wrapped round any periodic axis.
func gaussian(g field.Grid, at field.Point, sigma float64, n normalisation) backend.Blob {
	i, x := newBell(g.X, at.X, sigma, n).samples(g.X)
	j, y := newBell(g.Y, at.Y, sigma, n).samples(g.Y)
	if len(x) == 0 || len(y) == 0 {
		return backend.Blob{}
	}
	return backend.Blob{Min: image.Pt(i, j), X: x, Y: y}
}

// bell is a Gaussian along one axis, measured in cells.
type bell struct {
	centre, sigma float64
	scale         float64
	nearest       float64 // a squared distance that is taken off the exponent, so that a narrow bell does not underflow
}

func newBell(a field.Axis, centre, sigma float64, n normalisation) bell {
	b := bell{centre: (centre - a.Origin) / a.Step, sigma: sigma / a.Step, scale: 1}
	if a.Periodic {
		period := float64(a.N)
		b.centre = math.Mod(math.Mod(b.centre, period)+period, period)
	}
	switch {
	case n == unitPeak:
	case b.sigma >= 2: // which is wide enough for its samples to add up to its integral
		b.scale = 1 / b.integral()
	default:
		fraction := b.centre - math.Round(b.centre)
		b.nearest = float64(fraction * fraction)
		total := 0.0
		for k := -2.0 * reach; k <= 2*reach; k++ {
			total += b.at(k - fraction)
		}
		b.scale = 1 / total
	}
	return b
}

// integral returns that of the bell before it is scaled.
func (b bell) integral() float64 { return b.sigma * math.Sqrt(2*math.Pi) }

func (b bell) at(offset float64) float64 {
	return b.scale * math.Exp(min(b.nearest-float64(offset*offset), 0)/max(2*b.sigma*b.sigma, 1e-300))
}

// samples returns the bell's values at the samples from first on.
func (b bell) samples(a field.Axis) (first int, values []float64) {
	n := float64(a.N)
	lo := math.Floor(b.centre - reach*b.sigma)
	hi := math.Ceil(b.centre + reach*b.sigma)
	if !a.Periodic || lo >= 0 && hi < n {
		lo = min(max(lo, 0), n)
		for i := lo; i <= min(hi, n-1); i++ {
			values = append(values, b.at(i-b.centre))
		}
		return int(lo), values
	}
	if b.sigma > 2*n { // its images add up to a constant
		return 0, tabulate(a.N, func(int) float64 { return b.scale * b.integral() / n })
	}
	values = make([]float64, a.N)
	for i := int(lo); i <= int(hi); i++ {
		values[(i%a.N+a.N)%a.N] += b.at(float64(i) - b.centre)
	}
	return 0, values
}
