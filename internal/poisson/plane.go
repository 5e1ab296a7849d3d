package poisson

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"

	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// plane stands for all of the empty plane outside an open domain.
//
// A Schwarz–Christoffel map takes the outside of the rectangle to the outside of a circle, and leaves the
// field's energy unchanged. There, potentials g(θ) on the edge cost Σ|k|·|ĝₖ|², which one FFT gives.
// The mean of g is the potential at infinity, if the total charge is zero.
type plane struct {
	samples []int     // round the edge, anticlockwise from the lower right corner
	shares  []float64 // of the angle, which is how a lone charged rectangle would share out its charge
	radius  float64   // of the circle that looks like the rectangle from far away

	grid   field.Grid
	stops  []stop    // of evenly spaced angles
	filter *filter   // from potentials to fluxes
	values []float64 // room for what it takes
	fluxes []float64 // and for what balancedFlux returns
}

// newPlane returns the outside of a grid, which it looks at from at least so many angles for each sample.
func newPlane(g field.Grid, perSample float64) *plane {
	e := &plane{grid: g, samples: edgeSamples(g)}
	// These hold the vertical side, and then the horizontal one.
	cells := [2]float64{float64(g.Y.Cells()), float64(g.X.Cells())}
	alpha := cornerAngle(cells[0] / cells[1])
	halves := [2]float64{alpha, math.Pi/2 - alpha}
	whole := [2]float64{sideLength(halves[0], 1), sideLength(halves[1], 1)}
	e.radius = cells[0] * g.X.Step / whole[0]

	angles := 4
	for float64(angles) < perSample*float64(len(e.samples)) {
		angles *= 2
	}
	e.filter = newFilter(angles, func(k int) float64 { return 2 * math.Pi * float64(k) / float64(angles) })
	e.stops = make([]stop, angles)
	e.values = slices.Repeat([]float64{1 / float64(angles)}, angles)
	e.fluxes = make([]float64, len(e.samples))
	parallel.For(angles/2, func(k int) {
		side := 0
		theta := 2 * math.Pi * (float64(k) + 0.5) / float64(angles) // from the first corner
		if theta > 2*halves[0] {
			side = 1
			theta -= 2 * halves[0]
		}
		along := cells[side] * sideLength(halves[side], theta/(2*halves[side])) / whole[side]
		place := float64(side)*cells[0] + along
		e.stops[k] = e.stopAt(place)
		e.stops[k+angles/2] = e.stopAt(place + cells[0] + cells[1])
	})
	e.shares = slices.Clone(e.spread(e.values))
	return e
}

func edgeSamples(g field.Grid) []int {
	samples := make([]int, 0, 2*(g.X.Cells()+g.Y.Cells()))
	sample := g.X.Cells()
	for side, step := range [4]int{g.X.N, -1, -g.X.N, 1} {
		for range [2]int{g.Y.Cells(), g.X.Cells()}[side%2] {
			samples = append(samples, sample)
			sample += step
		}
	}
	return samples
}

// cornerAngle returns the α for which a rectangle with corners at the angles ±α and π ± α has some height over width.
func cornerAngle(aspect float64) float64 {
	lo, hi := 0.0, math.Pi/2
	for range 50 {
		alpha := (lo + hi) / 2
		if sideLength(alpha, 1)/sideLength(math.Pi/2-alpha, 1) < aspect {
			lo = alpha
		} else {
			hi = alpha
		}
	}
	return lo
}

var legendreNodes, legendreWeights = func() (nodes, weights []float64) {
	nodes, weights = make([]float64, 12), make([]float64, 12)
	quad.Legendre{}.FixedLocations(nodes, weights, 0, 1)
	return nodes, weights
}()

// sideLength integrates |dz/dθ| = 2√(sin(α + θ)·sin(α − θ)) over the first part of −α < θ < α.
// In terms of t, with θ = −α·cos t, the integrand is smooth.
func sideLength(alpha, part float64) float64 {
	end := math.Acos(1 - 2*min(part, 1))
	total := 0.0
	for k, node := range legendreNodes {
		sin, cos := math.Sincos(end * node)
		total += legendreWeights[k] * sin * math.Sqrt(math.Sin(alpha*(1-cos))*math.Sin(alpha*(1+cos)))
	}
	return 2 * alpha * end * total
}

// stop is where an angle lies: a share t of the way from one sample of the edge to the next.
type stop struct {
	lo, hi int32
	t      float64
}

func (e *plane) stopAt(place float64) stop {
	n := len(e.samples)
	return stop{int32(int(place) % n), int32((int(place) + 1) % n), place - math.Floor(place)}
}

// spread shares a value at each angle out among the edge's samples.
func (e *plane) spread(values []float64) []float64 {
	to := e.fluxes
	clear(to)
	for angle, s := range e.stops {
		to[s.lo] += (1 - s.t) * values[angle]
		to[s.hi] += s.t * values[angle]
	}
	return to
}

// balancedFlux returns the flux that leaves at each edge sample, for potentials g there and no total charge.
// It is valid until the next call.
func (e *plane) balancedFlux(g []float64) []float64 {
	for angle, s := range e.stops {
		e.values[angle] = (1-s.t)*g[s.lo] + s.t*g[s.hi]
	}
	e.filter.apply(e.values)
	return e.spread(e.values)
}

// applied returns the potential of a uniform field at each edge sample, and the flux that it carries out there.
func (e *plane) applied(applied field.Point) (potential, flux []float64) {
	n := len(e.samples)
	at := func(k int) field.Point { return e.grid.At(e.samples[k%n]%e.grid.X.N, e.samples[k%n]/e.grid.X.N) }
	potential = tabulate(n, func(k int) float64 { return -applied.Dot(at(k)) })
	flux = tabulate(n, func(k int) float64 {
		along := at(k + 1).Sub(at(k + n - 1)).Scale(0.5)
		return applied.X*along.Y - applied.Y*along.X
	})
	return potential, flux
}

func (e *plane) edge() []int { return e.samples }

// pinOf returns a stiffness that ties the mean of the edge down, where no conductor holds a potential.
func pinOf(isolated bool) float64 {
	if isolated {
		return 2 * math.Pi
	}
	return 0
}

func (e *plane) flux(g []float64, isolated bool) []float64 {
	flux := e.balancedFlux(g)
	if isolated {
		floats.AddScaled(flux, pinOf(isolated)*floats.Dot(e.shares, g), e.shares)
	}
	return flux
}

// load includes the return of a net charge's flux, unless a held conductor takes that.
func (e *plane) load(applied field.Point, netCharge float64, isolated bool) []float64 {
	if !isolated {
		netCharge = 0
	}
	load := make([]float64, len(e.samples))
	mean := -netCharge * math.Log(e.radius) / (2 * math.Pi)
	if applied != (field.Point{}) {
		potential, flux := e.applied(applied)
		mean += floats.Dot(e.shares, potential)
		floats.SubTo(load, e.balancedFlux(potential), flux)
	}
	floats.AddScaled(load, pinOf(isolated)*mean-netCharge, e.shares)
	return load
}

func (e *plane) sinks() []float64 {
	const sink = 2 // from the whole edge
	return tabulate(len(e.shares), func(k int) float64 { return sink * e.shares[k] })
}
