package poisson

import (
	"math"
	"math/cmplx"

	"fieldlab/internal/frame"
	"fieldlab/sim/field"
)

// besideWire fits functions that vanish on a wire to the samples a little way off, where the grid's field is true.
func (r Reader) besideWire(g field.Grid, p, viewpoint field.Point) (Local, bool) {
	const reach, leastSamples = 6.5, 16
	h := g.X.Step
	marks := r.wireMarks()
	k, near := marks.Nearest(p, (fieldMargin+wireMargin)*h)
	if !near {
		return Local{}, false
	}
	wire, centre := r.Wires[marks.Owners[k]], marks.Edges[k].Nearest(p)
	centre = wire.At.Add(centre.Sub(r.home(centre))) // the image that is near p
	potential := r.Potentials[wire.Conductor]
	radius := wire.Radius / h
	z := complex(p.X-centre.X, p.Y-centre.Y) / complex(h, 0)
	if cmplx.Abs(z) < radius*(1-1e-6) {
		return Local{Potential: frame.Blend{Constant: potential}}, true
	}
	s := r.sightFrom(centre, reach*h)
	var f fit
	for sample, at := range s.samples(g) {
		if _, spoilt := marks.Nearest(at, wireMargin*h); !spoilt {
			values, _, _ := wireHarmonics(complex(at.X-centre.X, at.Y-centre.Y)/complex(h, 0), radius)
			f.addSample(sample, values, s.weight(at))
		}
	}
	if len(f.samples) < leastSamples || !s.sees(viewpoint, 0) {
		return Local{}, false
	}
	f.addKnown(potential, basis{0: 1}, 1e6)
	f.factorise(polynomialDamping)
	values, byX, byY := wireHarmonics(z, radius)
	for k := range terms {
		byX[k] /= -h
		byY[k] /= -h
	}
	return Local{f.blend(values), f.blend(byX), f.blend(byY)}, true
}

// wireHarmonics returns 1, and then ln(r/a) and the parts of zⁿ − (a²/z̄)ⁿ, which vanish on a circle of radius a,
// with their derivatives.
func wireHarmonics(z complex128, radius float64) (values, byX, byY basis) {
	// Each is the real part of an analytic function f, so its derivatives are Re f′ and −Im f′.
	set := func(k int, f, slope complex128) {
		values[k] = real(f)
		byX[k] = real(slope)
		byY[k] = -imag(slope)
	}
	values[0] = 1
	set(1, complex(math.Log(cmplx.Abs(z)/radius), 0), 1/z)
	direct, image := complex(1, 0), complex(1, 0)
	for n := 1; n <= 3; n++ {
		direct *= z
		image *= complex(radius*radius, 0) / z
		order := complex(float64(n), 0) / z
		set(2*n, direct-image, order*(direct+image))
		set(2*n+1, -1i*(direct+image), -1i*order*(direct-image))
	}
	return values, byX, byY
}
