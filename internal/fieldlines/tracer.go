package fieldlines

import (
	"math"
	"slices"

	"fieldlab/internal/parallel"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// The ways to follow a field.
const (
	along   = 1.0
	against = -1.0
)

// tracer follows the field of a scene.
type tracer struct {
	scene             scene.Scene
	potential, ex, ey *field.Field
	density           *field.Field // of the formulas and files, in any unit; or nil
	charges           []*scene.Charge
	spacing           float64 // of the samples
	feeble            float64 // a field that is too weak to have a direction
	media
}

func newTracer(s scene.Scene, potential, ex, ey *field.Field, noise float64) *tracer {
	peaks := make([]float64, ex.Y.N)
	parallel.For(len(peaks), func(j int) { peaks[j] = max(peakOf(ex.Row(j)), peakOf(ey.Row(j))) })
	weakest := 1e-5
	if physics.GeometryOf(s.Geometry).OfBalls { // whose field is exact, and falls off faster
		weakest = max(1e-12, ex.Precision.Epsilon()/100)
	}
	return &tracer{
		scene:     s,
		potential: potential,
		ex:        ex,
		ey:        ey,
		charges:   scene.All[*scene.Charge](s),
		spacing:   ex.X.Step,
		feeble:    max(weakest*slices.Max(peaks), noise),
		media:     newMedia(s, ex.Grid),
	}
}

// peakOf returns the largest finite magnitude. It is several times as quick as finding the range.
func peakOf(values []float64) float64 {
	peak := 0.0
	for _, v := range values {
		size := math.Abs(v)
		if size > peak && size <= math.MaxFloat64 {
			peak = size
		}
	}
	return peak
}

// reading is what is found at a point. Outside the domain, its numbers are NaN.
type reading struct {
	potential  float64
	field      field.Point
	inMetal    bool
	dielectric int     // counted from 1
	relative   float64 // the permittivity
}

func (t *tracer) read(p field.Point) reading {
	s, ok := t.stencil(p)
	if !ok {
		nan := math.NaN()
		return reading{potential: nan, field: field.Point{X: nan, Y: nan}, relative: 1}
	}
	blend := func(v []float64) float64 {
		return s.Blend([4]float64{v[s.Index[0]], v[s.Index[1]], v[s.Index[2]], v[s.Index[3]]})
	}
	nearest := nearestOf(s)
	return reading{
		potential:  blend(t.potential.Values),
		field:      field.Point{X: blend(t.ex.Values), Y: blend(t.ey.Values)},
		inMetal:    t.metal[nearest],
		dielectric: t.dielectricAt(nearest),
		relative:   t.relativeAt(t.dielectricAt(nearest), p),
	}
}

// stencil is [field.Grid.Stencil], with a short way for a point that lies well within a cell.
func (t *tracer) stencil(p field.Point) (field.Stencil, bool) {
	const margin = 1e-3 // cells
	g := &t.ex.Grid
	x, y := (p.X-g.X.Origin)/g.X.Step, (p.Y-g.Y.Origin)/g.Y.Step
	if !(x > 0 && y > 0 && x < float64(g.X.N-1) && y < float64(g.Y.N-1)) {
		return g.Stencil(p)
	}
	i, j := int(x), int(y)
	tx, ty := x-float64(i), y-float64(j)
	if tx < margin || ty < margin || tx > 1-margin || ty > 1-margin {
		return g.Stencil(p)
	}
	k := j*g.X.N + i
	return field.Stencil{Index: [4]int{k, k + 1, k + g.X.N, k + g.X.N + 1}, TX: tx, TY: ty}, true
}

func nearestOf(s field.Stencil) int { return s.Index[int(s.TX+0.5)+2*int(s.TY+0.5)] }

// onPlateau reports whether there is no field round a point, as inside a cage. Only noise would make a contour there.
func (t *tracer) onPlateau(p field.Point) bool {
	for _, step := range []field.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		if t.read(p.Add(step.Scale(t.spacing))).field.Norm() > t.feeble {
			return false
		}
	}
	return true
}

// follow returns the line from a point, along the field or against it, by the midpoint rule. The potential must fall
// with every step along it, so a line ends at a charge or a saddle, and can neither creep nor spiral.
func (t *tracer) follow(p field.Point, sign float64) []field.Point {
	direction := func(r reading) field.Point { return r.field.Scale(sign / r.field.Norm()) }
	domain := t.ex.Bounds()
	step := 0.7 * t.spacing
	longest := 8 * (t.ex.X.N + t.ex.Y.N)
	line := append(make([]field.Point, 0, t.ex.X.N), p)
	last := t.read(p)
	for len(line) < longest {
		here := direction(last)
		middle := direction(t.read(p.Add(here.Scale(step / 2))))
		p = p.Add(middle.Scale(step))
		next := t.read(p)
		smooth := here.Dot(middle) > 0.5 && next.field.Norm() > t.feeble
		if !smooth || !domain.Contains(p) {
			break
		}
		if next.inMetal {
			return append(line, p)
		}
		if !(sign*next.potential < sign*last.potential) {
			break
		}
		line = append(line, p)
		last = next
	}
	return line
}

// through returns the whole line through a point, in the direction of the field.
func (t *tracer) through(p field.Point) []field.Point {
	back := t.follow(p, against)
	slices.Reverse(back)
	return append(back, t.follow(p, along)[1:]...)
}
