// Package sim computes scenes: one at a time with a [Simulation], or live in the background with a [Runner].
package sim

import (
	"context"
	"fmt"
	"time"

	"fieldlab/internal/backend"
	"fieldlab/internal/cpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// solver is what one physics does on one kind of side.
type solver interface {
	// apply follows the scene to a new version, and keeps what it can of its state.
	apply(ctx context.Context, s scene.Scene) error
	// quantity returns a field, which is valid until the next call.
	quantity(ctx context.Context, name string) (sampled, error)
	warnings() []string
	free()
}

// Simulation is a scene on one side. It belongs to the goroutine that started it.
type Simulation struct {
	// Side is where it runs, with "auto" resolved.
	Side Side
	// WhyCPU says why it is not on a GPU, although that was wanted.
	WhyCPU error
	// Timings adds up where the time has gone.
	Timings Timings

	scene    scene.Scene
	device   backend.Device
	solver   solver
	tank     *model.Tank // nil in electrostatics
	step     int
	spectrum spectrum
	live     bool // whether it is asked the same things again and again
}

// Timings is time by phase.
type Timings struct{ Setup, Transfer, Compute time.Duration }

// Start prepares a scene. A membrane is left at time 0.
func Start(ctx context.Context, s scene.Scene, side Side) (*Simulation, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	began, sim := time.Now(), &Simulation{Side: side, device: cpu.Open(field.Float64)}
	if side.computes() {
		var err error
		if sim.device, sim.Side.Device, sim.WhyCPU, err = devices.Choose(side.Device, side.Precision); err != nil {
			return nil, err
		}
	}
	sim.Timings.Setup = time.Since(began)
	err := sim.Apply(ctx, s)
	if err == nil {
		return sim, nil
	}
	sim.Close()
	if side.Device != devices.Auto || !sim.Side.onGPU() || ctx.Err() != nil {
		return nil, err
	}
	return startOnCPU(ctx, s, side, err)
}

func startOnCPU(ctx context.Context, s scene.Scene, side Side, why error) (*Simulation, error) {
	side.Device = devices.CPU
	sim, err := Start(ctx, s, side)
	if err == nil {
		sim.WhyCPU = why
	}
	return sim, err
}

// Close releases the device.
func (s *Simulation) Close() {
	if s.solver != nil {
		s.solver.free()
	}
	s.spectrum.free()
	s.device.Close()
}

// timed adds the time of some work, and of all that it starts on the device, to a phase.
func (s *Simulation) timed(phase *time.Duration, work func() error) error {
	began := time.Now()
	err := work()
	if failure := s.device.Err(); failure != nil {
		err = failure
	}
	*phase += time.Since(began)
	return err
}

// Apply changes the scene. A wave goes on, unless what had already disturbed it has changed: then it starts again.
func (s *Simulation) Apply(ctx context.Context, next scene.Scene) error {
	if err := next.Validate(); err != nil {
		return err
	}
	if s.solver == nil || next.Physics != s.scene.Physics {
		s.replaceSolver(next.Physics)
	}
	s.scene = next
	return s.timed(&s.Timings.Setup, func() error {
		old := s.tank
		if s.tank = nil; next.Physics == scene.Membrane {
			s.tank = model.NewTank(next)
		}
		if old != nil && s.tank != nil && old.DT != s.tank.DT {
			s.step = s.tank.StepAt(float64(s.step) * old.DT)
		}
		return s.solver.apply(ctx, next)
	})
}

func (s *Simulation) replaceSolver(physics string) {
	if s.solver != nil {
		s.solver.free()
	}
	switch s.step = 0; {
	case !s.Side.computes():
		s.solver = &given{sim: s}
	case physics == scene.Membrane:
		s.solver = &membrane{sim: s}
	default:
		s.solver = &electrostatics{sim: s}
	}
}

// Reset returns a membrane to time 0.
func (s *Simulation) Reset(ctx context.Context) error {
	s.replaceSolver(s.scene.Physics)
	return s.Apply(ctx, s.scene)
}

// Scene returns the scene that was last applied.
func (s *Simulation) Scene() scene.Scene { return s.scene }

// Step returns the number of steps from time 0.
func (s *Simulation) Step() int { return s.step }

// TimeStep returns dt, which is 0 in electrostatics.
func (s *Simulation) TimeStep() float64 {
	if s.tank == nil {
		return 0
	}
	return s.tank.DT
}

// Time returns the simulated time.
func (s *Simulation) Time() float64 { return float64(s.step) * s.TimeStep() }

// Advance takes so many steps or, if that is negative, goes back, though not past time 0.
// It fails if the wave overflows.
func (s *Simulation) Advance(ctx context.Context, steps int) error {
	if s.tank == nil {
		return nil
	}
	target := max(0, s.step+steps)
	m, ok := s.solver.(*membrane)
	if !ok {
		s.step = target
		return nil
	}
	return s.timed(&s.Timings.Compute, func() error { return m.advanceTo(ctx, target) })
}

// Plan tells a membrane at which step its run will end, so that the intensity is averaged over the last periods
// before that, and whether its probes must keep every step however long the run is.
func (s *Simulation) Plan(lastStep int, keepTraces bool) {
	if m, ok := s.solver.(*membrane); ok {
		m.average.endAt(s.step, lastStep)
		m.traces.unlimited = keepTraces
	}
}

// Warnings returns the reasons why the results may mislead.
func (s *Simulation) Warnings() []string { return s.solver.warnings() }

// sample returns a quantity of the scene's physics.
func (s *Simulation) sample(ctx context.Context, name string) (q sampled, err error) {
	err = s.timed(&s.Timings.Compute, func() error {
		q, err = s.solver.quantity(ctx, name)
		return err
	})
	return q, err
}

// transformed returns a quantity or, if the scene's view says so, its power spectrum.
func (s *Simulation) transformed(q sampled, divisor float64) (_ sampled, err error) {
	if !s.scene.View.Spectrum {
		s.spectrum.free()
		return q, nil
	}
	err = s.timed(&s.Timings.Compute, func() error {
		q, err = s.spectrum.of(s.device, q, divisor)
		return err
	})
	return q, err
}

// Field copies a whole quantity from the device. Its name is one of [scene.Quantities].
func (s *Simulation) Field(ctx context.Context, name string) (*field.Field, error) {
	q, err := s.sample(ctx, name)
	if err != nil {
		return nil, err
	}
	return s.fetch(q)
}

// Shown is Field for what the scene's view selects. A spectrum is divided by divisor or, if that is 0, by (samples)².
func (s *Simulation) Shown(ctx context.Context, divisor float64) (*field.Field, error) {
	q, err := s.sample(ctx, s.scene.View.Field)
	if err == nil {
		q, err = s.transformed(q, divisor)
	}
	if err != nil {
		return nil, err
	}
	return s.fetch(q)
}

func (s *Simulation) fetch(q sampled) (f *field.Field, err error) {
	if err := memory.ReserveHost(8 * q.Len()); err != nil {
		return nil, err
	}
	err = s.timed(&s.Timings.Transfer, func() error {
		f = q.whole()
		return nil
	})
	return f, err
}

// arrayBytes returns the size of one array of a grid.
func (s *Simulation) arrayBytes(g field.Grid) int { return g.Len() * s.Side.Precision.Bytes() }

var quantityUnits = map[string]string{
	scene.Potential: "V", scene.Density: "C/m³", scene.FieldX: "V/m", scene.FieldY: "V/m", scene.Strength: "V/m",
	scene.Displacement: "m", scene.Velocity: "m/s", scene.Intensity: "m²",
}

// describe returns a quantity that fills an array.
func (s *Simulation) describe(name string, g field.Grid, a backend.Array) sampled {
	return newSampled(field.Field{Grid: g, Name: name, Unit: quantityUnits[name], AxisUnit: "m", Precision: s.Side.Precision}, a)
}

func (s *Simulation) unknownQuantity(name string) error {
	return fmt.Errorf("%s has no field %q", s.scene.Physics, name)
}
