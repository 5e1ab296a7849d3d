package live

import (
	"context"
	"errors"

	"fieldlab/internal/backend"
	"fieldlab/internal/devices"
	"fieldlab/internal/memory"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// starter starts a simulation. Tests put devices that fail behind it.
type starter func(context.Context, scene.Scene, simulation.Engine) (*simulation.Simulation, error)

// slot holds a simulation, or none, with the engine that was asked of it.
type slot struct {
	run    *simulation.Simulation
	wanted simulation.Engine
}

func (s *slot) close() {
	old := s.run
	*s = slot{}
	if old != nil {
		old.Close()
	}
}

func (s *slot) replace(run *simulation.Simulation, wanted simulation.Engine) {
	run.SetHints(solver.Hints{Repeated: true})
	s.close()
	*s = slot{run, wanted}
}

func isAccelerated(e simulation.Engine) bool { return e.Solves() && devices.IsAccelerator(e.Device) }

// yields reports whether the CPU may stand in for an engine that has failed. It never does for a device that was named,
// if that is being compared, or lacks the float64 that the scene needs.
func yields(engine simulation.Engine, why error, compared bool) bool {
	_, lacksFloat64 := errors.AsType[*backend.Float64Error](why)
	return engine.Device == devices.Auto || !compared && !lacksFloat64
}

// serves reports whether the slot's simulation is on the right device for a scene and an engine.
func (s *slot) serves(next scene.Scene, engine simulation.Engine, compared bool) bool {
	switch {
	case s.run == nil || s.wanted != engine:
		return false
	case engine.Device == devices.Auto:
		return s.run.Suits(next)
	}
	return s.run.WhyCPU == nil || yields(engine, s.run.WhyCPU, compared)
}

// follow brings the slot to a scene and an engine. If only the engine has changed, the wave goes on.
func (s *slot) follow(
	ctx context.Context, start starter, next scene.Scene, engine simulation.Engine, compared bool,
) error {
	if engine.Device == "" {
		s.close()
		return nil
	}
	if s.serves(next, engine, compared) {
		return s.run.Apply(ctx, next)
	}
	canGoOn := s.run != nil && s.run.Apply(ctx, next) == nil
	run, err := start(ctx, next, engine)
	if err != nil && isAccelerated(engine) && yields(engine, err, compared) && ctx.Err() == nil {
		run, err = simulation.FallBack(ctx, next, engine, err)
	}
	if err != nil {
		return err
	}
	if canGoOn {
		_ = run.TakeOver(s.run) // a run that cannot be taken over starts at time 0
	}
	s.replace(run, engine)
	return nil
}

// retreat moves the simulation to the CPU, if its GPU has failed or is full. It reports whether it did.
func (s *slot) retreat(ctx context.Context, next scene.Scene, why error, compared bool) bool {
	if s.run == nil || !isAccelerated(s.run.Engine) {
		return false
	}
	if s.run.DeviceErr() == nil && !errors.Is(why, memory.ErrFull) {
		return false
	}
	if !yields(s.wanted, why, compared) {
		s.close() // the next request tries the device afresh
		return false
	}
	run, err := simulation.FallBack(ctx, next, s.wanted, why)
	if err != nil {
		return false
	}
	s.replace(run, s.wanted)
	return true
}
