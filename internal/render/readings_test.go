package render

import (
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
		Conductors: []frame.ConductorReading{{Potential: 5, Charge: 1e-9}, {Charge: -1e-9}},
		Loops:      []frame.LoopReading{{Flux: 3e-9, Enclosed: 4e-9}},
		Probes:     []frame.ProbeReading{{Potential: 7, Field: pt(-2, -1e-15)}},
		Forces:     []field.Point{pt(3, -1e-7)},
	}
	matrix := &frame.Capacitance{Matrix: [][]float64{{1e-12, -2e-12}, {-2e-12, 3e-12}}, Reference: "ground"}
	readings := Readings(scene.New(scene.Electrostatics), report, matrix)
	readings = append(readings, Readings(scene.New(scene.Membrane), frame.Report{Energy: 1.5}, nil)...)
	want := []string{
		"stored energy: 2 nJ/m (relative to 1 m)",
		"conductor 1: 5 V, 1 nC/m",
		"conductor 2: 0 V, -1 nC/m",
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
