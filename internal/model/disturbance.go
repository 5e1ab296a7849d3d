package model

import (
	"image"
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// StepOf returns the step at which a disturbance happens. One without a time of its own is there from the start.
func (m *Membrane) StepOf(disturbance scene.Object) int {
	switch o := disturbance.(type) {
	case *scene.Pluck:
		return NearestStep(o.Time, m.DT)
	case *scene.Strike:
		return NearestStep(o.Time, m.DT)
	}
	return 0
}

// Disturbance is what plucks, strikes and rectangular modes add to a membrane.
type Disturbance struct {
	Displacement []backend.Blob
	Velocity     []backend.Blob  // times dt
	Region       image.Rectangle // the samples that it changes
}

// Disturbance returns the sum of some objects, times a sign.
func (m *Membrane) Disturbance(objects []scene.Object, sign float64) Disturbance {
	var d Disturbance
	for _, o := range objects {
		switch o := o.(type) {
		case *scene.Pluck:
			bump := gaussian(m.Padded, o.At, o.Sigma, unitPeak)
			d.Displacement = append(d.Displacement, scaled(bump, sign*o.Amplitude))
		case *scene.Strike:
			bump := gaussian(m.Padded, o.At, o.Sigma, unitPeak)
			d.Velocity = append(d.Velocity, scaled(bump, sign*o.Velocity*m.DT))
		case *scene.Mode:
			shape := m.ModeShape(o, sign*o.Amplitude)
			shape.Min = m.Layout.Domain().Min
			d.Displacement = append(d.Displacement, shape)
		}
	}
	for _, blob := range slices.Concat(d.Displacement, d.Velocity) {
		d.Region = d.Region.Union(blob.Bounds())
	}
	d.Region = m.withNeighbours(d.Region)
	return d
}

// ModeShape returns a rectangular mode on the domain's grid.
func (m *Membrane) ModeShape(mode *scene.Mode, amplitude float64) backend.Blob {
	return scaled(backend.Blob{X: sine(m.Grid.X, mode.M), Y: sine(m.Grid.Y, mode.N)}, amplitude)
}

// sine samples so many half waves along an axis. The phase is reduced in whole numbers, which keeps it exact.
func sine(a field.Axis, halfWaves int) []float64 {
	period := 2 * a.Cells()
	return tabulate(a.N, func(i int) float64 {
		return math.Sin(math.Pi * float64(halfWaves%period*i%period) / float64(a.Cells()))
	})
}

// withNeighbours returns a region that also holds the neighbours of its samples.
func (m *Membrane) withNeighbours(r image.Rectangle) image.Rectangle {
	if r.Empty() {
		return r
	}
	r = r.Inset(-1)
	all := m.Layout.Bounds()
	if m.Grid.X.Periodic && (r.Min.X < 0 || r.Max.X > all.Max.X) {
		r.Min.X, r.Max.X = 0, all.Max.X
	}
	if m.Grid.Y.Periodic && (r.Min.Y < 0 || r.Max.Y > all.Max.Y) {
		r.Min.Y, r.Max.Y = 0, all.Max.Y
	}
	return r.Intersect(all)
}
