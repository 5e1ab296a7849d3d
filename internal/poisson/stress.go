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
	screened  bool           // whether no field reaches its features, as on the outside of a shield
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
	// Applied says that a field comes from beyond the domain.
	Applied bool
}

// Surfaces measures each conductor.
//
// The force is Maxwell's stress on a contour that follows the surface, except that it goes round each feature and
// wire at a few cells' distance. So the pull on a sharp edge, where the field is infinite, is counted in full.
func (r Reader) Surfaces(ctx context.Context, survey Survey, conductors []Conductor) ([]Surface, error) {
	discs := r.discs(survey)
	surfaces := make([]Surface, len(r.Conductors))
	looks := make([]firstLook, parallel.Workers())
	for first := 0; first < len(surfaces); first += len(looks) {
		looks = looks[:min(len(looks), len(surfaces)-first)]
		parallel.For(len(looks), func(k int) { looks[k] = r.lookAt(first+k, survey.Draft, discs[first+k]) })
		for k, look := range looks {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			surfaces[first+k] = r.surface(survey, look, conductors[first+k])
		}
	}
	for _, w := range r.Wires {
		r.measureWire(&surfaces[w.Conductor], w, conductors[w.Conductor].Charge/r.girth(w.At.X), survey.Potential)
	}
	for _, f := range r.Features {
		if f.Sharp && !surfaces[f.Conductor].screened {
			surfaces[f.Conductor].PeakField = math.Inf(1)
		}
	}
	return surfaces, nil
}

// mostDiscs is how many a conductor may have for its force to be measured.
const mostDiscs = 1000

// firstLook is what can be prepared for a conductor without reading the device, and so beside the others.
type firstLook struct {
	conductor      int
	discs          []disc
	spacing, least float64 // of the elements along the surface, and the finest that is worth trying
	surface, rims  gauges
}

func (r Reader) lookAt(conductor int, draft bool, discs []disc) firstLook {
	const draftElements, firstElements, mostElements = 48, 128, 16384
	const finest = 0.7 // cells
	look := firstLook{conductor: conductor, discs: discs}
	if len(discs) > mostDiscs {
		return look
	}
	runs := r.runs()[conductor]
	length := 0.0
	for _, run := range runs {
		length += run.length()
	}
	look.spacing = length / firstElements
	look.least = max(finest*r.h, length/mostElements)
	if draft {
		look.spacing = max(length/draftElements, r.h)
		look.least = look.spacing
	}
	look.surface = r.gaugesAt(r.surfaceOf(runs, max(look.spacing, look.least)))
	rims := make([][]Element, len(discs))
	parallel.For(len(rims), func(d int) { rims[d] = r.rimOf(discs, d) })
	look.rims = r.gaugesAt(slices.Concat(rims...))
	return look
}

func (r Reader) surface(survey Survey, look firstLook, state Conductor) Surface {
	if len(look.discs) > mostDiscs {
		return Surface{Force: field.Point{X: math.NaN(), Y: math.NaN()}, PeakField: math.Inf(1)}
	}
	s := Surface{Points: r.alongSurface(survey.Potential, look)}
	for _, p := range s.Points {
		pull := r.stress(p).Scale(r.outsideDiscs(p.Element, look.discs))
		s.Force = s.Force.Add(pull)
		s.Pull += pull.Norm()
		s.PeakField = max(s.PeakField, math.Abs(p.Field.Dot(p.Normal)))
		if r.unevenOf(look.conductor) != nil { // whose field also runs along it
			s.PeakField = max(s.PeakField, p.Field.Norm())
		}
	}
	const noise = 1e-6 // of the peak
	strongest := 0.0
	rims := look.rims.read(survey.Potential)
	for _, p := range rims {
		s.Force = s.Force.Add(r.stress(p))
		strongest = max(strongest, p.Field.Norm())
	}
	// A shield that fills the domain has its corners where nothing can be read, but a grounded one keeps all field in.
	grounded := !state.Floating && state.Potential == 0 && !survey.Applied
	known := len(rims) > 0 || grounded || s.PeakField == 0
	s.screened = known && strongest <= noise*s.PeakField
	return s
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
func (r Reader) alongSurface(potential backend.Array, look firstLook) []SurfacePoint {
	points := look.surface.read(potential)
	for spacing := look.spacing; spacing > look.least && !r.follows(points, look.discs); {
		spacing /= 3
		points = r.gaugesAt(r.surfaceOf(r.runs()[look.conductor], max(spacing, look.least))).read(potential)
	}
	return points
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
	for _, p := range r.gaugesAt(round).read(potential) {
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
