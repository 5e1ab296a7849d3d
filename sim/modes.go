package sim

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/devices"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/modes"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Mode is a standing wave: its Frequency in Hz, and its Shape with a peak of +1.
type Mode = modes.Mode

// Modes returns the lowest natural modes of a closed membrane, degenerate ones as often as they occur.
// They are those of the spatial operator, without damping, and are always found in float64.
func Modes(ctx context.Context, s scene.Scene, count int, device string) ([]Mode, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	if count < 1 || count > scene.MaxModes {
		return nil, fmt.Errorf("the number of modes is %d, and must be from 1 to %d", count, scene.MaxModes)
	}
	if err := memory.ReserveHost(8 * (modes.Vectors(count) + 4) * s.Domain.Grid().Len()); err != nil {
		return nil, err
	}
	d, _, _, err := devices.Choose(device, field.Float64)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	return modes.Find(ctx, d, s, count)
}

// ModeWarnings returns the reasons why a membrane's modes may mislead.
func ModeWarnings(s scene.Scene) []string {
	s.Courant = scene.New(s.Physics).Courant // which they do not depend on
	return model.NewTank(Drum(s)).Warnings()
}

// Drum returns the part of a scene that its modes depend on.
func Drum(s scene.Scene) scene.Scene {
	s = sourcesOf(s)
	s.Objects = slices.DeleteFunc(s.Objects, func(o scene.Object) bool { _, shaped := o.(scene.Shaped); return !shaped })
	s.View, s.Damping = scene.DefaultView(s.Physics), 0
	return s
}

// modeBatch is the step in which modes are asked for. Degenerate modes mix differently when more are found
// together, so this is what makes mode 2 of a drum the same shape in a gallery and in a run.
const modeBatch = 12

// lastDrum keeps the modes that were last found for ringing, since a run that restarts needs them again.
var lastDrum atomic.Pointer[drumModes]

type drumModes struct {
	drum  scene.Scene
	modes []Mode
}

// RingingModes returns at least so many modes, with the very shapes that a scene's eigenmodes have. They must not be changed.
func RingingModes(ctx context.Context, s scene.Scene, atLeast int) ([]Mode, error) {
	drum, count := Drum(s), min((atLeast+modeBatch-1)/modeBatch*modeBatch, scene.MaxModes)
	if last := lastDrum.Load(); last != nil && len(last.modes) == count && drum.Equal(last.drum) {
		return last.modes, nil
	}
	found, err := Modes(ctx, drum, count, devices.CPU) // whatever the side, so that every side starts from the same bits
	if err == nil {
		lastDrum.Store(&drumModes{drum, found})
	}
	return found, err
}

// ringing returns the displacement of the eigenmodes among some objects, or nil if there are none.
func ringing(ctx context.Context, s scene.Scene, objects []scene.Object, sign float64) (sum []float64, err error) {
	for _, e := range scene.All[*scene.Eigenmode](scene.Scene{Objects: objects}) {
		found, err := RingingModes(ctx, s, e.Number)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.Name(e), err)
		}
		if sum == nil {
			sum = make([]float64, len(found[0].Shape.Values))
		}
		floats.AddScaled(sum, sign*e.Amplitude, found[e.Number-1].Shape.Values)
	}
	return sum, nil
}
