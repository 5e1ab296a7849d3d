package poisson

import (
	"context"
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// Surface is what the field does to a conductor.
type Surface struct {
	Points    []SurfacePoint // in order along the outline
	Force     field.Point    // over ε and the depth; NaN if it has over a thousand corners
	Pull      float64        // the sum of the sizes of the pulls that make it up
	PeakField float64        // +Inf at a sharp corner
}

// SurfacePoint is an element with the field on it.
type SurfacePoint struct {
	Element
	Field    field.Point
	Relative float64 // the permittivity there
}

// stress returns Maxwell's, integrated over an element.
func (r Reader) stress(p SurfacePoint) field.Point {
	pull := p.Field.Scale(p.Field.Dot(p.Normal)).Sub(p.Normal.Scale(p.Field.Dot(p.Field) / 2))
	if r.Turned { // the pulls away from the axis cancel
		pull = field.Point{Y: pull.Y * r.girth(p.At.X)}
	}
	return pull.Scale(p.Relative * p.Length)
}

// Survey says how closely surfaces are looked at.
type Survey struct {
	Potential backend.Array
	Draft     bool
	// Clearance returns how far a point is from any charge in space.
	Clearance func(field.Point) float64
	// Filled says that there may be charge anywhere, which Clearance does not know of.
	Filled bool
}

// Surfaces measures each conductor.
//
// The force is Maxwell's stress on a contour that follows the surface, except that it goes round each feature and
// wire at a few cells' distance. So the pull on a sharp edge, where the field is infinite, is counted in full.
func (r Reader) Surfaces(ctx context.Context, survey Survey, conductors []Conductor) ([]Surface, error) {
	const mostDiscs = 1000
	discs := r.discs(survey)
	surfaces := make([]Surface, len(r.Conductors))
	for k := range surfaces {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s := &surfaces[k]
		if len(discs[k]) > mostDiscs {
			*s = Surface{Force: field.Point{X: math.NaN(), Y: math.NaN()}, PeakField: math.Inf(1)}
			continue
		}
		s.Points = r.alongSurface(survey, k, discs[k])
		for _, p := range s.Points {
			pull := r.stress(p).Scale(r.outsideDiscs(p.Element, discs[k]))
			s.Force = s.Force.Add(pull)
			s.Pull += pull.Norm()
			s.PeakField = max(s.PeakField, math.Abs(p.Field.Dot(p.Normal)))
			if r.unevenOf(k) != nil { // whose field also runs along it
				s.PeakField = max(s.PeakField, p.Field.Norm())
			}
		}
		rims := make([][]Element, len(discs[k]))
		parallel.For(len(rims), func(d int) { rims[d] = r.rimOf(discs[k], d) })
		for _, p := range r.read(survey.Potential, slices.Concat(rims...)) {
			s.Force = s.Force.Add(r.stress(p))
		}
	}
	for _, w := range r.Wires {
		r.measureWire(&surfaces[w.Conductor], w, conductors[w.Conductor].Charge/r.girth(w.At.X), survey.Potential)
	}
	for _, f := range r.Features {
		if f.Sharp && surfaces[f.Conductor].PeakField > 0 {
			surfaces[f.Conductor].PeakField = math.Inf(1)
		}
	}
	return surfaces, nil
}

// discs returns those of each conductor. They keep clear of all else that feels a force.
func (r Reader) discs(survey Survey) [][]disc {
	const narrowest = 1.5 // cells
	discs := make([][]disc, len(r.Conductors))
	add := func(conductor int, centre field.Point, size float64) {
		limit := size + r.berth(survey, centre, size)
		toOther, _ := r.toOtherConductor(centre, conductor, 2*limit)
		room := min(toOther/2, 0.9*r.toClosedSide(centre), survey.Clearance(centre))
		discs[conductor] = append(discs[conductor], disc{centre, min(max(room, size+narrowest*r.h), 0.9*toOther)})
	}
	for _, f := range r.Features {
		add(f.Conductor, f.At, f.Size)
	}
	for _, w := range r.Wires {
		add(w.Conductor, w.At, 0)
	}
	return discs
}

// berth returns how far the contour should keep from a feature of some size. The error of the stress falls as the
// square of that, but the force on any dielectric or density within it would be counted too.
func (r Reader) berth(survey Survey, centre field.Point, size float64) float64 {
	const usual, wide, fewFeatures = 7, 14, 32
	if survey.Filled || len(r.Dielectrics) > 0 || len(r.Features) > fewFeatures {
		return usual * r.h
	}
	box := r.Grid.Bounds()
	room := min(box.Max.X-centre.X, centre.Y-box.Min.Y, box.Max.Y-centre.Y)
	if !r.Turned {
		room = min(room, centre.X-box.Min.X)
	}
	return min(max(0.9*room-size, usual*r.h), wide*r.h)
}

// alongSurface reads the field on a conductor, at elements that are short enough to follow it.
func (r Reader) alongSurface(survey Survey, conductor int, discs []disc) []SurfacePoint {
	const draftElements, firstElements, mostElements = 48, 128, 16384
	const finest = 0.7 // cells
	runs := r.runs()[conductor]
	length := 0.0
	for _, run := range runs {
		length += run.length()
	}
	if survey.Draft {
		return r.read(survey.Potential, r.surfaceOf(runs, max(length/draftElements, r.h)))
	}
	least := max(finest*r.h, length/mostElements)
	for spacing := length / firstElements; ; spacing /= 3 {
		points := r.read(survey.Potential, r.surfaceOf(runs, max(spacing, least)))
		if spacing <= least || r.follows(points, discs) {
			return points
		}
	}
}

// follows reports whether the field changes little from each point to the next, outside the discs.
func (r Reader) follows(points []SurfacePoint, discs []disc) bool {
	const mostChange = 0.06 // of the peak
	peak, change := 0.0, 0.0
	for k, p := range points {
		if r.outsideDiscs(p.Element, discs) == 0 {
			continue
		}
		peak = max(peak, p.Field.Norm())
		next := points[(k+1)%len(points)]
		if next.At.Sub(p.At).Norm() < 1.1*p.Length {
			change = max(change, math.Abs(next.Field.Norm()-p.Field.Norm()))
		}
	}
	return change <= mostChange*peak
}

// read returns the field on the outer side of some elements.
func (r Reader) read(potential backend.Array, elements []Element) []SurfacePoint {
	points := make([]SurfacePoint, len(elements))
	locals := make([]Local, len(elements))
	parallel.For(len(elements), func(k int) {
		e := elements[k]
		viewpoint := e.At.Add(e.Normal.Scale(nudge * r.h))
		locals[k], _ = r.local(r.Grid, e.At, viewpoint) // nothing can be seen only deep in a crack, where E is 0
		points[k] = SurfacePoint{Element: e, Relative: r.relativeAt(viewpoint)}
	})
	for k, e := range Fields(potential, locals) {
		points[k].Field = e
	}
	return points
}

// Fields reads E for some locals, from a potential on their grid.
func Fields(potential backend.Array, locals []Local) []field.Point {
	count := 0
	for _, local := range locals {
		count += len(local.Potential.Samples)
	}
	indices := make([]int32, 0, count)
	for _, local := range locals {
		for _, sample := range local.Potential.Samples {
			indices = append(indices, int32(sample))
		}
	}
	values := potential.Gather(indices)
	fields := make([]field.Point, len(locals))
	for k, local := range locals {
		fields[k] = local.field(values)
		values = values[len(local.Potential.Samples):]
	}
	return fields
}

// measureWire gives a wire the field of its own charge, and twice that which it stands in.
func (r Reader) measureWire(s *Surface, w Wire, charge float64, potential backend.Array) {
	const count = 16
	if len(w.figure.Ellipses) == 0 {
		s.PeakField = math.Inf(1)
		return
	}
	var round []Element
	for k := range count {
		normal := polar(1, 2*math.Pi*float64(k)/count)
		round = append(round, Element{w.At.Add(normal.Scale(w.Radius)), normal, 0})
	}
	var outer field.Point
	for _, p := range r.read(potential, round) {
		outer = outer.Add(p.Normal.Scale(p.Field.Dot(p.Normal) / count))
	}
	e := w.figure.Ellipses[0]
	for k := range count {
		angle := 2 * math.Pi * float64(k) / count
		velocity := e.At(angle + math.Pi/2).Sub(e.Centre) // of the point, as the angle turns
		normal := normalOf(velocity)
		strength := charge/(2*math.Pi*w.relative*velocity.Norm()) + 2*outer.Dot(normal)
		element := Element{w.At.Add(e.At(angle).Sub(e.Centre)), normal, 2 * math.Pi * velocity.Norm() / count}
		s.Points = append(s.Points, SurfacePoint{element, normal.Scale(strength), w.relative})
		s.PeakField = max(s.PeakField, math.Abs(strength))
	}
}
