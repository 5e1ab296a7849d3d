package notebook

import (
	"cmp"
	"context"
	"errors"
	"math"

	"fieldlab/internal/simulation"
)

// AtEnd is a [Measure] that runs to the end of the scene's experiment, and reads all that is needed.
func (n Needs) AtEnd(ctx context.Context, _ int, run *simulation.Simulation) (*Observation, error) {
	if err := finish(ctx, run); err != nil {
		return nil, err
	}
	seen, err := Observe(ctx, run, n)
	if err != nil {
		return nil, err
	}
	return seen, seen.AddModes(ctx, n)
}

// finish runs for the experiment's time or, if it has none, as "run --as-viewed" does.
func finish(ctx context.Context, run *simulation.Simulation) error {
	const mostSteps, piece = 1e12, 64
	s := run.Scene()
	if !simulation.Evolves(s) {
		return nil
	}
	if simulation.HasParticles(s) {
		return fly(ctx, run, s.Experiment.Time)
	}
	if s.Experiment.Time == 0 && simulation.ShowsSteady(s) {
		return run.Settle(ctx, nil)
	}
	time := cmp.Or(s.Experiment.Time, s.View.Time, s.Domain.Size().X/2/s.Speed)
	steps := math.Round(time / run.TimeStep())
	if !(steps <= mostSteps) {
		return errors.New("that takes too many steps: choose a shorter time")
	}
	run.Plan(int(steps), false)
	for run.Step() < int(steps) {
		if err := cmp.Or(ctx.Err(), run.Advance(ctx, min(piece, int(steps)-run.Step()))); err != nil {
			return err
		}
	}
	return nil
}

// fly takes the particles to a time or, if that is 0, to the end of their flight.
func fly(ctx context.Context, run *simulation.Simulation, time float64) error {
	times, err := run.FlightTimes(ctx)
	if times != nil {
		run.FlyTo(cmp.Or(time, times.Span()))
	}
	return err
}
