package sim

import (
	"context"

	"fieldlab/internal/frame"
	"fieldlab/internal/modes"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// Mode is a standing wave: its Frequency in Hz, and its Shape with a peak of +1.
type Mode = modes.Mode

func modeOf(m frame.Mode) Mode { return Mode(m) }

// Modes returns the lowest natural modes of a closed membrane, degenerate ones as often as they occur.
// They are those of the spatial operator, without damping, and are always found in float64.
func Modes(ctx context.Context, s scene.Scene, count int, device string) ([]Mode, error) {
	found, err := simulation.Modes(ctx, s, count, device)
	return converted(found, modeOf), err
}

// ModeWarnings returns the reasons why a membrane's modes may mislead.
func ModeWarnings(s scene.Scene) []string { return frame.Texts(simulation.ModeWarnings(s)) }

// Drum returns the part of a scene that its modes depend on.
func Drum(s scene.Scene) scene.Scene { return simulation.Drum(s) }

// RingingModes returns at least so many modes, with the very shapes that a scene's eigenmodes have.
// They must not be changed.
func RingingModes(ctx context.Context, s scene.Scene, atLeast int) ([]Mode, error) {
	found, err := simulation.RingingModes(ctx, s, atLeast)
	return converted(found, modeOf), err
}
