package simulation

import (
	"context"
	"math"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/particles"
	"fieldlab/internal/physics/solver"
	"fieldlab/sim/scene"
)

// MostTicks is the most steps that the time of a scene with particles can count.
const MostTicks = 1e17

// HasParticles reports whether any fly in a scene. Its field then stays as it is, and a step is only a tick of their
// clock: going to any step is immediate, and the particles are followed that far when they are next read.
func HasParticles(s scene.Scene) bool {
	return slices.ContainsFunc(s.Objects, func(o scene.Object) bool {
		_, is := o.(*scene.Particle)
		return is
	})
}

// airspace is the particles of a simulation.
type airspace struct {
	solver.Clock
	// These are nil until they are asked for.
	landscape *particles.Landscape
	flight    *particles.Flight
	draft     bool // whether either is only a draft
}

func (a *airspace) forget() { *a = airspace{Clock: a.Clock} }

// follow keeps the flight through a change of scene that leaves the paths as they are.
func (a *airspace) follow(old, next scene.Scene) {
	if !HasParticles(next) {
		*a = airspace{}
		return
	}
	a.SetTimeStep(particles.Tick(next))
	if old.Folder != next.Folder || !model.Causes(old).Equal(model.Causes(next)) {
		a.forget()
	}
	if !sameObjects[*scene.Particle](old, next) || !sameObjects[*scene.Loop](old, next) {
		a.flight = nil
	}
}

// sameObjects reports whether two scenes agree in their objects of one type.
func sameObjects[T scene.Object](a, b scene.Scene) bool {
	return slices.EqualFunc(scene.All[T](a), scene.All[T](b), func(x, y T) bool { return scene.SameObject(x, y) })
}

// withFlight does some work with the flight of the particles. If there is none, as in a file, it does nothing.
func (s *Simulation) withFlight(ctx context.Context, work func(*particles.Flight) error) error {
	surveyor, ok := s.solver.(solver.Surveyor)
	if !ok || !HasParticles(s.scene) {
		return s.failure
	}
	err := s.timed(&s.Timings.Compute, func() error {
		if err := s.launch(ctx, surveyor); err != nil {
			return err
		}
		return work(s.air.flight)
	})
	if err != nil {
		s.air.forget()
	}
	return err
}

func (s *Simulation) launch(ctx context.Context, surveyor solver.Surveyor) (err error) {
	a := &s.air
	if a.draft && !s.hints.Draft {
		a.forget()
	}
	if a.flight != nil {
		return nil
	}
	a.draft = s.hints.Draft
	if a.landscape == nil {
		landscape, err := surveyor.Landscape(ctx)
		if err != nil {
			return err
		}
		a.landscape = &landscape
	}
	a.flight, err = particles.Launch(ctx, s.scene, *a.landscape, a.draft)
	return err
}

// FlightTimes returns a flight that has only its duration and its end, or nil if no particle flies.
func (s *Simulation) FlightTimes(ctx context.Context) (times *frame.Flight, err error) {
	err = s.withFlight(ctx, func(f *particles.Flight) error {
		times = f.Times()
		return nil
	})
	return times, err
}

// FlyTo takes the particles of a scene to a time, earlier or later.
func (s *Simulation) FlyTo(time float64) {
	s.air.SetStep(int(min(math.Round(time/s.air.TimeStep()), MostTicks)))
}

// Tracks returns the path of every particle from time 0 to another, at so many even intervals.
func (s *Simulation) Tracks(ctx context.Context, until float64, intervals int) ([]frame.Track, error) {
	var tracks []frame.Track
	err := s.withFlight(ctx, func(f *particles.Flight) (err error) {
		tracks, err = f.Tracks(ctx, until, intervals)
		return err
	})
	return tracks, err
}

// WithParticles returns a frame of [Simulation.CaptureStill] at the present time, with the particles in it.
func (s *Simulation) WithParticles(
	ctx context.Context, other *Simulation, still *frame.Frame, v frame.Viewport,
) (*frame.Frame, error) {
	if !HasParticles(s.scene) {
		return still, nil
	}
	f := *still
	f.Step = s.Step()
	f.Time = s.Time()
	detail := detailOf(v, s.scene)
	var err error
	f.Flight, err = s.picture(ctx, detail)
	if err != nil {
		return nil, err
	}
	if f.Report != nil && f.Flight != nil {
		f.Report = new(f.Flight.Added(*f.Report))
	}
	if other != nil {
		f.Comparison = new(*f.Comparison)
		f.Comparison.Flight, err = other.picture(ctx, detail)
	}
	f.Warnings = s.warningsOf(&f)
	return &f, err
}

// detailOf returns about a fifth of a pixel, in metres.
func detailOf(v frame.Viewport, s scene.Scene) float64 {
	const fewestPixels = 500
	size := v.Box.Size().X
	if size == 0 {
		size = model.Extent(s)
	}
	return size / float64(max(v.Pixels.X, fewestPixels)) / 5
}

func (s *Simulation) picture(ctx context.Context, detail float64) (picture *frame.Flight, err error) {
	err = s.withFlight(ctx, func(f *particles.Flight) (err error) {
		picture, err = f.Picture(ctx, s.Time(), detail)
		return err
	})
	return picture, err
}

// ReadParticles adds their present state to a report.
func (s *Simulation) ReadParticles(ctx context.Context, r *frame.Report) error {
	return s.withFlight(ctx, func(f *particles.Flight) (err error) {
		r.Foci = f.Foci()
		r.Particles, err = f.Readings(ctx, s.Time())
		return err
	})
}
