package simulation

import (
	"context"
	"errors"

	"fieldlab/internal/physics/solver"
	"fieldlab/sim/scene"
)

// Checkpoint is a run at one moment, in the host's memory. Any simulation that solves can go on from it.
type Checkpoint struct {
	solver.Checkpoint
	scene scene.Scene
}

// Checkpoint copies the run as it is, if its solver can do that.
func (s *Simulation) Checkpoint() (*Checkpoint, error) {
	resumer, ok := s.solver.(solver.Resumer)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	c := &Checkpoint{scene: s.scene}
	err := s.timed(&s.Timings.Transfer, func() (err error) {
		c.Checkpoint, err = resumer.Checkpoint()
		return err
	})
	return c, err
}

// Restore returns to a checkpoint, and to the scene that it was taken of.
func (s *Simulation) Restore(ctx context.Context, c *Checkpoint) error {
	if err := s.Apply(ctx, c.scene); err != nil {
		return err
	}
	return s.resume(c)
}

func (s *Simulation) resume(c *Checkpoint) error {
	resumer, ok := s.solver.(solver.Resumer)
	if !ok {
		return errors.ErrUnsupported
	}
	return s.timed(&s.Timings.Transfer, func() error {
		resumer.Resume(c.Checkpoint)
		return nil
	})
}

// TakeOver goes on with the run of the same scene in another simulation, if both solvers can do that.
func (s *Simulation) TakeOver(old *Simulation) error {
	c, err := old.Checkpoint()
	if err != nil {
		return err
	}
	return s.resume(c)
}
