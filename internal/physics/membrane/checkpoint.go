package membrane

import (
	"image"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
)

// checkpoint is a run at one step. It holds every bit of the wave, and the sums of the intensity to rounding.
type checkpoint struct {
	step     int
	arrays   [3][]float64 // as in stateArrays
	schedule schedule
	probes   probes
	steady   steadyMemory
	average  averageMemory
	swell    swell
}

func (c *checkpoint) Bytes() int {
	values := len(c.average.carried) + len(c.average.mean)
	for _, list := range slices.Concat(c.arrays[:], c.steady.copies[:], c.probes.traces.Values) {
		values += len(list)
	}
	return 8 * values
}

// stateArrays returns the present, the past, and the absorbers' memory.
func (m *membrane) stateArrays() [3]backend.Array {
	return [3]backend.Array{m.wave.Now(), m.wave.Before(), m.wave.Memory()}
}

// checkpointBytes returns about the size of a checkpoint.
func (m *membrane) checkpointBytes() int {
	arrays := 2
	if m.steady.isShown() {
		arrays += looks
	}
	if m.average.on {
		arrays += 2
	}
	return arrays * 8 * m.model.Padded.Len()
}

func (m *membrane) Checkpoint() (solver.Checkpoint, error) {
	if m.overflow != nil {
		return nil, m.overflow
	}
	if err := memory.ReserveHost(m.checkpointBytes()); err != nil {
		return nil, err
	}
	average, err := m.rememberAverage()
	if err != nil {
		return nil, err
	}
	layout := m.model.Layout
	regions := [3]image.Rectangle{layout.Bounds(), layout.Bounds(), image.Rect(0, 0, layout.MemorySize(), 1)}
	c := &checkpoint{step: m.Step(), schedule: m.schedule, probes: m.probes.clone(), average: average, swell: m.swell}
	c.steady = m.rememberSteady()
	for k, a := range m.stateArrays() {
		c.arrays[k] = a.Read(regions[k], 1)
	}
	return c, nil
}

func (m *membrane) Resume(state solver.Checkpoint) {
	c := state.(*checkpoint)
	for k, a := range m.stateArrays() {
		a.Write(c.arrays[k])
	}
	m.overflow = nil
	m.SetStep(c.step)
	m.swell = c.swell
	m.schedule = c.schedule
	m.probes = c.probes.clone()
	m.resumeAverage(c.average)
	m.resumeSteady(c.steady)
}

// regrid carries the wave over to another grid or time step, by its displacement and velocity.
func (m *membrane) regrid(next *model.Membrane) error {
	rate, err := m.velocity()
	if err != nil {
		return err
	}
	if err := memory.ReserveHost(2 * 8 * m.model.Padded.Len()); err != nil {
		return err
	}
	displacement := m.readPadded(m.wave.Now())
	velocity := m.readPadded(rate)
	if err := m.setUpFlat(next); err != nil {
		return err
	}
	if err := memory.Grid.Reserve(m.device, 2*m.device.ArrayBytes(next.Padded), 2*8*next.Padded.Len()); err != nil {
		m.Free()
		return err
	}
	u := m.resampled(displacement)
	defer u.Free()
	v := m.resampled(velocity)
	defer v.Free()
	v.Subtract(v, nil, next.DT)
	m.wave.Disturb(u, v, next.Layout.Bounds())
	return nil
}

func (m *membrane) readPadded(a backend.Array) *field.Field {
	return sampled.New(field.Field{Grid: m.model.Padded}, a).Whole()
}

func (m *membrane) resampled(from *field.Field) backend.Array {
	to := field.New(m.model.Padded)
	model.AddResampled(to, from)
	a := m.newArray()
	a.Write(to.Values)
	return a
}
