package live

import (
	"context"
	"time"

	"fieldlab/internal/clock"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/simulation"
	"fieldlab/internal/timeline"
)

// cheapSamples is the size up to which the energy of a wave is always tracked.
const cheapSamples = 1 << 19

// session is the simulations of a runner, and what is remembered of their frames.
type session struct {
	start       starter
	main, other slot
	preview     preview
	history     history
	frames      int
	flight      flight
	timeline    *timeline.Timeline
}

func newSession() session {
	return session{
		start:    simulation.Start,
		preview:  preview{budget: dragBudget},
		timeline: timeline.New(timeline.Spacing),
	}
}

func (s *session) close() {
	defer s.preview.close()
	defer s.other.close()
	s.flight = flight{}
	s.timeline.Clear()
	s.main.close()
}

// runs returns the simulations that are being shown.
func (s *session) runs() []*simulation.Simulation {
	var runs []*simulation.Simulation
	for _, run := range []*simulation.Simulation{s.main.run, s.other.run} {
		if run != nil {
			runs = append(runs, run)
		}
	}
	return runs
}

// timeStep returns the length of a step, in the unit that [Request.Speed] has.
func (s *session) timeStep() float64 {
	if s.flight.active {
		return 1.0 / FlightSteps
	}
	if s.main.run == nil {
		return 0
	}
	return s.main.run.TimeStep()
}

func (s *session) timeAfter(steps int) float64 {
	if s.flight.active {
		return float64(max(0, s.flight.step+steps)) * s.timeStep()
	}
	if s.main.run == nil {
		return 0
	}
	return float64(max(0, s.main.run.Step()+steps)) * s.timeStep()
}

// outcome is what meeting a request gives.
type outcome struct {
	Status
	stepping time.Duration
}

// serve meets a request. It also returns how long its steps took.
func (s *session) serve(ctx context.Context, r Request, steps int) (Status, time.Duration) {
	var out outcome
	out.Err = s.guard(func() error {
		if r.Reload {
			s.close()
		}
		err := s.attempt(ctx, r, steps, &out)
		if err == nil || ctx.Err() != nil || !s.retreat(ctx, r, err) {
			return err
		}
		out = outcome{}
		return s.attempt(ctx, r, 0, &out)
	})
	for _, run := range s.runs() {
		if run.WhyCPU != nil {
			out.WhyCPU = run.WhyCPU
		}
	}
	if s.main.run != nil && out.Err == nil {
		out.Advice = s.main.run.Float32Advice()
	}
	out.Replayed = s.timeline.IsReplaying()
	out.Reached = s.timeline.End()
	out.History = s.timeline.History
	out.Energy = s.history.energy
	out.Differences = s.history.differences
	return out.Status, out.stepping
}

// retreat leaves any GPU that is to blame for an error, and reports whether there was one.
func (s *session) retreat(ctx context.Context, r Request, why error) bool {
	s.preview.close()
	movedMain := s.main.retreat(ctx, r.Scene, why, r.compares())
	movedOther := s.other.retreat(ctx, r.Scene, why, true)
	moved := movedMain || movedOther
	if moved && !s.timeline.IsEmpty() {
		s.timeline.Lose()
	}
	return moved
}

func (s *session) attempt(ctx context.Context, r Request, steps int, out *outcome) error {
	if !r.hasTimeline() {
		s.timeline.Clear()
	}
	if simulation.HasParticles(r.Scene) {
		return s.fly(ctx, r, steps, out)
	}
	s.flight = flight{}
	return s.compute(ctx, r, steps, out)
}

// compute makes a frame of the field.
func (s *session) compute(ctx context.Context, r Request, steps int, out *outcome) error {
	s.preview.followDomain(r.Scene.Domain)
	if r.Dragging && !simulation.FieldEvolves(r.Scene) && !r.compares() && r.Engine.Solves() {
		return s.drag(ctx, r, out)
	}
	if err := s.follow(ctx, r); err != nil {
		return err
	}
	if err := s.seek(ctx, r); err != nil {
		return err
	}
	began := clock.Now()
	err := s.advance(ctx, r, steps)
	out.stepping = clock.Since(began)
	if err != nil {
		return err
	}
	s.frames++
	s.main.run.SetHints(solver.Hints{Repeated: true})
	out.Frame, err = s.main.run.CaptureStill(ctx, s.other.run, r.Viewport, s.wantsReport(r), 0)
	if err != nil {
		return err
	}
	s.history.add(out.Frame)
	if r.Capacitance {
		out.Capacitance, err = s.main.run.Capacitance(ctx)
	}
	return err
}

// wantsReport decides whether this frame is measured. A wave's energy changes slowly, and costs as much as many steps.
func (s *session) wantsReport(r Request) bool {
	if !simulation.FieldEvolves(r.Scene) {
		return r.Measure
	}
	cheap := r.Scene.Domain.Grid().Len() <= cheapSamples
	return (r.Measure || cheap) && (s.frames%4 == 0 || !r.Playing)
}
