package workspace

import (
	"fmt"
	"math"

	"fieldlab/internal/frame"
	"fieldlab/internal/sound"
	"fieldlab/sim/scene"
)

// blows remembers which disturbances have been heard.
type blows struct {
	heard map[string]float64 // the time of each, by its values
	step  int                // of the last frame
	last  []sound.Tone
}

// rewind forgets the blows that lie just behind a run that has jumped back, so that a new start is heard.
func (b *blows) rewind(f *frame.Frame, playing bool) {
	justNow := f.Scene.Domain.Size().X / f.Scene.Speed / 4
	jumped := f.Step < b.step && (playing || f.Step == 0)
	b.step = f.Step
	for key, time := range b.heard {
		if jumped && math.Abs(f.Time-time) < justNow {
			delete(b.heard, key)
		}
	}
}

// take returns those of some disturbances that have not been heard. One that is being dragged waits until it is let go.
func (b *blows) take(due []scene.Object, dragging bool) (fresh []scene.Object) {
	heard := make(map[string]float64, len(due))
	for _, o := range due {
		key := fmt.Sprintf("%#v", o)
		heard[key] = sound.TimeOf(o)
		if _, ok := b.heard[key]; !ok {
			fresh = append(fresh, o)
		}
	}
	if dragging && len(heard) <= len(b.heard) {
		return nil
	}
	b.heard = heard
	return fresh
}
