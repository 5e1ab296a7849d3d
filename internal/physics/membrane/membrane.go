// Package membrane steps the wave equation, ∂²u/∂t² + 2γ ∂u/∂t = c²∇²u + sources.
package membrane

import (
	"context"
	"errors"
	"image"
	"reflect"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/sampled"
	"fieldlab/sim/scene"
)

// Methods is the membrane.
var Methods = solver.Methods{
	New:        func(d solver.Device) solver.Solver { return &membrane{device: d} },
	NewExact:   func(d solver.Device) solver.Solver { return &exactSolver{device: d} },
	CheckExact: checkExact,
	TimeStep:   model.TimeStep,
	Tolerance:  func(scene.Scene) float64 { return 0 },
	Work:       func(scene.Scene) backend.Work { return backend.Stepping },
	Rounding:   rounding,
}

type membrane struct {
	solver.Clock
	device solver.Device

	model     *model.Membrane // that the wave is set up for
	wave      backend.Membrane
	materials model.Materials
	hidden    []backend.Span // the samples that move within walls
	sources   *model.Sources
	scratch   backend.Array // for a quantity that the wave does not hold

	start    start
	schedule schedule
	probes   probes
	average  average
	steady   steady
	swell    swell
	hints    solver.Hints
	overflow error // which only a new start cures
}

func (m *membrane) Free() {
	if m.wave != nil {
		m.wave.Free()
	}
	m.dropScratch()
	m.average.free()
	m.steady.dropArrays()
	m.model = nil
	m.wave = nil
	m.materials = model.Materials{}
}

func (m *membrane) SetHints(h solver.Hints) { m.hints = h }

func (m *membrane) newArray() backend.Array {
	return m.device.NewArray(m.model.Padded.X.N, m.model.Padded.Y.N)
}

func (m *membrane) workspace() (backend.Array, error) {
	if m.scratch != nil {
		return m.scratch, nil
	}
	if err := m.reserveArrays(1); err != nil {
		return nil, err
	}
	m.scratch = m.newArray()
	return m.scratch, nil
}

func (m *membrane) dropScratch() {
	if m.scratch != nil {
		m.scratch.Free()
	}
	m.scratch = nil
}

// Apply lets the wave go on, unless what had already disturbed it has changed: then it starts again.
func (m *membrane) Apply(ctx context.Context, s scene.Scene) error {
	if showsSteady(s) {
		if err := checkSteady(s); err != nil {
			return err
		}
	}
	next := model.NewMembrane(s)
	if err := next.Err(); err != nil {
		return err
	}
	m.SetTimeStep(next.DT)
	change := m.schedule.compare(next, m.Step())
	if m.mustRestart(next, change) {
		return m.restart(ctx, next)
	}
	if err := m.disturb(ctx, change.withdrawn, -1); err != nil {
		return err
	}
	m.schedule = change.schedule
	regridded := !m.sameGrid(next) || next.DT != m.model.DT
	var err error
	if regridded {
		err = m.regrid(next)
	} else {
		err = m.rearrange(next)
	}
	if err != nil {
		return err
	}
	return m.begin(ctx, regridded)
}

func (m *membrane) mustRestart(next *model.Membrane, change scheduleChange) bool {
	switch {
	case m.wave == nil || change.rewritesPast:
		return true
	case m.overflow != nil && !next.Scene.Equal(m.model.Scene):
		return true
	}
	// At time 0, starting again is exact, and as quick.
	return m.Step() == 0 && !model.Causes(next.Scene).Equal(model.Causes(m.model.Scene))
}

func (m *membrane) sameGrid(next *model.Membrane) bool {
	return next.Padded == m.model.Padded && reflect.DeepEqual(next.Layout, m.model.Layout)
}

func (m *membrane) restart(ctx context.Context, next *model.Membrane) error {
	m.SetStep(0)
	m.swell = swell{}
	m.overflow = nil
	m.schedule = schedule{future: model.WithRole(next.Scene, physics.Disturbance)}
	if err := m.setUpFlat(next); err != nil {
		return err
	}
	if err := m.loadStart(); err != nil {
		m.Free()
		return err
	}
	return m.begin(ctx, true)
}

// begin points the instruments at the wave that has been set up, and applies the disturbances that are due.
func (m *membrane) begin(ctx context.Context, newWave bool) error {
	s := m.model.Scene
	points := model.ProbePoints(s)
	moved := !m.probes.areAt(points)
	m.probes.aim(points, m.describe(scene.Displacement, nil))
	if newWave || moved {
		m.probes.restart(m.Step(), m.model.DT)
		m.probes.remeasure(m.wave.Now(), m.Step())
	}
	averaging := s.View.Field == scene.Intensity
	if averaging {
		if err := m.allocateAverage(); err != nil {
			return err
		}
	}
	if newWave || averaging != m.average.on || m.model.AveragingSteps() != m.average.window {
		m.restartAverage(averaging)
	}
	if err := m.beginSteady(newWave); err != nil {
		return err
	}
	if err := m.disturbNow(ctx); err != nil {
		return err
	}
	if !newWave {
		return nil
	}
	return m.reserveArrays(passingArrays(s, m.schedule.future))
}

