// Package solver says what the solver of a physics must do, and what it may do besides.
// A solver keeps its own state, and knows nothing of who calls it.
package solver

import (
	"context"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/particles"
	"fieldlab/internal/sampled"
	"fieldlab/sim/scene"
)

// Methods is what the package of a physics offers. Each must be set.
type Methods struct {
	// New returns a solver that has no scene yet.
	New func(Device) Solver
	// NewExact returns one that evaluates closed forms, on the CPU.
	NewExact func(Device) Solver
	// CheckExact reports why a scene has no closed form, if it has none.
	CheckExact func(scene.Scene) error
	// TimeStep returns dt, or 0 if nothing in the scene changes with time.
	TimeStep func(scene.Scene) float64
	// Tolerance returns the relative residual at which an iteration stops, or 0 if the scene needs none.
	Tolerance func(scene.Scene) float64
	// Work returns the kind of computation that a scene mostly takes.
	Work func(scene.Scene) backend.Work
	// Rounding bounds what rounding does, in so many steps, to a quantity that has some peak.
	Rounding func(s scene.Scene, quantity string, steps int, peak float64) Rounding
}

// Solver computes the scenes of one physics. After Apply has failed, only Apply and Free may be called.
type Solver interface {
	// Apply follows the scene to a new version, which is valid, and keeps what it can of its state.
	Apply(ctx context.Context, s scene.Scene) error
	// Quantity returns one of the physics's fields, which is valid until the next call of any method.
	Quantity(ctx context.Context, name string) (sampled.Field, error)
	// Measure returns the scene's readings.
	Measure(ctx context.Context) (frame.Report, error)
	// Annotate adds what is particular to the physics to a frame that already has its field and its cuts.
	Annotate(ctx context.Context, f *frame.Frame) error
	// Warnings returns the reasons why the results may mislead.
	Warnings() []frame.Warning
	// Free releases the device's memory.
	Free()
}

// Stepper is a solver in which time passes.
type Stepper interface {
	// Step returns the number of steps from time 0.
	Step() int
	// TimeStep returns dt, or 0 if nothing in the scene changes with time.
	TimeStep() float64
	// AdvanceTo goes forwards or backwards to a step.
	AdvanceTo(ctx context.Context, step int) error
}

// Recorder is a stepper that records or averages over time.
type Recorder interface {
	// Plan says at which step the run will end, and whether the probes must keep every step until then.
	Plan(lastStep int, keepTraces bool)
	// Traces returns what the probes have recorded since they were last moved.
	Traces() frame.Traces
}

// Settler is a stepper whose scenes may have a steady state.
type Settler interface {
	// Settle steps until that is reached, or until it has been given long enough, which a warning then says.
	Settle(ctx context.Context, progress func(share float64)) error
}

// Responder is a solver that can find the steady state at its probes for many frequencies.
type Responder interface {
	// Respond takes ascending frequencies. It must be at time 0, with a scene that is driven at the highest of them and
	// by nothing else. Afterwards it may only be freed.
	Respond(ctx context.Context, frequencies []float64, progress func(share float64)) (*frame.Response, error)
}

// Checkpoint is a solver's state at one step, on the host. Only a solver of the same physics can read it.
type Checkpoint interface {
	// Bytes returns about how much memory it holds.
	Bytes() int
}

// Resumer is a stepper whose run can go on in another solver, on any device.
type Resumer interface {
	Checkpoint() (Checkpoint, error)
	// Resume takes up a checkpoint of the scene that was last applied.
	Resume(c Checkpoint)
}

// Hints says how the results will be used.
type Hints struct {
	Draft    bool // a quick, rough answer is better than a late one
	Repeated bool // the same things will be asked for again and again
}

// Hinted is a solver that can make use of hints.
type Hinted interface{ SetHints(h Hints) }

// Surveyor is a solver through whose field particles can fly.
type Surveyor interface {
	// Landscape is valid for as long as the causes of the field stay as they are, and a draft is not finished.
	Landscape(ctx context.Context) (particles.Landscape, error)
}

// CapacitanceMeter is a solver of scenes that may have conductors.
type CapacitanceMeter interface {
	// Capacitance returns nil if there is no conductor.
	Capacitance(ctx context.Context) (*frame.Capacitance, error)
}
