package frame

import (
	"cmp"
	"math"
	"math/bits"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
)

// Traces holds the displacement at each probe, at every step from First on. The values are never changed.
type Traces struct {
	First    int
	TimeStep float64
	Values   [][]float64 // NaN for a probe outside the domain
}

// Time returns the time of value k.
func (t Traces) Time(k int) float64 { return float64(t.First+k) * t.TimeStep }

// Spectra holds the amplitude of each probe at the frequencies k·Step. A steady sine peaks at its own amplitude.
type Spectra struct {
	Step       float64
	Amplitudes [][]float64
}

// Spectra transforms at most the last so many steps of each trace, less their mean, under a Hann window.
func (t Traces) Spectra(steps int) Spectra {
	var spectra Spectra
	var fft *fourier.FFT
	for _, trace := range t.Values {
		padded := windowed(trace[max(0, len(trace)-steps):])
		if fft == nil {
			fft = fourier.NewFFT(len(padded))
			spectra.Step = 1 / (float64(len(padded)) * t.TimeStep)
		}
		var amplitudes []float64
		for _, c := range fft.Coefficients(nil, padded) {
			amplitudes = append(amplitudes, cmplx.Abs(c))
		}
		spectra.Amplitudes = append(spectra.Amplitudes, amplitudes)
	}
	return spectra
}

// windowed returns a trace less its mean, under a Hann window, and padded with zeros to at least twice its length.
func windowed(trace []float64) []float64 {
	n := float64(len(trace))
	hann := func(k int) float64 { return (1 - math.Cos(2*math.Pi*(float64(k)+0.5)/n)) / n }
	mean := 0.0
	for k, v := range trace {
		mean += v * hann(k)
	}
	padded := make([]float64, 2<<bits.Len(uint(len(trace)-1)))
	for k, v := range trace {
		padded[k] = 2 * (v - mean) * hann(k)
	}
	return padded
}

// Frequency returns that of entry k, in Hz.
func (s Spectra) Frequency(k int) float64 { return float64(k) * s.Step }

// envelope returns the largest amplitude of any probe at each frequency, and the largest of all.
func (s Spectra) envelope() (envelope []float64, peak float64) {
	for _, amplitudes := range s.Amplitudes {
		envelope = slices.Grow(envelope, len(amplitudes))[:len(amplitudes)]
		for k, a := range amplitudes {
			if a > envelope[k] {
				envelope[k] = a
				peak = max(peak, a)
			}
		}
	}
	return envelope, peak
}

// Bandwidth returns how many entries hold all that can be seen on a linear plot.
func (s Spectra) Bandwidth() int {
	envelope, peak := s.envelope()
	last := len(envelope) - 1
	for last > 0 && envelope[last] < peak/50 {
		last--
	}
	return min(len(envelope), last*5/4+8)
}

// Peaks returns the frequencies of the highest peaks, in ascending order.
// Each is refined by a parabola through three entries.
func (s Spectra) Peaks(most int) []float64 {
	a, peak := s.envelope()
	var tops []int
	for k := 1; k < len(a)-1; k++ {
		if a[k] > peak/10 && a[k] > a[k-1] && a[k] >= a[k+1] {
			tops = append(tops, k)
		}
	}
	slices.SortFunc(tops, func(i, j int) int { return cmp.Compare(a[j], a[i]) })
	var frequencies []float64
	for _, k := range tops[:min(most, len(tops))] {
		offset := (a[k-1] - a[k+1]) / (2 * (a[k-1] - 2*a[k] + a[k+1]))
		frequencies = append(frequencies, s.Step*(float64(k)+offset))
	}
	slices.Sort(frequencies)
	return frequencies
}
