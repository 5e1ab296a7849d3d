package timeline

import (
	"context"

	"fieldlab/internal/simulation"
)

// Runs is the simulations that share a timeline, in lockstep. Each has a wave of its own.
type Runs []*simulation.Simulation

// Solvers returns those of some simulations that are not nil, nor a closed form or a file.
func Solvers(all ...*simulation.Simulation) Runs {
	var runs Runs
	for _, run := range all {
		if run != nil && run.Engine.Solves() {
			runs = append(runs, run)
		}
	}
	return runs
}

// Accompany brings a closed form or a file to the scene and the step of the run that it is compared with.
// It leaves any other simulation, or a nil one, alone.
func Accompany(ctx context.Context, run, other *simulation.Simulation) error {
	if other == nil || other.Engine.Solves() {
		return nil
	}
	if !other.Scene().Equal(run.Scene()) {
		if err := other.Apply(ctx, run.Scene()); err != nil {
			return err
		}
	}
	return other.Advance(ctx, run.Step()-other.Step())
}
