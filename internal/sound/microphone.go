package sound

import (
	"context"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/devices"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// mostFrequencies limits a chord, each of whose frequencies takes a run and a field.
const mostFrequencies = 8

func steadySources(s scene.Scene) []*scene.Source {
	return slices.DeleteFunc(model.SoundingSources(s), func(o *scene.Source) bool {
		return o.Waveform != scene.Sine || o.Velocity != field.Point{}
	})
}

// SteadyFrequencies returns those of the sources that stand still and never stop, ascending and each once.
func SteadyFrequencies(s scene.Scene) []float64 {
	var frequencies []float64
	for _, source := range steadySources(s) {
		frequencies = append(frequencies, source.Frequency)
	}
	slices.Sort(frequencies)
	return slices.Compact(frequencies)
}

// Driven returns the part of a scene that its steady waves depend on.
func Driven(s scene.Scene) scene.Scene {
	s = s.Expanded()
	return withSources(s, steadySources(s))
}

// withSources returns a scene with only its materials and some sources, which shows their amplitude.
func withSources(s scene.Scene, sources []*scene.Source) scene.Scene {
	s = model.Causes(s)
	s.Objects = model.WithRole(s, physics.Material)
	for _, source := range sources {
		s.Objects = append(s.Objects, source)
	}
	s.View = scene.DefaultView(s.Physics)
	s.View.Field = scene.Amplitude
	return s
}

// Picked returns the tones that a microphone makes of waves whose amplitudes are in metres. Their loudness is judged
// by the sources alone, so it follows fringes and resonances. It levels off near a source.
func Picked(s scene.Scene, waves []Tone) []Tone {
	typical, _ := model.NewMembrane(Driven(s)).TypicalAmplitude()
	return withTotal(waves, math.Tanh(totalOf(waves)/typical))
}

// Chord is the steady amplitude of each frequency in a scene, which a running wave holds only as their sum.
type Chord struct {
	frequencies []float64
	amplitudes  []*field.Field
}

// FindChord runs the steady sources of each frequency alone, until their wave has settled.
func FindChord(ctx context.Context, s scene.Scene) (*Chord, error) {
	s = s.Expanded()
	c := &Chord{frequencies: SteadyFrequencies(s)}
	if len(c.frequencies) > mostFrequencies {
		const format = "the sources have %d frequencies, and at most %d can be heard"
		return nil, fmt.Errorf(format, len(c.frequencies), mostFrequencies)
	}
	for _, frequency := range c.frequencies {
		sources := slices.DeleteFunc(steadySources(s), func(o *scene.Source) bool { return o.Frequency != frequency })
		amplitude, err := settled(ctx, withSources(s, sources))
		if err != nil {
			return nil, err
		}
		c.amplitudes = append(c.amplitudes, amplitude)
	}
	return c, nil
}

func settled(ctx context.Context, s scene.Scene) (*field.Field, error) {
	run, err := simulation.Start(ctx, s, simulation.Engine{Device: devices.Auto, Precision: field.Float32})
	if err != nil {
		return nil, err
	}
	defer run.Close()
	if err := run.Settle(ctx, nil); err != nil {
		return nil, err
	}
	return run.Field(ctx, scene.Amplitude)
}

// At returns the waves at a place, with their amplitudes in metres. Those are NaN outside the domain.
func (c *Chord) At(place field.Point) []Tone {
	var waves []Tone
	for k, frequency := range c.frequencies {
		waves = append(waves, Tone{Frequency: frequency, Amplitude: c.amplitudes[k].Value(place)})
	}
	return waves
}
