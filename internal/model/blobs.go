package model

import (
	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

// scaled returns a blob times a number.
func scaled(b backend.Blob, by float64) backend.Blob {
	b.Y = tabulate(len(b.Y), func(j int) float64 { return by * b.Y[j] })
	return b
}

// weighted returns a blob times another, which covers the whole grid.
func weighted(b, by backend.Blob) backend.Blob {
	return backend.Blob{
		Min: b.Min,
		X:   tabulate(len(b.X), func(i int) float64 { return b.X[i] * by.X[b.Min.X+i] }),
		Y:   tabulate(len(b.Y), func(j int) float64 { return b.Y[j] * by.Y[b.Min.Y+j] }),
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
