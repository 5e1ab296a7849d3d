// Package modes finds the lowest natural frequencies and shapes of a closed membrane.
//
// It improves a block of estimates by their residuals, preconditioned with multigrid, and starts from the modes of
// a coarser grid. So it takes about as many steps on any grid. The vectors stay on the device throughout.
package modes

import (
	"context"
	"errors"
	"fmt"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

// rounding is the eigenvalue, (ω·dt)², below which a frequency is 0.
const rounding = 1e-14

// Mode is a standing wave, as package sim exports it.
type Mode frame.Mode

// Find returns the lowest modes, degenerate ones as often as they occur.
func Find(ctx context.Context, d backend.Device, s scene.Scene, count int) ([]frame.Mode, error) {
	if err := checkRequest(s, count); err != nil {
		return nil, err
	}
	if err := memory.Modes.ReserveHost(shapeBytes(s, count)); err != nil {
		return nil, err
	}
	h, err := newSheet(s)
	if err != nil {
		return nil, err
	}
	return h.find(ctx, d, count)
}

func shapeBytes(s scene.Scene, count int) int { return 8 * count * s.Domain.Grid().Len() }

func (h *sheet) find(ctx context.Context, d backend.Device, count int) ([]frame.Mode, error) {
	if err := checkSpeeds(h.model); err != nil {
		return nil, err
	}
	if count > h.moving {
		return nil, fmt.Errorf("the membrane has only %d samples that can move, and so no more modes than that",
			h.moving)
	}
	size := min(blockSize(count), h.moving)
	if err := reserve(d, h.samples(), size, shapeBytes(h.model.Scene, count)); err != nil {
		return nil, err
	}
	s, err := begin(ctx, d, h, size)
	if err != nil {
		return nil, err
	}
	defer s.free()
	err = s.settle(ctx, count, tolerance, maxSteps)
	if errors.Is(err, errUnsettled) {
		return nil, fmt.Errorf("mode %d is one of many with almost the same frequency, as in a row of like drums, "+
			"and they did not come apart: ask for more modes, so that the whole group is among them", count)
	}
	if err != nil {
		return nil, err
	}
	found := s.modes(count)
	if err := d.Err(); err != nil {
		return nil, err
	}
	return found, nil
}

func checkRequest(s scene.Scene, count int) error {
	if err := s.Validate(); err != nil {
		return err
	}
	if count < 1 || count > scene.MaxModes {
		return fmt.Errorf("the number of modes is %d, and must be from 1 to %d", count, scene.MaxModes)
	}
	return CheckClosed(s)
}

// reserve counts the basis and the multigrid, with those of the coarser grids. The host holds the springs,
// the multigrid's network, the vectors that are read with their weights, and the shapes.
func reserve(d backend.Device, samples, size, ofShapes int) error {
	const networkBytes = 16
	onDevice := (backend.BasisBytes(3*size) + backend.MultigridBytes) * samples
	onHost := (backend.BasisBytes(size+1) + networkBytes) * samples
	return memory.Modes.Reserve(d, onDevice+onDevice/15, onHost+ofShapes)
}

// CheckClosed reports why a scene has no natural modes, if it has none.
func CheckClosed(s scene.Scene) error {
	if !physics.Of(s.Physics).Has((*scene.Eigenmode)(nil).Kind()) {
		return errors.New(`only a membrane has modes: use a scene with physics = "membrane"`)
	}
	if model.HasSide(s.Domain, scene.Absorbing) {
		return errors.New("a membrane with an absorbing side has no natural modes: " +
			"make the sides fixed, free or periodic")
	}
	for _, w := range scene.All[*scene.Wall](s) {
		if w.Side == scene.Absorbing {
			return fmt.Errorf("%s is absorbing, so the membrane has no natural modes: make it fixed or free", s.Name(w))
		}
	}
	return nil
}
