package membrane

import (
	"context"
	"fmt"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

// Respond implements [solver.Responder].
func (m *membrane) Respond(
	ctx context.Context, frequencies []float64, progress func(share float64),
) (*frame.Response, error) {
	s := m.model.Scene
	if _, err := model.SteadyFrequency(s); err != nil {
		return nil, fmt.Errorf("a response needs a steady wave, but %w", err)
	}
	r := &frame.Response{Frequencies: frequencies, Probes: make([][]frame.Phasor, len(m.probes.points))}
	warnings := frame.Warnings(m.Warnings())
	sources := model.SoundingSources(s)
	steering := slices.IndexFunc(sources, model.SteersBeam)
	respond := m.respondToPulse
	if steering >= 0 {
		respond = m.respondToEach
		warnings.Add("%s has a phase gradient, which one run with a pulse cannot follow, so each frequency had a run "+
			"of its own", s.Name(sources[steering]))
	}
	unsettled, err := respond(ctx, r, progress)
	if err != nil {
		return nil, err
	}
	if len(unsettled) > 0 {
		warnings.Add("the response has not settled at %s, and may be far off there: %s",
			describeFrequencies(unsettled, len(frequencies)), ringingRemedy(s))
	}
	r.Warnings = warnings
	return r, nil
}

// respondToEach fills in a response from a run at each frequency, and returns those at which that has not settled.
func (m *membrane) respondToEach(
	ctx context.Context, r *frame.Response, progress func(float64),
) (unsettled []float64, err error) {
	for k, frequency := range r.Frequencies {
		s := model.Driven(m.model.Scene, frequency)
		s.View.Field = scene.Amplitude
		if err := m.restart(ctx, model.NewMembrane(s)); err != nil {
			return nil, err
		}
		within := func(share float64) { progress((float64(k) + share) / float64(len(r.Frequencies))) }
		if err := m.Settle(ctx, within); err != nil {
			return nil, err
		}
		phasors, err := m.probePhasors()
		if err != nil {
			return nil, err
		}
		for probe, p := range phasors {
			r.Probes[probe] = append(r.Probes[probe], p)
		}
		if !m.steady.vigil.hasSettled() {
			unsettled = append(unsettled, frequency)
		}
		r.Steps += m.Step()
	}
	return unsettled, nil
}

func describeFrequencies(some []float64, all int) string {
	first := units.Format(some[0], "Hz", 4)
	if len(some) == 1 {
		return first
	}
	last := units.Format(some[len(some)-1], "Hz", 4)
	return fmt.Sprintf("%d of %d frequencies, from %s to %s", len(some), all, first, last)
}

func ringingRemedy(s scene.Scene) string {
	if !losesEnergy(s) {
		return noLossRemedy
	}
	return "the membrane rings for too long, so add damping"
}
