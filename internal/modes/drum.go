package modes

import (
	"context"
	"fmt"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/cpu"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Drum returns the part of a scene that its modes depend on.
func Drum(s scene.Scene) scene.Scene {
	s = model.Causes(s)
	s.Objects = model.WithRole(s, physics.Material)
	s.View = scene.DefaultView(s.Physics)
	s.Damping = 0
	return s
}

// Warnings returns the reasons why a membrane's modes may mislead.
func Warnings(s scene.Scene) []frame.Warning {
	s.Courant = scene.New(s.Physics).Courant // which they do not depend on
	return append(model.NewMembrane(Drum(s)).Warnings(), freeWalls(s).Warnings()...)
}

// PieceWarnings says so if several modes were found, and all are those of pieces that move as a whole.
func PieceWarnings(found []frame.Mode) []frame.Warning {
	var w frame.Warnings
	if len(found) > 1 && found[len(found)-1].Frequency == 0 {
		w.Add("all %d modes are at 0 Hz, since free walls cut the membrane into at least that many loose pieces: "+
			"ask for more modes or, if it should be in one piece, use more cells", len(found))
	}
	return w
}

// batch is the step in which modes are asked for. One search then serves a gallery and a run, and whichever of
// its modes is chosen next.
const batch = 12

// lastDrum keeps the modes that were last found for ringing, since a run that restarts needs them again.
var lastDrum atomic.Pointer[drumModes]

type drumModes struct {
	drum  scene.Scene
	modes []frame.Mode
}

// Ringing returns at least so many modes, with the very shapes that a scene's eigenmodes have. They must not be
// changed. They are always found on the CPU, so that every device starts from the same bits.
func Ringing(ctx context.Context, s scene.Scene, atLeast int) ([]frame.Mode, error) {
	drum := Drum(s)
	count := min((atLeast+batch-1)/batch*batch, scene.MaxModes)
	last := lastDrum.Load()
	if last != nil && len(last.modes) == count && drum.Equal(last.drum) {
		return last.modes, nil
	}
	found, err := Find(ctx, cpu.Open(field.Float64), drum, count)
	if err != nil {
		return nil, err
	}
	lastDrum.Store(&drumModes{drum, found})
	return found, nil
}

// Displacement returns the sum of the eigenmodes among some objects of a scene, times a sign, or nil if there are none.
func Displacement(ctx context.Context, s scene.Scene, objects []scene.Object, sign float64) ([]float64, error) {
	var sum []float64
	for _, e := range scene.All[*scene.Eigenmode](scene.Scene{Objects: objects}) {
		found, err := Ringing(ctx, s, e.Number)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.Name(e), err)
		}
		shape := found[e.Number-1].Shape.Values
		if sum == nil {
			if err := memory.ReserveHost(8 * len(shape)); err != nil {
				return nil, err
			}
			sum = make([]float64, len(shape))
		}
		floats.AddScaled(sum, sign*e.Amplitude, shape)
	}
	return sum, nil
}
