// Package sim computes scenes: [Start] one, [Simulation.Advance] it, and read its fields and measurements.
//
// Its types are its own, and are filled from those of the internal packages, which are free to change.
package sim

import (
	"context"
	"time"

	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Simulation is a scene with what computes it. It belongs to the goroutine that started it.
type Simulation struct {
	// Side is where it runs, with "auto" resolved.
	Side Side
	// WhyCPU says why it is not on a GPU, although that was wanted.
	WhyCPU error
	// Timings adds up where the time has gone.
	Timings Timings

	run *simulation.Simulation
}

// Timings is time by phase.
type Timings struct{ Setup, Transfer, Compute time.Duration }

// Start prepares a scene. A membrane is left at time 0.
func Start(ctx context.Context, s scene.Scene, side Side) (*Simulation, error) {
	run, err := simulation.Start(ctx, s, simulation.Engine(side))
	return wrap(run), err
}

func wrap(run *simulation.Simulation) *Simulation {
	if run == nil {
		return nil
	}
	return &Simulation{Side: Side(run.Engine), WhyCPU: run.WhyCPU, Timings: Timings(run.Timings), run: run}
}

// timing returns a function that adds the time since this call to Timings.
func (s *Simulation) timing() (done func()) {
	before := s.run.Timings
	return func() {
		s.Timings.Setup += s.run.Timings.Setup - before.Setup
		s.Timings.Transfer += s.run.Timings.Transfer - before.Transfer
		s.Timings.Compute += s.run.Timings.Compute - before.Compute
	}
}

// Close releases the device.
func (s *Simulation) Close() { s.run.Close() }

// Apply changes the scene. A wave goes on, unless what had already disturbed it has changed: then it starts again.
// An invalid scene changes nothing. After any other error, reading fails too, until a scene has been applied.
func (s *Simulation) Apply(ctx context.Context, next scene.Scene) error {
	defer s.timing()()
	return s.run.Apply(ctx, next)
}

// Reset returns a membrane to time 0.
func (s *Simulation) Reset(ctx context.Context) error {
	defer s.timing()()
	return s.run.Reset(ctx)
}

// Scene returns the scene that was last applied.
func (s *Simulation) Scene() scene.Scene { return s.run.Scene() }

// Step returns the number of steps from time 0.
func (s *Simulation) Step() int { return s.run.Step() }

// TimeStep returns dt, which is 0 if nothing changes with time. For particles it is only the tick of their clock,
// and so short that any time is a whole number of them: they choose their own steps.
func (s *Simulation) TimeStep() float64 { return s.run.TimeStep() }

// Time returns the simulated time.
func (s *Simulation) Time() float64 { return s.run.Time() }

// Advance takes so many steps or, if that is negative, goes back, though not past time 0.
// It fails with an [OverflowError] if the wave overflows.
func (s *Simulation) Advance(ctx context.Context, steps int) error {
	defer s.timing()()
	return errorOf(s.run.Advance(ctx, steps))
}

// Plan tells a membrane at which step its run will end, so that the intensity is averaged over the last periods
// before that, and whether its probes must keep every step however long the run is.
func (s *Simulation) Plan(lastStep int, keepTraces bool) { s.run.Plan(lastStep, keepTraces) }

// Warnings returns the reasons why the results may mislead.
func (s *Simulation) Warnings() []string { return frame.Texts(s.run.Warnings()) }

// Field copies a whole quantity from the device. Its name is one of [scene.Quantities].
func (s *Simulation) Field(ctx context.Context, name string) (*field.Field, error) {
	defer s.timing()()
	f, err := s.run.Field(ctx, name)
	return f, errorOf(err)
}

// Shown is Field for what the scene's view selects. A spectrum is divided by divisor or, if that is 0, by (samples)².
func (s *Simulation) Shown(ctx context.Context, divisor float64) (*field.Field, error) {
	defer s.timing()()
	f, err := s.run.Shown(ctx, divisor)
	return f, errorOf(err)
}
