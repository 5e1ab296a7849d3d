package poisson

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/exact"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// space stands for all that lies outside a turned domain, out to infinity, where φ is 0.
//
// For potentials that change quickly along the edge, √r·φ behaves as in a plane, so the [plane] outside the section
// and its mirror image gives their flux. That is then corrected, as in the BFGS method, to be exact for the fields
// of some dozens of charged rings within the domain, which span all that changes slowly. The result stays symmetric
// and positive.
type space struct {
	geometry Geometry
	samples  []int // from the axis along the bottom, up the right side and back along the top, as far as they are open

	section *plane
	images  []image   // for each of the section's samples
	bulge   []float64 // the flux that the curvature of the right side adds at each sample, for 1 V

	// The correction adds g·gᵀ for each of the gains, and takes away l·lᵀ for each of the losses.
	gains, losses [][]float64
}

// image is a sample of the edge, as the mirrored section sees it.
type image struct {
	place  int
	factor float64
}

// OutsideBytes returns about how much of the host's memory a solver takes for the space outside the domain.
func (g *Geometry) OutsideBytes() int {
	if !g.Open || !g.Turned {
		return 0
	}
	s := &space{geometry: *g}
	return 5 * 8 * s.edgeCells() * len(s.rings())
}

func (s *space) edgeCells() int { return 2*s.geometry.Grid.X.N + s.geometry.Grid.Y.N }

func newSpace(g Geometry) *space {
	s := &space{geometry: g}
	nx, ny := g.Grid.X.N, g.Grid.Y.N
	for i := 0; i < nx-1 && !g.Planes.Bottom; i++ {
		s.samples = append(s.samples, i)
	}
	s.bulge = make([]float64, len(s.samples))
	for j := range ny {
		s.samples = append(s.samples, j*nx+nx-1)
		s.bulge = append(s.bulge, g.Grid.Y.Weight(j)/float64(2*(nx-1)))
	}
	for i := nx - 2; i >= 0 && !g.Planes.Top; i-- {
		s.samples = append(s.samples, (ny-1)*nx+i)
		s.bulge = append(s.bulge, 0)
	}
	places := map[int]int{}
	for place, sample := range s.samples {
		places[sample] = place
	}
	s.mirrorSection(places)
	s.correct(s.ringFields(places))
	return s
}

// mirror returns the row of the side that is an infinite plane, and the sign of images in it, or 0 if there is none.
func (s *space) mirror() (row int, sign float64) {
	g := &s.geometry
	if g.Planes.Top {
		row = g.Grid.Y.Cells()
	}
	switch {
	case g.Planes == Sides{}:
		return 0, 0
	case g.Grounded.Bottom || g.Grounded.Top:
		return row, -1
	}
	return row, 1
}

// mirrorSection continues the domain across the axis, where √r·φ changes sign, and across any plane.
func (s *space) mirrorSection(places map[int]int) {
	g := s.geometry.Grid
	width, height := g.X.Cells(), g.Y.Cells()
	row, sign := s.mirror()
	whole, copies, first := g, 2.0, 0
	whole.X.N += width
	if sign != 0 {
		whole.Y.N += height
		copies = 4
		first = row - height
	}
	s.section = newPlane(whole, 1.25)
	for _, sample := range s.section.samples {
		i, j := sample%whole.X.N-width, sample/whole.X.N+first
		factor := math.Copysign(math.Sqrt(math.Abs(float64(i))/float64(width)/copies), float64(i))
		if j < 0 || j > height {
			j = 2*row - j
			factor *= sign
		}
		s.images = append(s.images, image{places[j*g.X.N+max(i, -i)], factor})
	}
}

func (s *space) edge() []int { return s.samples }

func (s *space) flux(g []float64, _ bool) []float64 {
	out := floats.MulTo(make([]float64, len(g)), s.bulge, g)
	mirrored := tabulate(len(s.images), func(k int) float64 { return s.images[k].factor * g[s.images[k].place] })
	for k, flux := range s.section.balancedFlux(mirrored) {
		out[s.images[k].place] += s.images[k].factor * flux
	}
	for k, gain := range s.gains {
		floats.AddScaled(out, floats.Dot(gain, g), gain)
		floats.AddScaled(out, -floats.Dot(s.losses[k], g), s.losses[k])
	}
	return out
}

// load takes a field along the axis, whose potential is 0 on a grounded plane, or else at y = 0.
func (s *space) load(applied field.Point, _ float64, _ bool) []float64 {
	if applied.Y == 0 {
		return make([]float64, len(s.samples))
	}
	g := s.geometry.Grid
	level := 0.0
	if row, sign := s.mirror(); sign != 0 {
		level = g.Y.At(row)
	}
	potential := func(k int) float64 { return applied.Y * (level - g.Y.At(s.samples[k]/g.X.N)) }
	load := s.flux(tabulate(len(s.samples), potential), false)
	areas := s.geometry.Weights().X
	for k, sample := range s.samples {
		through := applied.Y * g.X.Step * areas[sample%g.X.N]
		j := sample / g.X.N
		switch {
		case j == 0 && !s.geometry.Planes.Bottom:
			load[k] += through
		case j == g.Y.Cells() && !s.geometry.Planes.Top:
			load[k] -= through
		}
	}
	return load
}

func (s *space) sinks() []float64 {
	sinks := s.flux(slices.Repeat([]float64{1}, len(s.samples)), false)
	for k, flux := range sinks {
		sinks[k] = max(flux, 1e-12)
	}
	return sinks
}

