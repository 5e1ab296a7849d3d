package model

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

// fewestStepsPerPeriod is the least from which a steady wave can be read.
const fewestStepsPerPeriod = 3

// SoundingSources returns the sources whose amplitude is not 0.
func SoundingSources(s scene.Scene) []*scene.Source {
	return slices.DeleteFunc(scene.All[*scene.Source](s), func(o *scene.Source) bool { return o.Amplitude == 0 })
}

// SteadyFrequency returns the one frequency at which a scene is driven for ever, or says why it has no steady state.
func SteadyFrequency(s scene.Scene) (float64, error) {
	sources := SoundingSources(s)
	if len(sources) == 0 {
		return 0, errors.New("no source drives the membrane: add one")
	}
	first := sources[0]
	for _, source := range sources {
		switch {
		case moves(source):
			return 0, fmt.Errorf("%s moves: set its velocity to 0", s.Name(source))
		case source.Waveform != scene.Sine:
			return 0, fmt.Errorf("%s is a %s, which ends: make its waveform a sine", s.Name(source), source.Waveform)
		case math.Abs(source.Frequency-first.Frequency) > 1e-12*first.Frequency:
			return 0, fmt.Errorf("%s is at %s and %s at %s: give all sources one frequency",
				s.Name(first), hertz(first.Frequency), s.Name(source), hertz(source.Frequency))
		}
	}
	if first.Frequency*TimeStep(s) > 1.0/fewestStepsPerPeriod {
		return 0, fmt.Errorf("a period at %s lasts fewer than %d time steps: lower the frequency or use more cells",
			hertz(first.Frequency), fewestStepsPerPeriod)
	}
	return first.Frequency, nil
}

func hertz(frequency float64) string { return units.Format(frequency, "Hz", 13) }

// CrossingSteps returns how many steps a wave takes along the longer side of the domain.
func (m *Membrane) CrossingSteps() int {
	size := m.Grid.Bounds().Size()
	const most = 1 << 40
	return min(NearestStep(max(size.X, size.Y)/m.Scene.Speed, m.DT), most)
}

// IsOpen reports whether no wall touches a sample of the padded grid.
func (m *Materials) IsOpen(sample int) bool {
	material := m.At(sample)
	return material.Gain != 0 && material.Centre == 4 && !material.IsCut()
}
