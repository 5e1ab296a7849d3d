package simulation

import (
	"context"
	"errors"

	"fieldlab/internal/physics"
	"fieldlab/internal/physics/solver"
	"fieldlab/sim/scene"
)

// ShowsSteady reports whether a scene's view shows a quantity of the steady state.
func ShowsSteady(s scene.Scene) bool { return physics.Of(s.Physics).IsSteady(s.View.Field) }

// Settle runs until the wave is steady, whatever the view shows, or until it has been given long enough:
// [Simulation.Warnings] then says so. It fails if the scene has no steady state. Progress may be nil.
func (s *Simulation) Settle(ctx context.Context, progress func(share float64)) error {
	settler, ok := s.solver.(solver.Settler)
	if !ok {
		return errors.New("only a membrane that is computed on a device has a steady state")
	}
	return s.timed(&s.Timings.Compute, func() error { return settler.Settle(ctx, orIgnored(progress)) })
}

func orIgnored(progress func(float64)) func(float64) {
	if progress == nil {
		return func(float64) {}
	}
	return progress
}
