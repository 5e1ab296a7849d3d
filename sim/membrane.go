package sim

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"reflect"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	// batchSamples limits the work between two looks at the context, in samples times steps.
	batchSamples = 1 << 30
	// stepQuantum is a multiple of the steps that any kernel takes in one launch.
	stepQuantum = 24
	// overflowInterval is the most steps between two looks for an overflow.
	overflowInterval = 4096
)

// membrane steps the wave equation. The simulation holds its step.
type membrane struct {
	sim       *Simulation
	tank      *model.Tank // that the engine is set up for
	engine    backend.Membrane
	materials model.Materials
	sources   *model.Sources
	scratch   backend.Array // for a quantity that the engine does not hold

	past, future []scene.Object // the disturbances that have and have not happened
	traces       traces
	overflow     error // which only a new start cures
	average      average
}

func (m *membrane) free() {
	if m.engine != nil {
		m.engine.Free()
	}
	m.dropScratch()
	m.average.free()
	m.tank, m.engine, m.materials = nil, nil, model.Materials{}
}

func (m *membrane) dropScratch() {
	if m.scratch != nil {
		m.scratch.Free()
	}
	m.scratch = nil
}

func (m *membrane) newArray() backend.Array {
	return m.sim.device.NewArray(m.tank.Padded.X.N, m.tank.Padded.Y.N)
}

func (m *membrane) warnings() []string { return m.sim.tank.Warnings() }

func (m *membrane) apply(ctx context.Context, s scene.Scene) error {
	t := m.sim.tank
	restart, undo := m.sortDisturbances(t)
	restart = restart || m.overflow != nil && !s.Equal(m.tank.Scene)
	regrid := m.engine == nil || t.Padded != m.tank.Padded || t.DT != m.tank.DT || !reflect.DeepEqual(t.Layout, m.tank.Layout)
	var wave *motion
	if !restart {
		if err := m.disturb(ctx, undo, -1); err != nil {
			return err
		}
	}
	if restart || regrid && m.sim.step == 0 {
		m.sim.step, m.past, m.overflow, regrid = 0, nil, nil, true
		m.sortDisturbances(t)
	} else if regrid {
		wave = m.motion()
	}
	if err := m.setUp(t, regrid); err != nil {
		m.free()
		return err
	}
	if wave != nil {
		m.resume(wave)
	}
	m.traces.follow(m, probePoints(s), regrid)
	m.average.follow(m, s.View.Field == scene.Intensity, regrid)
	return m.disturbNow(ctx)
}

// sortDisturbances finds which of a scene's disturbances are still to come. If some that happened at this very
// step are gone, they can be undone. If the past has changed in any other way, the run must start again.
func (m *membrane) sortDisturbances(t *model.Tank) (restart bool, undo []scene.Object) {
	step := m.sim.step
	if step == 0 && m.tank != nil && !sourcesOf(t.Scene).Equal(sourcesOf(m.tank.Scene)) {
		restart = true // starting again is exact, and as quick
	}
	undo, m.past, m.future = m.past, nil, nil
	for _, o := range t.Scene.Objects {
		time, disturbs := model.DisturbanceTime(o)
		if k := slices.IndexFunc(undo, func(done scene.Object) bool { return disturbs && scene.SameObject(o, done) }); k >= 0 {
			m.past, undo = append(m.past, o), slices.Delete(undo, k, k+1)
		} else if disturbs {
			m.future, restart = append(m.future, o), restart || t.StepAt(time) < step
		}
	}
	return restart || m.engine == nil || slices.ContainsFunc(undo, func(o scene.Object) bool { return stepOf(t, o) != step }), undo
}

func stepOf(t *model.Tank, disturbance scene.Object) int {
	time, _ := model.DisturbanceTime(disturbance)
	return t.StepAt(time)
}