// edgeField is the potential at each sample of the edge, and the flux that leaves there.
type edgeField struct{ potential, flux []float64 }

// correct makes the flux exact for some fields. Each is first freed of its part in those before it.
func (s *space) correct(fields []edgeField) {
	const leastNews = 1e-7 // of a field's energy, below which the earlier ones already span it
	var known []edgeField
	for _, f := range fields {
		whole := floats.Dot(f.potential, f.flux)
		for _, k := range known {
			floats.AddScaled(f.potential, -floats.Dot(f.potential, k.flux), k.potential)
			floats.AddScaled(f.flux, -floats.Dot(f.flux, k.potential), k.flux)
		}
		energy := floats.Dot(f.potential, f.flux)
		if !(energy > leastNews*whole) {
			continue
		}
		floats.Scale(1/math.Sqrt(energy), f.potential)
		floats.Scale(1/math.Sqrt(energy), f.flux)
		loss := s.flux(f.potential, false)
		floats.Scale(1/math.Sqrt(floats.Dot(loss, f.potential)), loss)
		known = append(known, f)
		s.gains = append(s.gains, f.flux)
		s.losses = append(s.losses, loss)
	}
}

// rings returns where the rings lie, in cells. They follow the edge at some depth, and crowd towards the ends of the
// axis, where √r·φ is least like the potential in a plane.
func (s *space) rings() []field.Point {
	const (
		depthsRound = 24  // how many depths make the length of the edge
		perDepth    = 1.5 // rings along it
		mostAlong   = 400
		shallowest  = 2.5 // cells
	)
	g := &s.geometry
	width, height := float64(g.Grid.X.Cells()), float64(g.Grid.Y.Cells())
	depth := min(max(float64(s.edgeCells())/depthsRound, shallowest), width, height/2)
	right, top := width-depth, height-depth
	path := []field.Point{{Y: depth}, {X: right, Y: depth}, {X: right, Y: top}, {Y: top}}
	rings := []field.Point{{Y: height / 2}}
	for k, to := range path[1:] {
		if k == 0 && g.Planes.Bottom || k == 2 && g.Planes.Top {
			continue
		}
		along := to.Sub(path[k])
		count := max(min(math.Ceil(perDepth*along.Norm()/depth), mostAlong), 1)
		for n := 0.0; n <= count; n++ {
			rings = append(rings, path[k].Add(along.Scale(n/count)))
		}
	}
	for d := depth / 2; d >= shallowest; d /= 2 {
		if !g.Planes.Bottom {
			rings = append(rings, field.Point{Y: d}, field.Point{X: d, Y: d}, field.Point{X: 2 * d, Y: d})
		}
		if !g.Planes.Top {
			y := height - d
			rings = append(rings, field.Point{Y: y}, field.Point{X: d, Y: y}, field.Point{X: 2 * d, Y: y})
		}
	}
	return rings
}

// ringFields returns the field of each ring. Its flux is that through the links by which the grid would go on.
func (s *space) ringFields(places map[int]int) []edgeField {
	points, links := s.outerLinks(places)
	row, sign := s.mirror()
	rings := s.rings()
	fields := make([]edgeField, len(rings))
	parallel.For(len(rings), func(k int) {
		ring := rings[k]
		potential := tabulate(len(points), func(n int) float64 {
			p := points[n]
			direct := exact.RingPotential(ring.X, p.X, p.Y-ring.Y)
			if sign == 0 {
				return direct
			}
			return direct + sign*exact.RingPotential(ring.X, p.X, p.Y+ring.Y-2*float64(row))
		})
		flux := make([]float64, len(points))
		addFlows(flux, potential, links)
		fields[k] = edgeField{potential[:len(s.samples)], flux[:len(s.samples)]}
	})
	return fields
}

// outerLinks returns the samples of the edge and then those just outside it, in cells, and the links among them that
// the domain lacks. A link along the edge lacks its outer half.
func (s *space) outerLinks(places map[int]int) (points []field.Point, links []capacitor) {
	g := &s.geometry
	nx, ny := g.Grid.X.N, g.Grid.Y.N
	width := float64(nx - 1)
	for _, sample := range s.samples {
		points = append(points, field.Point{X: float64(sample % nx), Y: float64(sample / nx)})
	}
	leave := func(sample int, step field.Point, conductance float64) {
		links = append(links, capacitor{places[sample], len(points), conductance / width})
		points = append(points, points[places[sample]].Add(step))
	}
	join := func(a, b int, conductance float64) {
		links = append(links, capacitor{places[a], places[b], conductance / width})
	}
	closed := func(j int) bool { return j == 0 && g.Planes.Bottom || j == ny-1 && g.Planes.Top }
	for j := range ny {
		sample := j*nx + nx - 1
		if j > 0 {
			join(sample, sample-nx, (width+0.25)/2)
		}
		if closed(j) {
			leave(sample, field.Point{X: 1}, (width+0.5)/2)
		} else {
			leave(sample, field.Point{X: 1}, width+0.5)
		}
	}
	for end, j := range []int{0, ny - 1} {
		for i := 0; i < nx && !closed(j); i++ {
			if i > 0 {
				join(j*nx+i, j*nx+i-1, (float64(i)-0.5)/2)
			}
			leave(j*nx+i, field.Point{Y: float64(2*end - 1)}, max(float64(i), 0.125))
		}
	}
	return points, links
}
