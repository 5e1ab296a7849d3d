// Package model turns a scene into the numbers that a back end works on.
// It does so once, on the host and in float64, whichever device then uses them.
package model

import (
	"image"
	"math"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

// reach is the distance, in standard deviations, at which a Gaussian falls below rounding and is cut off.
const reach = 9

// bell returns exp(−(x − centre)²/2σ²) at the samples from first on, wrapped round a periodic axis.
// If normalised, it is scaled to sum to 1 over the unbounded grid, however narrow it is.
func bell(a field.Axis, centre, sigma float64, normalised bool) (first int, values []float64) {
	n, s, c := float64(a.N), sigma/a.Step, (centre-a.Origin)/a.Step
	if a.Periodic {
		c = math.Mod(math.Mod(c, n)+n, n)
	}
	// Measured from its nearest sample, even the narrowest bell does not underflow.
	floor, scale, smoothTotal := 0.0, 1.0, s*math.Sqrt(2*math.Pi)
	at := func(offset float64) float64 {
		return scale * math.Exp(min(floor-float64(offset*offset), 0)/max(2*s*s, 1e-300))
	}
	if fraction := c - math.Round(c); normalised && s < 2 {
		floor = float64(fraction * fraction)
		total := 0.0
		for k := -2.0 * reach; k <= 2*reach; k++ {
			total += at(k - fraction)
		}
		scale = 1 / total
	} else if normalised {
		scale = 1 / smoothTotal
	}

	lo, hi := math.Floor(c-reach*s), math.Ceil(c+reach*s)
	if !a.Periodic || lo >= 0 && hi < n {
		lo, hi = min(max(lo, 0), n), min(hi, n-1)
		for i := lo; i <= hi; i++ {
			values = append(values, at(i-c))
		}
		return int(lo), values
	}
	values = make([]float64, a.N)
	if s > 2*n { // its images add up to a constant
		for i := range values {
			values[i] = scale * smoothTotal / n
		}
		return 0, values
	}
	for i := int(lo); i <= int(hi); i++ {
		values[(i%a.N+a.N)%a.N] += at(float64(i) - c)
	}
	return 0, values
}

func gaussian(g field.Grid, at field.Point, sigma, height float64, normalised bool) backend.Blob {
	i, x := bell(g.X, at.X, sigma, normalised)
	j, y := bell(g.Y, at.Y, sigma, normalised)
	if len(x) == 0 || len(y) == 0 {
		return backend.Blob{}
	}
	return scaled(backend.Blob{Min: image.Pt(i, j), X: x, Y: y}, height)
}

// scaled returns a blob times a number.
func scaled(b backend.Blob, by float64) backend.Blob {
	b.Y = tabulate(len(b.Y), func(j int) float64 { return by * b.Y[j] })
	return b
}

// weighted returns a blob times the share of a cell that each sample stands for.
func weighted(b backend.Blob, g field.Grid) backend.Blob {
	return backend.Blob{
		Min: b.Min,
		X:   tabulate(len(b.X), func(i int) float64 { return b.X[i] * g.X.Weight(b.Min.X+i) }),
		Y:   tabulate(len(b.Y), func(j int) float64 { return b.Y[j] * g.Y.Weight(b.Min.Y+j) }),
	}
}

// Separable returns the blob x(position)·y(position) over a whole grid.
func Separable(g field.Grid, x, y func(float64) float64) backend.Blob {
	return backend.Blob{
		X: tabulate(g.X.N, func(i int) float64 { return x(g.X.At(i)) }),
		Y: tabulate(g.Y.N, func(j int) float64 { return y(g.Y.At(j)) }),
	}
}

func constant(v float64) func(float64) float64 { return func(float64) float64 { return v } }

// Uniform returns a blob with the same value at every sample.
func Uniform(g field.Grid, v float64) backend.Blob { return Separable(g, constant(1), constant(v)) }

// Weights returns the share of a cell that each sample stands for.
func Weights(g field.Grid) backend.Blob { return weighted(Uniform(g, 1), g) }

func tabulate(n int, f func(int) float64) []float64 {
	values := make([]float64, n)
	for k := range values {
		values[k] = f(k)
	}
	return values
}

func sum(values []float64) float64 {
	total := 0.0
	for _, v := range values {
		total += v
	}
	return total
}
