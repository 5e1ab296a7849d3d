package poisson

import (
	"math"
	"math/cmplx"

	"fieldlab/internal/frame"
	"fieldlab/sim/field"
)

// Reader reads a solution right up to its surfaces. It fits harmonic polynomials to the samples that can be seen from
// a point, and to the conductors' own potential on their true outline. It never changes.
type Reader struct {
	*Bodies
	Potentials []float64 // of the conductors
}

// These are in cells.
const (
	fitReach = 3.5
	// Within these distances of an outline, bilinear interpolation of φ, or of E, takes in its other side.
	potentialMargin = 1.5
	fieldMargin     = 2.5
	// wireMargin is the distance within which a wire's charge, being spread, does not give the true field.
	wireMargin = 2.9
)

// usualSamples is as many as lie within the reach of a fit, on one side of a surface.
const usualSamples = 24

// manySamples is enough to fix every term of a fit.
const manySamples = 10

// Local gives φ and E at one point, from the samples of φ. The three blends have the same samples.
type Local struct{ Potential, Ex, Ey frame.Blend }

// field returns E, given the values of the samples in order. What is only their rounding is 0.
func (l Local) field(values []float64) field.Point {
	component := func(b frame.Blend) float64 {
		size := math.Abs(b.Constant)
		for k, weight := range b.Weights {
			size += math.Abs(weight * values[k])
		}
		if math.Abs(b.Of(values)) < 1e-10*size {
			return 0
		}
		return b.Of(values)
	}
	return field.Point{X: component(l.Ex), Y: component(l.Ey)}
}

// nearSurface reports whether an outline passes within so many cells of a point, or a wire disturbs the samples there.
func (b *Bodies) nearSurface(p field.Point, cells, h float64) bool {
	_, metal := b.metalEdges().Nearest(p, cells*h)
	_, matter := b.matterEdges().Nearest(p, cells*h)
	_, wire := b.wireMarks().Nearest(p, (cells+wireMargin)*h)
	return metal || matter || wire
}

// Near implements [frame.Interpolator], for the potential.
func (r Reader) Near(g field.Grid, p field.Point) (frame.Blend, bool) {
	p = r.home(p)
	if !r.nearSurface(p, potentialMargin, g.X.Step) {
		return frame.Blend{}, false
	}
	local, ok := r.local(g, p, r.viewpoint(p))
	return local.Potential, ok
}

// FieldNear returns how to read E at a point, or false if interpolating its own samples is right there.
func (r Reader) FieldNear(p field.Point) (Local, bool) {
	p = r.home(p)
	if !r.Grid.Bounds().Contains(p) || !r.nearSurface(p, fieldMargin, r.h) {
		return Local{}, false
	}
	return r.local(r.Grid, p, r.viewpoint(p))
}

// local returns false if too little can be seen from the viewpoint, which lies at p or just beside it.
func (r Reader) local(g field.Grid, p, viewpoint field.Point) (Local, bool) {
	if conductor := r.conductorAt(viewpoint); conductor != free {
		return Local{Potential: frame.Blend{Constant: r.within(conductor, p)}}, true
	}
	if local, ok := r.besideWire(g, p, viewpoint); ok {
		return local, true
	}
	local, ok := r.fitted(g, p, viewpoint)
	if ok && len(local.Potential.Samples) >= manySamples {
		return local, true
	}
	if beyond, ok := r.throughLayer(g, p, viewpoint); ok {
		return beyond, true
	}
	return local, ok
}

// polynomials returns the harmonic ones up to the third degree, and r², which stands for any charge density.
func polynomials(d field.Point) basis {
	x, y := d.X, d.Y
	return basis{1, x, y, x*x - y*y, 2 * x * y, x*x + y*y, x * (x*x - 3*y*y), y * (3*x*x - y*y)}
}

// polynomialDamping leaves the higher degrees out where there are too few data for them.
var polynomialDamping = basis{1e-14, 1e-13, 1e-13, 1e-6, 1e-6, 1e-3, 1e-4, 1e-4}