// setUp puts the engine's materials and sources in place, on a flat membrane if afresh.
func (m *membrane) setUp(t *model.Tank, afresh bool) error {
	if afresh && m.engine != nil && t.Padded == m.tank.Padded && reflect.DeepEqual(t.Layout, m.tank.Layout) {
		for _, a := range []backend.Array{m.engine.Now(), m.engine.Before(), m.engine.Memory()} {
			a.Paint(nil, nil)
		}
	} else if afresh {
		m.free()
		if err := memory.Reserve(m.sim.device, 4*m.sim.arrayBytes(t.Padded)); err != nil {
			return err
		}
		m.engine = m.sim.device.NewMembrane(t.Layout)
	}
	m.tank = t
	changed, err := m.materials.Update(t)
	if err != nil {
		return err
	}
	if !changed.Empty() {
		m.engine.SetMaterials(m.materials.Table, m.materials.Index, changed)
		if !afresh {
			m.engine.Disturb(nil, nil, changed) // which flattens what a wall has moved over
		}
	}
	m.sources = model.NewSources(t, &m.materials)
	return nil
}

// motion is a wave on the host, in a form that does not depend on dt.
type motion struct{ displacement, velocity *field.Field }

func (m *membrane) motion() *motion {
	padded := func(a backend.Array) *field.Field { return newSampled(field.Field{Grid: m.tank.Padded}, a).whole() }
	return &motion{padded(m.engine.Now()), padded(m.velocity())}
}

// resume starts a flat membrane with a wave from another grid or time step.
func (m *membrane) resume(wave *motion) {
	arrays := [2]backend.Array{m.newArray(), m.newArray()}
	for k, from := range []*field.Field{wave.displacement, wave.velocity} {
		to := field.New(m.tank.Padded)
		model.AddResampled(to, from)
		arrays[k].Write(to.Values)
		defer arrays[k].Free()
	}
	arrays[1].Subtract(arrays[1], nil, m.tank.DT)
	m.engine.Disturb(arrays[0], arrays[1], m.tank.Layout.Bounds())
}

// takeOver continues the run of the same scene on another device or precision.
func (m *membrane) takeOver(old *membrane) {
	copyArray := func(to, from backend.Array, nx, ny int) { to.Write(from.Read(image.Rect(0, 0, nx, ny), 1)) }
	copyArray(m.engine.Memory(), old.engine.Memory(), m.tank.Layout.MemorySize(), 1)
	copyArray(m.engine.Now(), old.engine.Now(), m.tank.Padded.X.N, m.tank.Padded.Y.N)
	copyArray(m.engine.Before(), old.engine.Before(), m.tank.Padded.X.N, m.tank.Padded.Y.N)
	m.sim.step, m.past, m.future, m.traces = old.sim.step, old.past, old.future, old.traces
	m.average.follow(m, old.average.on, true)
}

// due removes from a list, and returns, the disturbances of the steps that a test accepts.
func (m *membrane) due(list *[]scene.Object, accept func(step int) bool) (due []scene.Object) {
	*list = slices.DeleteFunc(*list, func(o scene.Object) bool {
		if accept(stepOf(m.tank, o)) {
			due = append(due, o)
		}
		return accept(stepOf(m.tank, o))
	})
	return due
}

func (m *membrane) disturbNow(ctx context.Context) error {
	due := m.due(&m.future, func(step int) bool { return step <= m.sim.step })
	if err := m.disturb(ctx, due, 1); err != nil {
		m.future = append(m.future, due...)
		return err
	}
	if m.past = append(m.past, due...); len(due) > 0 {
		m.traces.remeasure(m)
	}
	return nil
}

func (m *membrane) disturb(ctx context.Context, objects []scene.Object, sign float64) error {
	if len(objects) == 0 {
		return nil
	}
	d := m.tank.Disturbance(objects, sign)
	shapes, err := ringing(ctx, m.tank.Scene, objects, sign)
	if err != nil {
		return err
	}
	m.dropScratch()
	var u, v backend.Array
	if shapes != nil || d.Displacement != nil {
		u = m.newArray()
		defer u.Free()
		if shapes != nil {
			u.Write(shapes)
			d.Region = m.tank.Layout.Bounds()
		}
		u.Paint(u, d.Displacement)
	}
	if d.Velocity != nil {
		v = m.newArray()
		defer v.Free()
		v.Paint(nil, d.Velocity)
	}
	m.engine.Disturb(u, v, d.Region)
	return nil
}

