package simulation

import (
	"context"

	"fieldlab/internal/backend"
	"fieldlab/internal/devices"
	"fieldlab/internal/frame"
	"fieldlab/internal/modes"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Modes returns the lowest natural modes of a closed membrane, degenerate ones as often as they occur.
// They are those of the spatial operator, without damping, and are always found in float64.
func Modes(ctx context.Context, s scene.Scene, count int, device string) ([]frame.Mode, error) {
	d, _, _, err := devices.ChooseFast(backend.Projecting, device, field.Float64)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	s = s.Expanded()
	found, err := modes.Find(ctx, d, s, count)
	return modes.Shown(s, found), err
}

// ModeWarnings returns the reasons why a membrane's modes may mislead.
func ModeWarnings(s scene.Scene) []frame.Warning { return modes.Warnings(s.Expanded()) }

// PieceWarnings says so if some modes are only those of loose pieces.
func PieceWarnings(found []frame.Mode) []frame.Warning { return modes.PieceWarnings(found) }

// Drum returns the part of a scene that its modes depend on.
func Drum(s scene.Scene) scene.Scene { return modes.Drum(s.Expanded()) }

// RingingModes returns at least so many modes, with the very shapes that a scene's eigenmodes have.
// They must not be changed.
func RingingModes(ctx context.Context, s scene.Scene, atLeast int) ([]frame.Mode, error) {
	s = s.Expanded()
	found, err := modes.Ringing(ctx, s, atLeast)
	return modes.Shown(s, found), err
}
