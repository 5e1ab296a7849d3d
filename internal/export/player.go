package export

import (
	"context"

	"fieldlab/internal/simulation"
	"fieldlab/internal/timeline"
	"fieldlab/sim/scene"
)

// player takes new runs through a scene, with whatever was moved while the user watched it.
type player struct {
	replay   *timeline.Timeline // nil if nothing was
	timeStep float64            // in which the moments are counted
}

func newPlayer(h timeline.History, timeStep float64) player {
	if !h.HasEdits() {
		return player{}
	}
	return player{timeline.Replay(h), timeStep}
}

// goTo brings a, and b if that is not nil, to a step of a scene that they have been given.
func (p player) goTo(ctx context.Context, s scene.Scene, step int, a, b *simulation.Simulation) error {
	if p.replay != nil {
		if err := p.replay.Seek(ctx, timeline.Solvers(a, b), s, float64(step)*p.timeStep); err != nil {
			return err
		}
		return timeline.Accompany(ctx, a, b)
	}
	steps := step - a.Step()
	if err := a.Advance(ctx, steps); err != nil || b == nil {
		return err
	}
	return b.Advance(ctx, steps)
}
