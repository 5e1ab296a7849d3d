package sim

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/devices"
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
	if err := devices.ReserveHost(8 * (modes.Vectors(count) + 4) * s.Domain.Grid().Len()); err != nil {
		return nil, err
	}
	d, _, _, err := devices.Choose(device, field.Float64)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	return modes.Find(ctx, d, s, count)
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

// modeCache keeps the modes of the last drum, since a run that restarts needs them again.
type modeCache struct {
	drum  scene.Scene
	modes []Mode
}

// sum returns the displacement of the eigenmodes among some objects, or nil if there are none.
func (c *modeCache) sum(ctx context.Context, s scene.Scene, objects []scene.Object, sign float64) (sum []float64, err error) {
	for _, e := range scene.All[*scene.Eigenmode](scene.Scene{Objects: objects}) {
		count := min((e.Number+modeBatch-1)/modeBatch*modeBatch, scene.MaxModes)
		if drum := Drum(s); !drum.Equal(c.drum) || len(c.modes) != count {
			// On the CPU whatever the side, so that every side starts from the same bits.
			if c.modes, err = Modes(ctx, drum, count, devices.CPU); err != nil {
				return nil, fmt.Errorf("%s: %w", s.Name(e), err)
			}
			c.drum = drum
		}
		if sum == nil {
			sum = make([]float64, len(c.modes[0].Shape.Values))
		}
		floats.AddScaled(sum, sign*e.Amplitude, c.modes[e.Number-1].Shape.Values)
	}
	return sum, nil
}
