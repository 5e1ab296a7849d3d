package backend_test

import (
	"errors"
	"image"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	pluckedScene = `physics = "membrane"
		pluck = [{ at = [0.1, 0], amplitude = 1, sigma = 0.06 }]`
	chargedScene = `physics = "electrostatics"
		domain.boundary = "periodic"
		charge = [{ at = [0.1, 0], q = 1e-9, sigma = 0.05 }, { at = [-0.1, 0], q = -1e-9, sigma = 0.05 }]`
	conductorScene = `physics = "electrostatics"
		domain.boundary = "grounded"
		conductor = [{ circle = { at = [0.2, 0], radius = 0.1 }, potential = 1 }]`
)

// solve computes a scene as far as a user would see it, and returns the simulation, which it has closed.
func solve(t *testing.T, text string, cells int, engine simulation.Engine) (*simulation.Simulation, error) {
	s := check.Must(scene.Decode(strings.NewReader(text)))(t)
	run, err := simulation.Start(t.Context(), s.WithCells(cells), engine)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	if err := run.Advance(t.Context(), 20); err != nil {
		return nil, err
	}
	view := frame.Viewport{Box: s.Domain.Box, Pixels: image.Pt(300, 240)}
	_, err = run.CaptureStill(t.Context(), nil, view, false, 0)
	return run, err
}

// fillMemory takes a device that has room for about seven arrays of n × n in float64.
// What is too large must be refused beforehand, and the rest must run and leave nothing behind.
func fillMemory(t *testing.T, device string, n int) {
	d := check.Must(devices.Open(device, field.Float64))(t)
	defer d.Close()
	empty := d.Available()
	for _, c := range []struct {
		scene string
		cells int
		fits  bool
	}{
		{pluckedScene, n, true},
		{pluckedScene, 2 * n, false},
		{chargedScene, n, true},
		{chargedScene, 2 * n, false},
		{conductorScene, n / 2, true},
		{conductorScene, n, false},
	} {
		_, err := solve(t, c.scene, c.cells, simulation.Engine{Device: device})
		refused := errors.Is(err, memory.ErrFull) && strings.Contains(err.Error(), "is free")
		if c.fits && err != nil || !c.fits && !refused {
			t.Errorf("%s\non %d cells: the error is %v", c.scene, c.cells, err)
		}
		check.Near(t, "what is free afterwards", float64(d.Available()), float64(empty), 0)
	}
	d.NewArray(4*n, 4*n)
	if !errors.Is(d.Err(), memory.ErrFull) {
		t.Errorf("an array that is too large gave the error %v", d.Err())
	}
}
