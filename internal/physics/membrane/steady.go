package membrane

import (
	"errors"
	"fmt"
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// steady keeps what the amplitude and the phase are read from, while the scene's view shows one of them.
type steady struct {
	rhythm  // which is zero if the scene has no steady state
	copies  [looks]backend.Array
	taken   [looks]int    // the step of each copy, or 0
	sine    backend.Array // A·sin θ
	cosine  backend.Array // A·cos θ
	partsOf int           // the last look that those two are from, or 0
	vigil   vigil
}

// steadyArrays is how many arrays that takes, with one for the amplitude.
const steadyArrays = looks + 3

func showsSteady(s scene.Scene) bool { return physics.Membrane.IsSteady(s.View.Field) }

// checkSteady reports why a scene has no steady state, if it has none.
func checkSteady(s scene.Scene) error {
	if _, err := model.SteadyFrequency(s); err != nil {
		return fmt.Errorf("amplitude and phase need a steady wave, but %w", err)
	}
	return nil
}

func (s *steady) isShown() bool { return s.sine != nil }

// dropArrays frees the device's memory.
func (s *steady) dropArrays() {
	if !s.isShown() {
		return
	}
	for _, a := range append(s.copies[:], s.sine, s.cosine) {
		a.Free()
	}
	*s = steady{}
}

// forget drops all that has been seen of the wave.
func (s *steady) forget(step int) {
	s.taken = [looks]int{}
	s.partsOf = 0
	s.vigil.restart(step)
}

// beginSteady follows the scene's frequency and view.
func (m *membrane) beginSteady(newWave bool) error {
	s := &m.steady
	if !showsSteady(m.model.Scene) {
		s.dropArrays()
	} else if !s.isShown() {
		if err := m.allocateSteady(); err != nil {
			return err
		}
	}
	var next rhythm
	if frequency, err := model.SteadyFrequency(m.model.Scene); err == nil {
		next = newRhythm(frequency, m.model.DT)
	}
	if newWave || next != s.rhythm {
		s.rhythm = next
		s.forget(m.Step())
	}
	s.vigil.follow(m.model, m.Step(), s.isShown())
	return nil
}

func (m *membrane) allocateSteady() error {
	if err := m.reserveArrays(steadyArrays); err != nil {
		return err
	}
	for k := range m.steady.copies {
		m.steady.copies[k] = m.newArray()
	}
	m.steady.sine = m.newArray()
	m.steady.cosine = m.newArray()
	return nil
}

// steadyMemory is what a checkpoint holds of the steady state: nothing, unless the view showed it.
type steadyMemory struct {
	copies [looks][]float64
	taken  [looks]int
	vigil  vigil
}

func (m *membrane) rememberSteady() steadyMemory {
	s := &m.steady
	if !s.isShown() {
		return steadyMemory{}
	}
	kept := steadyMemory{taken: s.taken, vigil: s.vigil}
	for k, a := range s.copies {
		kept.copies[k] = a.Read(m.model.Layout.Bounds(), 1)
	}
	return kept
}

func (m *membrane) resumeSteady(kept steadyMemory) {
	s := &m.steady
	s.forget(m.Step())
	if !s.isShown() || kept.copies[0] == nil {
		return
	}
	s.taken = kept.taken
	s.vigil = kept.vigil
	for k, a := range s.copies {
		a.Write(kept.copies[k])
	}
}

// nextLook returns the next step, on the way to a target, at which the wave must be looked at.
func (m *membrane) nextLook(target int) int {
	s := &m.steady
	next := target
	if s.isShown() {
		next = min(next, s.nextLook(m.Step(), target))
	}
	if s.vigil.on {
		next = min(next, s.nextLook(m.Step(), m.nextCheck(m.Step())))
	}
	return next
}

// look keeps what is needed of the present step, on the way to a target.
func (m *membrane) look(target int) {
	s := &m.steady
	step := m.Step()
	if s.isShown() && s.nextLook(step-1, target) == step {
		s.copies[s.place(step)].Subtract(m.wave.Now(), nil, 1)
		s.taken[s.place(step)] = step
	}
	if s.vigil.on && s.nextLook(step-1, m.nextCheck(step-1)) == step {
		m.watchSteady()
	}
}

// lastLooks returns the copies of the last three looks up to a step, in order, or false if one was not taken.
func (s *steady) lastLooks(step int) (u [looks]backend.Array, ok bool) {
	for k := range u {
		at := s.lastLook(step) - (looks-1-k)*s.gap
		if at <= 0 || s.taken[s.place(at)] != at {
			return u, false
		}
		u[k] = s.copies[s.place(at)]
	}
	return u, true
}

// findParts sets the sine and the cosine, with the help of a spare array, and returns their factors.
func (m *membrane) findParts(spare backend.Array) factors {
	s := &m.steady
	u, ok := s.lastLooks(m.Step())
	if !ok {
		f := s.ofMoment(m.Step())
		spare.Subtract(m.wave.Before(), nil, -1)
		s.sine.Subtract(m.wave.Now(), spare, f.sine)
		s.cosine.Subtract(m.wave.Now(), m.wave.Before(), f.cosine)
		s.partsOf = 0
		return f
	}
	last := s.lastLook(m.Step())
	f := s.ofLooks(last)
	if s.partsOf != last {
		spare.Subtract(u[2], u[1], 1)
		s.sine.Subtract(u[1], u[0], 1)
		s.sine.Subtract(s.sine, spare, f.sine)
		s.cosine.Subtract(u[2], u[0], f.cosine)
		s.partsOf = last
	}
	return f
}

// steadyState returns the amplitude, which is 0 within walls, and the complex amplitudes that it is the size of.
func (m *membrane) steadyState() (sampled.Field, *phasors, error) {
	if !m.steady.isShown() {
		const reason = "the amplitude and the phase are followed only while the scene's view shows one of them"
		return sampled.Field{}, nil, errors.New(reason)
	}
	array, err := m.workspace()
	if err != nil {
		return sampled.Field{}, nil, err
	}
	z := &phasors{sine: m.steady.sine, cosine: m.steady.cosine, factors: m.findParts(array)}
	array.Hypot(z.sine, z.cosine)
	array.Fill(m.hidden)
	amplitude := m.describe(scene.Amplitude, array)
	z.noise = m.steadyNoise() * amplitude.Range().Peak()
	return amplitude, z, nil
}

// steadyNoise returns the share of the largest amplitude that rounding may have left anywhere.
func (m *membrane) steadyNoise() float64 {
	const least = 1e-10
	return max(least, 8*m.device.Precision.Epsilon()*math.Sqrt(float64(m.Step()+1)))
}

func (m *membrane) steadyQuantity(name string) (sampled.Field, error) {
	amplitude, z, err := m.steadyState()
	if err != nil {
		return sampled.Field{}, err
	}
	quantity := amplitude
	part := func(p frame.Phasor) float64 { return p.Amplitude }
	if name == scene.Phase {
		quantity = m.describe(name, phaseArray{amplitude.Array, z, m.device.Precision, m.hints.Repeated})
		part = func(p frame.Phasor) float64 { return p.Phase }
	}
	quantity.Refine = func(points []field.Point, values []float64) {
		for k, p := range z.at(m.smoothReaders(points)) {
			values[k] = part(p)
		}
	}
	return quantity, nil
}

// probePhasors returns the steady wave at each probe, or nil if the scene has none. Unless the view shows it, it is
// read from the last two steps alone.
func (m *membrane) probePhasors() ([]frame.Phasor, error) {
	if len(m.probes.points) == 0 || m.steady.rhythm == (rhythm{}) {
		return nil, nil
	}
	readers := m.smoothReaders(m.probes.points)
	if m.steady.isShown() {
		_, z, err := m.steadyState()
		if err != nil {
			return nil, err
		}
		return z.at(readers), nil
	}
	f := m.steady.ofMoment(m.Step())
	before := readers.read(m.wave.Before())
	found := make([]frame.Phasor, len(before))
	for k, now := range readers.read(m.wave.Now()) {
		found[k] = frame.PhasorOf(f.phasor((now+before[k])*f.sine, (now-before[k])*f.cosine), 0)
	}
	return found, nil
}
