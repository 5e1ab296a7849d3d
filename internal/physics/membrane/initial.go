package membrane

import (
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/initial"
	"fieldlab/internal/model"
	"fieldlab/sim/scene"
)

// start is what the scene's formulas and files have started the wave with.
type start struct {
	initial.State
	displacement, velocity float64 // typical ones
}

func isInitial(o scene.Object) bool {
	_, ok := o.(*scene.Initial)
	return ok
}

// loadStart samples the initial state, once the materials are in place.
func (m *membrane) loadStart() error {
	state, err := initial.Load(m.model, m.start.State)
	m.start = start{State: state}
	m.start.displacement, m.start.velocity = state.Typical(&m.materials)
	return err
}

// disturbInitially adds the initial state to the wave (+1), or takes it away (−1), if that is among some disturbances.
// It returns the others.
func (m *membrane) disturbInitially(objects []scene.Object, sign float64) ([]scene.Object, error) {
	if !slices.ContainsFunc(objects, isInitial) {
		return objects, nil
	}
	for _, key := range initial.Keys {
		if err := m.addInitial(key, sign); err != nil {
			m.Free() // so that the next scene starts again
			return nil, err
		}
	}
	return slices.DeleteFunc(slices.Clone(objects), isInitial), nil
}

// addInitial eases a formula into fixed walls, like a pluck. A file is taken as it is, except that it does not hold the
// samples which move within free walls.
func (m *membrane) addInitial(key initial.Key, factor float64) error {
	if key.IsVelocity {
		factor *= m.model.DT
	}
	values, err := m.start.Sum(key, factor, &m.materials)
	if values == nil {
		return err
	}
	a, err := m.workspace()
	if err != nil {
		return err
	}
	defer m.dropScratch()
	a.Write(values)
	all := m.model.Layout.Bounds()
	if key.IsFile {
		m.materials.InFreeWalls().Apply(a)
	} else {
		m.materials.AtFixedWalls(all).Apply(a)
	}
	if key.IsVelocity {
		m.wave.Disturb(nil, a, all)
	} else {
		m.wave.Disturb(a, nil, all)
	}
	return nil
}

// annotate widens a frame's steady colour range.
func (s *start) annotate(f *frame.Frame) {
	switch f.Scene.View.Field {
	case scene.Displacement:
		f.Typical = max(f.Typical, s.displacement)
	case scene.Velocity:
		f.Typical = max(f.Typical, s.velocity)
	}
}

// typicalAmplitude is [model.Membrane.TypicalAmplitude] with the initial formulas. It reads no file.
func typicalAmplitude(m *model.Membrane) (displacement, velocity float64) {
	displacement, velocity = m.TypicalAmplitude()
	formulas := *m
	formulas.Scene.Objects = nil
	for _, o := range scene.All[*scene.Initial](m.Scene) {
		formulas.Scene.Objects = append(formulas.Scene.Objects,
			&scene.Initial{Displacement: o.Displacement, Velocity: o.Velocity})
	}
	state, err := initial.Load(&formulas, initial.State{})
	if err != nil { // which the solver reports
		return displacement, velocity
	}
	u, v := state.Typical(&model.Materials{})
	return max(displacement, u), max(velocity, v)
}
