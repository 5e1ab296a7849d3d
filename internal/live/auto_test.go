package live

import (
	"errors"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
)

func TestAutoFollowsTheScene(t *testing.T) {
	check.OnlyGPU(t, check.GamingGPU)
	c := newClient(t, newSession())
	auto := simulation.Engine{Device: devices.Auto}
	for _, text := range []string{charged, conductors, charged} {
		status := c.get(Request{Scene: parse(t, text), Engine: auto})
		_, slower := errors.AsType[*devices.SlowerError](status.WhyCPU)
		wantCPU := text == charged
		if slower != wantCPU || (status.Frame.Engine == onCPU) != wantCPU || (status.Advice != "") != wantCPU {
			t.Errorf("%s\nruns on %s, because %v, with the advice %q",
				text, status.Frame.Engine, status.WhyCPU, status.Advice)
		}
	}
}

func TestAutoReturnsToAGPUWithoutFloat64(t *testing.T) {
	check.OnlyGPU(t, check.ModestGPU)
	c := newClient(t, newSession())
	auto := simulation.Engine{Device: devices.Auto, Precision: field.Float32}
	for _, text := range []string{charged, conductors, charged} {
		status := c.get(Request{Scene: parse(t, text), Engine: auto})
		wantGPU := text == charged
		if (status.Frame.Engine.Device == devices.GPU) != wantGPU || (status.WhyCPU == nil) != wantGPU {
			t.Errorf("%s\nruns on %s, because %v", text, status.Frame.Engine, status.WhyCPU)
		}
	}
}
