package live

import (
	"context"
	"errors"
	"math"

	"fieldlab/internal/clock"
	"fieldlab/internal/timeline"
)

func (s *session) solvers() timeline.Runs { return timeline.Solvers(s.main.run, s.other.run) }

// follow applies a request to both engines, and notes any edit of a wave.
// Two that both solve must have the same history, so a change of either starts both again.
func (s *session) follow(ctx context.Context, r Request) error {
	enginesChanged := s.main.wanted != r.Engine || s.other.wanted != r.Other
	restarts := r.Reset || enginesChanged && r.compares() && r.Other.Solves()
	if restarts {
		s.timeline.Clear()
	}
	edited := r.hasTimeline() && s.timeline.IsEdit(r.Scene)
	if edited || enginesChanged {
		if err := s.rejoin(ctx, r); err != nil {
			return err
		}
	}
	began := clock.Now()
	next := s.timeline.Scene(r.Scene)
	mainErr := s.main.follow(ctx, s.start, next, r.Engine, r.compares())
	otherErr := s.other.follow(ctx, s.start, next, r.Other, true)
	if err := errors.Join(mainErr, otherErr); err != nil {
		return err
	}
	runs := s.solvers()
	if restarts || s.timeline.IsEmpty() && len(runs) == 2 && runs[0].Step() != runs[1].Step() {
		if err := s.reset(ctx); err != nil {
			return err
		}
	}
	switch {
	case edited:
		s.timeline.Record(runs, clock.Since(began))
	case !s.timeline.IsEmpty():
		s.timeline.Check(runs)
	}
	return nil
}

func (s *session) rejoin(ctx context.Context, r Request) error {
	if s.timeline.IsEmpty() {
		return nil
	}
	return s.timeline.Rejoin(ctx, s.solvers(), r.Scene)
}

func (s *session) reset(ctx context.Context) error {
	for _, run := range s.runs() {
		if run.Step() == 0 {
			continue
		}
		if err := run.Reset(ctx); err != nil {
			return err
		}
	}
	return nil
}

// seek goes to the moment that a request asks for, if there is one.
func (s *session) seek(ctx context.Context, r Request) error {
	run := s.main.run
	if r.Seek == nil && r.Rewind == 0 || run.TimeStep() == 0 {
		return nil
	}
	target := run.Time()
	if r.Seek != nil {
		target = *r.Seek
	}
	target = max(target-float64(r.Rewind)*run.TimeStep(), 0)
	if s.timeline.IsEmpty() {
		return s.step(ctx, int(math.Round(target/run.TimeStep()))-run.Step())
	}
	return s.timeline.Seek(ctx, s.solvers(), r.Scene, target)
}

// advance takes some steps. Those backwards run the equation itself in reverse, and so leave the timeline.
func (s *session) advance(ctx context.Context, r Request, steps int) error {
	var err error
	switch {
	case s.timeline.IsEmpty():
		err = s.step(ctx, steps)
	case steps < 0:
		err = s.step(ctx, steps)
		s.timeline.Reverse(s.main.run.Time())
	default:
		err = s.timeline.Advance(ctx, s.solvers(), r.Scene, steps)
	}
	if err != nil {
		return err
	}
	return timeline.Accompany(ctx, s.main.run, s.other.run)
}

// step moves the main simulation, and another that solves.
func (s *session) step(ctx context.Context, steps int) error {
	for _, run := range s.runs() {
		if run != s.main.run && !run.Engine.Solves() {
			continue
		}
		if err := run.Advance(ctx, steps); err != nil {
			return err
		}
	}
	return nil
}
