package render

import (
	"math"
	"slices"
	"testing"

	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestReadingsAsText(t *testing.T) {
	report := frame.Report{
		Energy:     2e-9,
		EnergyNote: "relative to 1 m",
		Conductors: []frame.ConductorReading{
			{Potential: 5, Charge: 1e-9, Force: pt(0, 2e-6), PeakField: 300},
			{Charge: -1e-9, PeakField: math.Inf(1)},
		},
		Loops:  []frame.LoopReading{{Flux: 3e-9, Enclosed: 4e-9}},
		Probes: []frame.ProbeReading{{Potential: 7, Field: pt(-2, -1e-15)}},
		Forces: []field.Point{pt(3, -1e-7)},
	}
	matrix := &frame.Capacitance{Matrix: [][]float64{{1e-12, -2e-12}, {-2e-12, 3e-12}}, Reference: "ground"}
	matrix.Pair = &frame.Pair{Capacitance: 2e-12, Impedance: 50, Permittivity: 2.25}
	readings := Readings(scene.New(scene.Electrostatics), report, matrix)
	readings = append(readings, Readings(scene.New(scene.Membrane), frame.Report{Energy: 1.5}, nil)...)
	want := []string{
		"stored energy: 2 nJ/m (relative to 1 m)",
		"conductor 1: 5 V, 1 nC/m, force 2 µN/m at 90.0°, peak field 300 V/m",
		"conductor 2: 0 V, -1 nC/m, force 0 N/m, peak field infinite at a sharp corner",
		"capacitance: 2 pF/m, impedance 50 Ω, effective permittivity 2.25",
		"capacitance matrix; the reference is ground",
		"    with conductor 1 at 1 V: 1 pF/m,  -2 pF/m",
		"    with conductor 2 at 1 V: -2 pF/m,  3 pF/m",
		"loop 1: flux 3 nC/m, enclosed charge 4 nC/m",
		"probe 1: φ = 7 V, E = 2 V/m at 180.0°",
		"force on charge 1: 3 N/m at 0.0°",
		"energy: 1.5 m²",
	}
	got := ReadingLines(readings, 4)
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoiseReadsAsZeroAndErrorsAreShown(t *testing.T) {
	var e frame.Estimate
	e.Value.Report = frame.Report{
		Energy: -3e-21,
		Loops:  []frame.LoopReading{{Flux: 11e-15, Enclosed: 54.2213e-12}},
		Probes: []frame.ProbeReading{{Potential: 7, Field: pt(1e-9, -1e-9)}},
		Noise:  frame.Noise{Energy: 1e-18, Flux: 1e-13, Field: 1e-6},
	}
	e.Error.Report = frame.Report{
		Energy: 1e-18,
		Loops:  []frame.LoopReading{{Flux: 5e-13, Enclosed: 0.027e-12}},
		Probes: []frame.ProbeReading{{Potential: math.NaN(), Field: pt(1e-6, 1e-6)}},
	}
	want := []string{
		"stored energy: 0 J/m",
		"loop 1: flux 0 ± 500 fC/m, enclosed charge 54.22 ± 0.03 pC/m",
		"probe 1: φ = 7 V (does not converge), E = 0 V/m",
	}
	got := ReadingLines(ReadingsWithErrors(scene.New(scene.Electrostatics), &e), 4)
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
