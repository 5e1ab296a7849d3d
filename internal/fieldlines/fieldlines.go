// Package fieldlines traces electric field lines, each of which carries the same flux.
package fieldlines

import (
	"math"
	"slices"

	"fieldlab/internal/model"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Tracer follows the field of a scene.
type Tracer struct {
	scene           scene.Scene
	phi, ex, ey     *field.Field
	charges         []*scene.Charge
	metal           []bool // for each sample
	relative        func(field.Point) float64
	spacing, feeble float64
}

// New returns a tracer for a potential and its field, all on one grid.
func New(s scene.Scene, phi, ex, ey *field.Field) *Tracer {
	t := &Tracer{
		scene: s, phi: phi, ex: ex, ey: ey, charges: scene.All[*scene.Charge](s), metal: make([]bool, ex.Len()),
		relative: model.RelativePermittivity(s), spacing: ex.X.Step,
		feeble: 1e-5 * max(field.RangeOf(ex.Values).Peak(), field.RangeOf(ey.Values).Peak()),
	}
	for _, c := range scene.All[*scene.Conductor](s) {
		for j, runs := range c.Figure().Barrier(ex.Grid).Rows {
			for _, run := range runs {
				copy(t.metal[j*ex.X.N+run.Lo:], slices.Repeat([]bool{true}, run.Hi-run.Lo))
			}
		}
	}
	return t
}

// reading is what is found at a point. Outside the domain, its numbers are NaN.
type reading struct {
	potential float64
	field     field.Point
	inMetal   bool
}

func (t *Tracer) read(p field.Point) reading {
	s, ok := t.ex.Stencil(p)
	if nan := math.NaN(); !ok {
		return reading{nan, field.Point{X: nan, Y: nan}, false}
	}
	blend := func(f *field.Field) float64 {
		return s.Blend([4]float64{f.Values[s.Index[0]], f.Values[s.Index[1]], f.Values[s.Index[2]], f.Values[s.Index[3]]})
	}
	return reading{blend(t.phi), field.Point{X: blend(t.ex), Y: blend(t.ey)}, t.metal[s.Index[int(s.TX+0.5)+2*int(s.TY+0.5)]]}
}

// Field returns E at a point, or NaN outside the domain.
func (t *Tracer) Field(p field.Point) field.Point { return t.read(p).field }

// Follow returns the line from a point, along the field (+1) or against it (−1). The potential must fall with every
// step along it, so a line ends at a charge or a saddle, and can neither creep nor spiral.
func (t *Tracer) Follow(p field.Point, sign float64) []field.Point {
	direction := func(e field.Point) field.Point { return e.Scale(sign / e.Norm()) }
	line, box, step := []field.Point{p}, t.ex.Bounds(), 0.7*t.spacing
	for last := t.read(p); len(line) < 8*(t.ex.X.N+t.ex.Y.N); {
		here := direction(last.field)
		middle := direction(t.Field(p.Add(here.Scale(step / 2))))
		p = p.Add(middle.Scale(step))
		next := t.read(p)
		if !box.Contains(p) || !(here.Dot(middle) > 0.5 && next.field.Norm() > t.feeble) {
			break
		}
		if next.inMetal {
			return append(line, p)
		}
		if !(sign*next.potential < sign*last.potential) {
			break
		}
		line, last = append(line, p), next
	}
	return line
}

// Through returns the whole line through a point, in the direction of the field.
func (t *Tracer) Through(p field.Point) []field.Point {
	back := t.Follow(p, -1)
	slices.Reverse(back)
	return append(back, t.Follow(p, 1)[1:]...)
}

// All returns about so many lines. They start wherever flux does: on positive charges and surfaces, and where it enters the domain.
func (t *Tracer) All(count int) [][]field.Point {
	box := t.ex.Bounds()
	edge := t.elements([]field.Point{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}, -0.01*t.spacing)
	surfaces := append(t.Surfaces(), edge)
	rising, sinking := 0.0, 0.0
	for _, surface := range surfaces {
		rising += surface.Flux(1)
	}
	for _, c := range t.charges {
		rising, sinking = rising+max(c.Q, 0)/t.scene.Permittivity, sinking+max(-c.Q, 0)/t.scene.Permittivity
	}
	sign := 1.0
	if sinking > 2*rising { // in a neutralising background, lines have only their ends on charges
		sign, surfaces = -1, nil
	}
	quantum := max(rising, sinking) / float64(count)
	if !(quantum > t.feeble*t.spacing) {
		return nil
	}

	var lines [][]field.Point // at first only their starts
	for _, c := range t.charges {
		rays := int(math.Round(sign * c.Q / t.scene.Permittivity / quantum))
		for k := range rays {
			sin, cos := math.Sincos(2 * math.Pi * (float64(k) + 0.5) / float64(rays))
			lines = append(lines, []field.Point{c.At.Add(field.Point{X: cos, Y: sin}.Scale(max(c.Sigma, 2*t.spacing)))})
		}
	}
	for _, surface := range surfaces {
		for _, e := range surface.Shares(1, quantum) {
			lines = append(lines, []field.Point{e.At, e.Start})
		}
	}
	parallel.For(len(lines), func(k int) {
		last := len(lines[k]) - 1
		if lines[k] = append(lines[k][:last], t.Follow(lines[k][last], sign)...); sign < 0 {
			slices.Reverse(lines[k])
		}
	})
	return lines
}
