package live

import (
	"context"
	"errors"
	"strings"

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

func isGPU(e simulation.Engine) bool { return e.Solves() && strings.HasPrefix(e.Device, devices.GPU) }

// follow brings the slot to a scene and an engine. If only the engine has changed, the wave goes on.
func (s *slot) follow(ctx context.Context, start starter, next scene.Scene, engine simulation.Engine) error {
	if engine.Device == "" {
		s.close()
		return nil
	}
	if s.run != nil && s.wanted == engine {
		return s.run.Apply(ctx, next)
	}
	canGoOn := s.run != nil && s.run.Apply(ctx, next) == nil
	run, err := start(ctx, next, engine)
	if err != nil && isGPU(engine) && ctx.Err() == nil {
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
func (s *slot) retreat(ctx context.Context, next scene.Scene, why error) bool {
	if s.run == nil || !isGPU(s.run.Engine) {
		return false
	}
	if s.run.DeviceErr() == nil && !errors.Is(why, memory.ErrFull) {
		return false
	}
	run, err := simulation.FallBack(ctx, next, s.wanted, why)
	if err != nil {
		return false
	}
	s.replace(run, s.wanted)
	return true
}
