package sim_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/check"
	"fieldlab/sim"
	"fieldlab/sim/field"
)

func TestSpectrumOfTwoWaves(t *testing.T) {
	waves := matrixText(64, 32, func(i, j int) float64 {
		x := float64(i) / 32
		return 3*math.Cos(8*math.Pi*x) + alternating(j)
	})
	s := electrostatics(t, `
		x = [0, 2]
		y = [0, 1]
		cells = 64
		boundary = "periodic"
		[view]
		field = "density"
		spectrum = true`)
	s = withDensity(t, s, waves, field.Box{})
	powers := map[field.Point]float64{
		pt(8*math.Pi, 0):   2.25,
		pt(-8*math.Pi, 0):  2.25,
		pt(0, -32*math.Pi): 1,
		pt(0, 0):           0,
	}
	check.EachDevice(t, func(t *testing.T, device string) {
		power := check.Must(start(t, s, device).Shown(t.Context(), 0))(t)
		for k, want := range powers {
			check.Near(t, fmt.Sprint("power at ", k), power.Value(k), want, 1e-13)
		}
		check.Near(t, "rings", floats.Sum(power.Rings().Sums), 5.5, 1e-13)
	})
}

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
	first := int(math.Round(3.125 / spectra.Step))
	check.Within(t, "amplitude", spectra.Amplitudes[0][first], 2, 1e-6)
}
