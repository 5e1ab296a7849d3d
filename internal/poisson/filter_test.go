package poisson

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
)

func TestFilterMatchesAnFFT(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 4; n <= 1<<15; n *= 2 {
		gains := tabulate(n/2+1, func(int) float64 { return random.NormFloat64() })
		got := tabulate(n, func(int) float64 { return random.NormFloat64() })
		fft := fourier.NewFFT(n)
		spectrum := fft.Coefficients(nil, got)
		for k, gain := range gains {
			spectrum[k] *= complex(gain/float64(n), 0)
		}
		want := fft.Sequence(nil, spectrum)
		newFilter(n, func(k int) float64 { return gains[k] }).apply(got)
		miss := floats.Distance(got, want, 2) / floats.Norm(want, 2)
		if !(miss < 1e-14) {
			t.Errorf("a period of %d is off by %.3g", n, miss)
		}
	}
}

func BenchmarkFilter(b *testing.B) {
	const n = 1 << 14
	f := newFilter(n, func(int) float64 { return 1 })
	x := tabulate(n, func(int) float64 { return rand.Float64() })
	for b.Loop() {
		f.apply(x)
	}
}
