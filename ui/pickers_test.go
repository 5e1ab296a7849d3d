package ui

import (
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/devices"
	"fieldlab/internal/frame"
	"fieldlab/internal/live"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
)

func TestDeviceMenuNamesTheHardware(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.Run.Devices = []devices.Info{
		{Device: "gpu", Name: "Iris Xe"},
		{Device: "opencl:1", Name: "PoCL", Float64: true},
	}
	var labels []string
	for _, item := range u.panels.engine.engineItems(func() {}) {
		labels = append(labels, item.Label)
	}
	want := []string{
		"CPU · float64", "CPU · float32",
		"", "Iris Xe", "GPU · float32",
		"", "PoCL", "OpenCL 1 · float64", "OpenCL 1 · float32",
	}
	if !slices.Equal(labels, want) {
		t.Errorf("the menu has %q", labels)
	}
}

func TestALaggingSolverIsAdvisedFloat32OnlyInFloat64(t *testing.T) {
	for _, p := range []field.Precision{field.Float32, field.Float64} {
		status := live.Status{Frame: &frame.Frame{Engine: frame.Engine{Precision: p}}, Pace: 0.5}
		text := lagText(status)
		if strings.Contains(text, "float32") != (p == field.Float64) {
			t.Errorf("in %s, the advice is %q", p, text)
		}
	}
}
