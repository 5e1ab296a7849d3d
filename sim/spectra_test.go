package sim_test

import (
	"math"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim"
)

func TestProbeSpectraPeakAtEachTone(t *testing.T) {
	traces := sim.Traces{TimeStep: 0.01, Values: [][]float64{nil, nil}}
	for k := range 3000 {
		phase := 2 * math.Pi * traces.Time(k)
		traces.Values[0] = append(traces.Values[0], 7+2*math.Sin(3.125*phase)+0.5*math.Cos(7.77*phase))
		traces.Values[1] = append(traces.Values[1], math.NaN()) // a probe outside the domain
	}
	spectra := traces.Spectra(3000)
	peaks := spectra.Peaks(12)
	if len(peaks) != 2 {
		t.Fatalf("got peaks at %v, want two", peaks)
	}
	check.Near(t, "first tone", peaks[0], 3.125, spectra.Step/20)
	check.Near(t, "second tone", peaks[1], 7.77, spectra.Step/20)
	check.Near(t, "highest peak", spectra.Peaks(1)[0], peaks[0], 0)
	check.Within(t, "amplitude", spectra.Amplitudes[0][int(math.Round(3.125/spectra.Step))], 2, 1e-6)
}