func (m *membrane) advanceTo(ctx context.Context, target int) error {
	if m.engine == nil {
		return errors.New("the membrane could not be set up")
	}
	if m.overflow != nil {
		return m.overflow
	}
	largest := min(max(batchSamples/m.tank.Padded.Len()/stepQuantum, 2)*stepQuantum, m.sources.MaxBatch())
	for unchecked := 0; m.sim.step != target; {
		err, before := ctx.Err(), m.sim.step
		if err == nil && target > before {
			err = m.forwards(ctx, min(target, before+largest))
		} else if err == nil {
			err = m.backwards(ctx, max(target, before-largest))
		}
		if unchecked += max(m.sim.step-before, before-m.sim.step); err == nil && (unchecked >= overflowInterval || m.sim.step == target) {
			err, unchecked = m.checkFinite(), 0
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// forwards steps towards a limit, but no further than the next thing that the host must do.
func (m *membrane) forwards(ctx context.Context, limit int) error {
	for _, o := range m.future {
		limit = min(limit, stepOf(m.tank, o))
	}
	limit, accumulate := m.average.next(m.sim.step, limit)
	drive := m.sources.Drive(m.sim.step, limit-m.sim.step, 1)
	drive.Probes, drive.Accumulate = m.traces.samples, accumulate
	m.traces.record(limit-m.sim.step, m.engine.Step(limit-m.sim.step, drive))
	m.sim.step = limit
	m.average.reach(m)
	return m.disturbNow(ctx)
}

// backwards uses the symmetry of the leapfrog: with the present and the past exchanged, a step is undone.
func (m *membrane) backwards(ctx context.Context, limit int) error {
	undone := m.due(&m.past, func(step int) bool { return step >= m.sim.step })
	m.future = append(m.future, undone...)
	if err := m.disturb(ctx, undone, -1); err != nil {
		return err
	}
	for _, o := range m.past {
		limit = max(limit, stepOf(m.tank, o))
	}
	m.engine.Reverse()
	m.engine.Step(m.sim.step-limit, m.sources.Drive(m.sim.step-1, m.sim.step-limit, -1))
	m.engine.Reverse()
	m.sim.step = limit
	m.traces.remeasure(m)
	m.average.follow(m, m.average.on, true)
	return nil
}

// OverflowError reports a wave that has grown past the largest number.
type OverflowError struct {
	Step     int
	Unstable bool // whether the Courant number is to blame
}

func (e *OverflowError) Error() string {
	if e.Unstable {
		return fmt.Sprintf("the wave overflowed by step %d: above a Courant number of 1/√2 the scheme is unstable, "+
			"and a chequerboard grows with every step. Lower courant to 0.7 or less", e.Step)
	}
	return fmt.Sprintf("the wave overflowed by step %d: its amplitudes are too large for this precision. Lower them, or use float64", e.Step)
}

func (m *membrane) checkFinite() error {
	if m.engine.Now().Range(m.tank.Layout.Bounds()).NonFinite == 0 {
		return nil
	}
	m.overflow = &OverflowError{m.sim.step, m.tank.Scene.Courant > math.Sqrt2/2}
	return m.overflow
}

func (m *membrane) workspace() backend.Array {
	if m.scratch == nil {
		m.scratch = m.newArray()
	}
	return m.scratch
}

func (m *membrane) velocity() backend.Array {
	v := m.workspace()
	drive := m.sources.Drive(m.sim.step, 1, 1)
	drive.Probes = m.traces.samples // as in a step, which spares a GPU from planning again
	m.engine.Peek(v, drive)
	v.Subtract(v, m.engine.Before(), 1/(2*m.tank.DT))
	return v
}

func (m *membrane) quantity(_ context.Context, name string) (sampled, error) {
	if m.engine == nil {
		return sampled{}, errors.New("the membrane could not be set up")
	}
	var a backend.Array
	switch name {
	case scene.Displacement:
		a = m.engine.Now()
	case scene.Velocity:
		a = m.velocity()
	case scene.Intensity:
		if !m.average.on {
			return sampled{}, errors.New("the intensity is averaged only while the scene's view shows it")
		}
		a = m.average.result(m)
	default:
		return sampled{}, m.sim.unknownQuantity(name)
	}
	return m.describe(name, a), nil
}

func (m *membrane) describe(name string, a backend.Array) sampled {
	q := m.sim.describe(name, m.tank.Grid, a)
	q.region, q.width = m.tank.Layout.Domain(), m.tank.Padded.X.N
	return q
}