// setUpFlat makes a membrane that is at rest. It reuses the device's memory where it can.
func (m *membrane) setUpFlat(next *model.Membrane) error {
	if m.wave != nil && m.sameGrid(next) {
		for _, a := range m.stateArrays() {
			a.Paint(nil, nil)
		}
	} else {
		m.Free()
		if err := m.reserveRun(next); err != nil {
			return err
		}
		m.wave = m.device.NewMembrane(next.Layout)
	}
	_, err := m.setMaterials(next)
	return err
}

// rearrange changes the walls, media and sources under a wave that goes on.
func (m *membrane) rearrange(next *model.Membrane) error {
	changed, err := m.setMaterials(next)
	if err != nil {
		return err
	}
	if !changed.Empty() {
		m.wave.Disturb(nil, nil, changed) // which flattens what a wall has moved over
		m.materials.AfterMove().ApplyToWave(m.wave)
	}
	return nil
}

// setMaterials puts the materials and the sources in place, and returns the samples whose material may have changed.
func (m *membrane) setMaterials(next *model.Membrane) (image.Rectangle, error) {
	m.model = next
	changed, err := m.materials.Update(next)
	if err != nil {
		m.Free()
		return image.Rectangle{}, err
	}
	if !changed.Empty() {
		m.wave.SetMaterials(m.materials.Table, m.materials.Index, changed)
	}
	m.hidden = m.materials.Hidden()
	m.sources = model.NewSources(next, &m.materials)
	return changed, nil
}

func (m *membrane) Quantity(_ context.Context, name string) (sampled.Field, error) {
	if m.overflow != nil {
		return sampled.Field{}, m.overflow
	}
	switch name {
	case scene.Displacement:
		return m.shown(name, m.wave.Now())
	case scene.Velocity:
		v, err := m.velocity()
		if err != nil {
			return sampled.Field{}, err
		}
		return m.shown(name, v)
	case scene.Amplitude, scene.Phase:
		return m.steadyQuantity(name)
	}
	if !m.average.on {
		return sampled.Field{}, errors.New("the intensity is averaged only while the scene's view shows it")
	}
	return m.shown(name, m.intensity())
}

// shown returns an array as a quantity that is 0 within walls.
func (m *membrane) shown(name string, a backend.Array) (sampled.Field, error) {
	if len(m.hidden) == 0 {
		return m.describe(name, a), nil
	}
	masked, err := m.workspace()
	if err != nil {
		return sampled.Field{}, err
	}
	masked.Subtract(a, nil, 1)
	masked.Fill(m.hidden)
	return m.describe(name, masked), nil
}

// describe returns the part of an array that lies within the absorbers.
func (m *membrane) describe(name string, a backend.Array) sampled.Field {
	quantity := m.device.Describe(physics.Membrane, name, m.model.Grid, a)
	quantity.Region = m.model.Layout.Domain()
	quantity.Width = m.model.Padded.X.N
	quantity.Interpolator = m.materials.Terrain.Interpolator()
	return quantity
}

// velocity returns (next − previous)/2dt.
func (m *membrane) velocity() (backend.Array, error) {
	v, err := m.workspace()
	if err != nil {
		return nil, err
	}
	drive := m.sources.Drive(m.Step(), 1, 1)
	drive.Probes = m.probes.samples // as in a step, which spares a GPU from planning again
	m.wave.Peek(v, drive)
	v.Subtract(v, m.wave.Before(), 1/(2*m.model.DT))
	return v, nil
}

func (m *membrane) Measure(context.Context) (frame.Report, error) {
	if m.overflow != nil {
		return frame.Report{}, m.overflow
	}
	report := frame.Report{Energy: m.wave.Energy()}
	if !m.steady.isShown() {
		return report, nil
	}
	var err error
	report.Phasors, err = m.probePhasors()
	return report, err
}

func (m *membrane) Annotate(_ context.Context, f *frame.Frame) error {
	annotate(f, m.model)
	m.annotateSteady(f)
	m.start.annotate(f)
	m.annotateSwell(f)
	var err error
	f.Phasors, err = m.probePhasors()
	return err
}

// annotate adds a steady colour range, and the exact solution beside the cuts.
func annotate(f *frame.Frame, m *model.Membrane) {
	displacement, velocity := m.TypicalAmplitude()
	switch f.Scene.View.Field {
	case scene.Displacement:
		f.Typical = displacement
	case scene.Velocity:
		f.Typical = velocity
	}
	addExactCuts(f)
}

func (m *membrane) Warnings() []frame.Warning {
	ofScene := slices.Concat(m.model.Warnings(), m.materials.Warnings(), m.start.Warnings())
	return slices.Concat(ofScene, m.averageWarnings(), m.steadyWarnings())
}
