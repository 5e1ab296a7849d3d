package model

import (
	"image"
	"math"

	"fieldlab/internal/backend"
	"fieldlab/sim/scene"
)

// DisturbanceTime returns when an object disturbs the membrane, or false if it is not one that does.
func DisturbanceTime(o scene.Object) (float64, bool) {
	switch o := o.(type) {
	case *scene.Pluck:
		return o.Time, true
	case *scene.Strike:
		return o.Time, true
	case *scene.Mode, *scene.Eigenmode:
		return 0, true
	}
	return 0, false
}

// Disturbance is what plucks, strikes and rectangular modes add to a membrane.
type Disturbance struct {
	Displacement []backend.Blob
	Velocity     []backend.Blob  // times dt
	Region       image.Rectangle // the samples that it changes
}

// Disturbance returns the sum of some objects, times a sign.
func (t *Tank) Disturbance(objects []scene.Object, sign float64) Disturbance {
	var d Disturbance
	add := func(to *[]backend.Blob, b backend.Blob) {
		*to, d.Region = append(*to, b), d.Region.Union(b.Bounds())
	}
	for _, o := range objects {
		switch o := o.(type) {
		case *scene.Pluck:
			add(&d.Displacement, gaussian(t.Padded, o.At, o.Sigma, sign*o.Amplitude, false))
		case *scene.Strike:
			add(&d.Velocity, gaussian(t.Padded, o.At, o.Sigma, sign*o.Velocity*t.DT, false))
		case *scene.Mode:
			b := t.ModeShape(o, sign*o.Amplitude)
			b.Min = t.Layout.Domain().Min
			add(&d.Displacement, b)
		}
	}
	d.Region = t.withNeighbours(d.Region)
	return d
}

// ModeShape returns a rectangular mode on the domain's grid.
func (t *Tank) ModeShape(m *scene.Mode, amplitude float64) backend.Blob {
	sine := func(n, cells, halfWaves int) []float64 {
		return tabulate(n, func(i int) float64 {
			return math.Sin(math.Pi * float64(halfWaves%(2*cells)*i%(2*cells)) / float64(cells))
		})
	}
	return scaled(backend.Blob{X: sine(t.Grid.X.N, t.Grid.X.Cells(), m.M), Y: sine(t.Grid.Y.N, t.Grid.Y.Cells(), m.N)}, amplitude)
}

// withNeighbours returns a region that also holds the neighbours of its samples.
func (t *Tank) withNeighbours(r image.Rectangle) image.Rectangle {
	if r.Empty() {
		return r
	}
	r, all := r.Inset(-1), t.Layout.Bounds()
	if t.Grid.X.Periodic && (r.Min.X < 0 || r.Max.X > all.Max.X) {
		r.Min.X, r.Max.X = 0, all.Max.X
	}
	if t.Grid.Y.Periodic && (r.Min.Y < 0 || r.Max.Y > all.Max.Y) {
		r.Min.Y, r.Max.Y = 0, all.Max.Y
	}
	return r.Intersect(all)
}

// TypicalAmplitude estimates how large the waves are that spread through a scene, away from where they start.
// A colour range based on it holds steady while they run.
func (t *Tank) TypicalAmplitude() (displacement, velocity float64) {
	c, size := t.Scene.Speed, t.Grid.Bounds().Size()
	// A bump of width σ has spread to about √(σ/r)/2 of its height at a distance r.
	spread := func(sigma float64) float64 { return min(1, math.Sqrt(sigma/(size.Norm()/8))/2) }
	var steady [2]float64 // squares of what goes on all the time, and so adds up
	for _, o := range t.Scene.Objects {
		var u, omega float64
		switch o := o.(type) {
		case *scene.Pluck:
			u, omega = o.Amplitude*spread(o.Sigma), c/o.Sigma
		case *scene.Strike:
			u, omega = 2*o.Velocity*o.Sigma/c*spread(o.Sigma), c/o.Sigma/2
		case *scene.Mode:
			u, omega = o.Amplitude, math.Pi*c*math.Hypot(float64(o.M)/size.X, float64(o.N)/size.Y)
		case *scene.Eigenmode:
			u, omega = o.Amplitude, c*math.Sqrt(8*math.Pi*float64(o.Number)/(size.X*size.Y))
		case *scene.Source:
			if u, omega = 1.25*o.Amplitude, 2*math.Pi*o.Frequency; !o.Line {
				u = o.Amplitude / 4 * min(1, math.Sqrt(2*c/(math.Pi*omega*size.Norm()/12)))
			}
			steady[0], steady[1] = steady[0]+u*u, steady[1]+u*u*omega*omega
		}
		displacement, velocity = max(displacement, math.Abs(u)), max(velocity, math.Abs(u*omega))
	}
	return max(displacement, math.Sqrt(steady[0])), max(velocity, math.Sqrt(steady[1]))
}