func (r Reader) fitted(g field.Grid, p, viewpoint field.Point) (Local, bool) {
	const (
		contactWeight = 4
		outlineWeight = 0.01 // which counts only in a gap that holds no samples
		mostWalls     = 400  // beyond which the place is a maze that the grid has not resolved
		mostVariance  = 1e6  // of a slope; that between plates a fiftieth of a cell apart has less
	)
	h := g.X.Step
	s := r.sightFrom(viewpoint, fitReach*h)
	if len(s.walls) > mostWalls {
		return Local{}, false
	}
	chart := r.chartFor(p, h)
	termsAt := chart.termsAt
	f := fit{samples: make([]int, 0, usualSamples), rows: make([]basis, 0, usualSamples)}
	places := make([]field.Point, 0, usualSamples)
	for sample, at := range s.samples(g) {
		switch {
		case !chart.rod:
			f.addSample(sample, termsAt(at), s.weight(at))
		case r.onAxis(at):
			continue
		default:
			f.addSample(sample, termsAt(field.Point{X: seemingRadius(at.X, h), Y: at.Y}), s.weight(at))
		}
		places = append(places, at)
	}
	// The samples obey the network, which puts the conductor's potential on a straight line along each link that
	// meets it. Asking that of the fit too keeps its slope second order.
	for c := range s.contacts(places, h) {
		surface := termsAt(c.link.At(c.arm))
		if !chart.rod {
			surface = termsAt(c.link.From).towards(termsAt(c.link.To), r.straightArm(c))
		}
		volts := r.onSurface(c.conductor, c.link.At(c.arm))
		f.addKnown(volts, surface, contactWeight*s.weight(c.link.At(c.arm)))
	}
	seen := map[int]bool{}
	if len(places) < manySamples {
		for conductor, at := range s.surface(h / 2) {
			seen[conductor] = true
			f.addKnown(r.onSurface(conductor, at), termsAt(at), outlineWeight*s.weight(at))
		}
	}
	f.factorise(polynomialDamping)
	enough := len(f.samples) >= 3 || len(seen) >= 2
	if !enough || f.variance(chart.byX)+f.variance(chart.byY) > mostVariance && !chart.rod {
		return Local{}, false
	}
	local := Local{f.blend(chart.value), f.blend(chart.byX.over(-h)), f.blend(chart.byY.over(-h))}
	// What the fit misses the conductor's potential by is taken off near it, so that the surface reads just that.
	if foot, conductor, near := r.footOf(p, s, h); near {
		share := max(1-foot.Sub(p).Norm()/h, 0)
		local.Potential = sumOf(local.Potential, 1, f.blend(termsAt(foot)), -share)
		local.Potential.Constant += share * r.onSurface(conductor, foot)
	}
	return local, true
}

// footOf returns the point of a conductor that is nearest to p, if that is within a distance and in sight.
func (b *Bodies) footOf(p field.Point, s sight, distance float64) (foot field.Point, conductor int, ok bool) {
	metal := b.metalEdges()
	k, near := metal.Nearest(s.from, distance)
	if !near {
		return p, free, false
	}
	foot = metal.Edges[k].Nearest(p)
	if foot.Sub(p).Norm() < onOutline*b.h {
		return p, metal.Owners[k], true
	}
	return foot, metal.Owners[k], s.sees(foot, -nudge*b.h)
}

// offsetFrom returns conformal coordinates in which the field round p is smooth, and which agree with the plain offset
// from p to first order. Round the tip of an ellipse, φ goes with the square root of the distance from the focus.
func (b *Bodies) offsetFrom(p field.Point) func(field.Point) field.Point {
	const reach = 12 // cells
	plain := func(at field.Point) field.Point { return at.Sub(p) }
	index := b.metalEdges()
	k, near := index.Nearest(p, fieldMargin*b.h)
	if !near || b.Conductors[index.Owners[k]].Outside {
		return plain
	}
	var focus field.Point
	least := math.Inf(1)
	for _, e := range b.Conductors[index.Owners[k]].Ellipses {
		for _, f := range e.Foci() {
			if p.Sub(f).Norm() < least {
				least = p.Sub(f).Norm()
				focus = f
			}
		}
	}
	if least > reach*b.h || least < nudge*b.h {
		return plain
	}
	arm := complex(p.X-focus.X, p.Y-focus.Y)
	return func(at field.Point) field.Point {
		w := 2 * arm * (cmplx.Sqrt(complex(at.X-focus.X, at.Y-focus.Y)/arm) - 1)
		return field.Point{X: real(w), Y: imag(w)}
	}
}

// OneSided interpolates any quantity from those of its own samples that lie on the point's side of every outline.
// In a conductor it gives 0.
type OneSided struct{ *Bodies }

// Near implements [frame.Interpolator].
func (o OneSided) Near(g field.Grid, p field.Point) (frame.Blend, bool) {
	const reach, mostVariance = 4.5, 1e3
	h := g.X.Step
	p = o.home(p)
	if !o.nearSurface(p, fieldMargin, h) {
		return frame.Blend{}, false
	}
	s := o.sightFrom(o.viewpoint(p), reach*h)
	if o.conductorAt(s.from) != free {
		return frame.Blend{}, true
	}
	var f fit
	for sample, at := range s.samples(g) {
		// A difference across a dielectric face belongs to neither side.
		if _, mixed := o.matterEdges().Nearest(at, h); !mixed {
			f.addSample(sample, polynomials(at.Sub(p).Scale(1/h)), s.weight(at))
		}
	}
	f.factorise(basis{1e-14, 1e-6, 1e-6, 1e-3, 1e-3, 1e-3, 1e3, 1e3})
	return f.blend(basis{0: 1}), len(s.walls) > 0 && f.variance(basis{0: 1}) < mostVariance
}
