package simulation

import (
	"context"

	"fieldlab/internal/frame"
	"fieldlab/internal/particles"
	"fieldlab/internal/physics/solver"
	"fieldlab/sim/scene"
)

// stepper returns the clock of the particles or of the solver, or one that stands still.
func (s *Simulation) stepper() solver.Stepper {
	if s.air.TimeStep() != 0 {
		return &s.air
	}
	if stepper, ok := s.solver.(solver.Stepper); ok {
		return stepper
	}
	return &solver.Clock{}
}

// Step returns the number of steps from time 0.
func (s *Simulation) Step() int { return s.stepper().Step() }

// fieldSteps returns how many the field has been through.
func (s *Simulation) fieldSteps() int { return s.Step() - s.air.Step() }

// TimeStep returns dt, which is 0 if nothing changes with time.
func (s *Simulation) TimeStep() float64 { return s.stepper().TimeStep() }

// Time returns the simulated time.
func (s *Simulation) Time() float64 {
	if s.air.TimeStep() != 0 {
		return particles.Tidy(s.air.Time())
	}
	return float64(s.Step()) * s.TimeStep()
}

// Advance takes so many steps or, if that is negative, goes back, though not past time 0.
// It fails if the wave overflows.
func (s *Simulation) Advance(ctx context.Context, steps int) error {
	if s.TimeStep() == 0 {
		return s.failure
	}
	target := max(0, s.Step()+steps)
	return s.timed(&s.Timings.Compute, func() error { return s.stepper().AdvanceTo(ctx, target) })
}

// Reset returns to time 0.
func (s *Simulation) Reset(ctx context.Context) error {
	if HasParticles(s.scene) { // whose field is the same at any time
		s.FlyTo(0)
		return s.failure
	}
	return s.Restart(ctx, s.scene)
}

// Restart goes to time 0 of another scene, and begins the timings again. It keeps the device and, unless the field
// changes with time, whatever of the solver still suits.
func (s *Simulation) Restart(ctx context.Context, next scene.Scene) error {
	s.Timings = Timings{}
	s.air = airspace{}
	if s.TimeStep() != 0 {
		s.dropSolver()
	}
	return s.Apply(ctx, next)
}

// Plan says at which step the run will end, so that the intensity is averaged over the last periods before that,
// and whether the probes must keep every step however long the run is.
func (s *Simulation) Plan(lastStep int, keepTraces bool) {
	if recorder, ok := s.solver.(solver.Recorder); ok {
		recorder.Plan(lastStep, keepTraces)
	}
}

// Traces returns what the probes have recorded since they were last moved.
func (s *Simulation) Traces() frame.Traces {
	recorder, ok := s.solver.(solver.Recorder)
	if !ok || s.failure != nil {
		return frame.Traces{}
	}
	return recorder.Traces()
}
