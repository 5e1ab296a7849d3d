// Package simulation computes one scene with one engine. It opens the device, chooses the solver, keeps the time
// that each phase takes, and makes frames. It never asks which physics it has.
package simulation

import (
	"context"
	"slices"
	"time"

	"fieldlab/internal/backend"
	"fieldlab/internal/clock"
	"fieldlab/internal/cpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/frame"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/physics/stored"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Simulation is a scene with its engine. It belongs to the goroutine that started it.
type Simulation struct {
	// Engine is what computes it, with "auto" resolved.
	Engine Engine
	// WhyCPU says why it is not on a GPU, although that was wanted.
	WhyCPU error
	// Timings adds up where the time has gone.
	Timings Timings

	scene    scene.Scene
	device   backend.Device
	solver   solver.Solver
	hints    solver.Hints
	failure  error // why the scene could not be applied, which leaves it without a result
	spectrum sampled.Spectrum
	air      airspace
}

// Timings is time by phase.
type Timings struct{ Setup, Transfer, Compute time.Duration }

// Start prepares a scene, at time 0. With the device "auto", it uses the CPU if a GPU cannot start the scene, or would
// be slower.
func Start(ctx context.Context, s scene.Scene, engine Engine) (*Simulation, error) {
	return start(ctx, s, engine, devices.ChooseFast)
}

// StartToCompare is Start for one side of a comparison, where "auto" takes a GPU however slow that is.
func StartToCompare(ctx context.Context, s scene.Scene, engine Engine) (*Simulation, error) {
	return start(ctx, s, engine, devices.ChooseFor)
}

func start(ctx context.Context, s scene.Scene, engine Engine, choose devices.Chooser) (*Simulation, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	if !engine.Solves() {
		return StartOn(ctx, s, engine, cpu.Open(field.Float64))
	}
	began := clock.Now()
	device, chosen, whyCPU, err := choose(WorkOf(s), engine.Device, engine.Precision)
	if err != nil {
		return nil, err
	}
	opening := clock.Since(began)
	run, err := StartOn(ctx, s, Engine{Device: chosen, Precision: engine.Precision}, device)
	if err == nil {
		run.WhyCPU = whyCPU
		run.Timings.Setup += opening
		return run, nil
	}
	if engine.Device == devices.Auto && chosen != devices.CPU && ctx.Err() == nil {
		return FallBack(ctx, s, engine, err)
	}
	return nil, err
}

// FallBack starts a scene on the CPU, since the engine's own device has failed for some reason.
func FallBack(ctx context.Context, s scene.Scene, engine Engine, why error) (*Simulation, error) {
	engine.Device = devices.CPU
	run, err := Start(ctx, s, engine)
	if err != nil {
		return nil, err
	}
	run.WhyCPU = why
	return run, nil
}

// StartOn is Start for an engine whose device is already open. The simulation closes it, even if it fails to start.
func StartOn(ctx context.Context, s scene.Scene, engine Engine, device backend.Device) (*Simulation, error) {
	run := &Simulation{Engine: engine, device: device}
	started := false
	defer func() {
		if !started { // after an error, or in a panic
			run.Close()
		}
	}()
	if err := run.Apply(ctx, s); err != nil {
		return nil, err
	}
	started = true
	return run, nil
}

// Close releases the device.
func (s *Simulation) Close() {
	defer s.device.Close()
	s.dropSolver()
	s.spectrum.Free()
}

func (s *Simulation) dropSolver() {
	if s.solver != nil {
		s.solver.Free()
	}
	s.solver = nil
	s.air.forget()
}

// Apply changes the scene. A wave goes on, unless what had already disturbed it has changed: then it starts again.
// An invalid scene changes nothing. After any other error there is no result, until a scene has been applied.
func (s *Simulation) Apply(ctx context.Context, next scene.Scene) error {
	if err := next.Validate(); err != nil {
		return err
	}
	next = next.Expanded()
	if s.solver == nil || next.Physics != s.scene.Physics || next.Geometry != s.scene.Geometry {
		s.dropSolver()
		s.solver = s.newSolver(methodsOf(next))
		s.SetHints(s.hints)
	}
	s.air.follow(s.scene, next)
	s.scene = next
	s.failure = nil
	s.failure = s.timed(&s.Timings.Setup, func() error { return s.solver.Apply(ctx, next) })
	return s.failure
}

func (s *Simulation) newSolver(methods solver.Methods) solver.Solver {
	device := solver.Device{Device: s.device, Precision: s.Engine.Precision}
	switch {
	case s.Engine.Data != nil:
		return stored.New(device, s.Engine.Data, methods.TimeStep)
	case s.Engine.Device == Exact:
		return methods.NewExact(device)
	}
	return methods.New(device)
}

// timed does some work with the result, if there is one. It adds the time of that work, and of all that it starts on
// the device, to a phase.
func (s *Simulation) timed(phase *time.Duration, work func() error) error {
	if s.failure != nil {
		return s.failure
	}
	began := clock.Now()
	err := work()
	deviceErr := s.device.Err()
	*phase += clock.Since(began)
	if deviceErr != nil {
		return deviceErr
	}
	return err
}

// Scene returns the scene that was last applied, with its repeats written out.
func (s *Simulation) Scene() scene.Scene { return s.scene }

// DeviceErr returns the failure of the device, after which it computes nothing more.
func (s *Simulation) DeviceErr() error { return s.device.Err() }

// SetHints says how the results will be used from now on.
func (s *Simulation) SetHints(h solver.Hints) {
	s.hints = h
	if hinted, ok := s.solver.(solver.Hinted); ok {
		hinted.SetHints(h)
	}
}

// Warnings returns the reasons why the results may mislead.
func (s *Simulation) Warnings() []frame.Warning {
	if s.failure != nil {
		return nil
	}
	if s.air.flight != nil {
		return slices.Concat(s.solver.Warnings(), s.air.flight.Warnings(s.Time()))
	}
	return s.solver.Warnings()
}
