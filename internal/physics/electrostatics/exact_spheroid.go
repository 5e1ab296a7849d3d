package electrostatics

import (
	"math"

	"fieldlab/internal/model"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// spheroid is a lone body of metal or dielectric, in a field along the axis. It is a thin disc if it has no height.
type spheroid struct {
	uncharged
	y, radius, height float64 // of its centre; and its half axes
	applied           uniform
	screened          float64 // the share of the applied field that is missing inside
	raised            float64 // the volts that its own charge gives it
}

// loneSpheroid solves a turned scene that holds one such body. It may be half sunk in a plane.
func loneSpheroid(s scene.Scene) (solution, bool) {
	if len(s.Objects) != 1 || !model.IsOpen(s.Domain) {
		return nil, false
	}
	shaped, ok := s.Objects[0].(scene.Shaped)
	if !ok {
		return nil, false
	}
	found, ok := spheroidOf(shaped.Area())
	floor := planeOf(s.Domain)
	if !ok || floor.sign != 0 && !isLevelWith(s, floor.y, found.y) {
		return nil, false
	}
	found.applied = uniform{e: s.AppliedField}
	if floor.sign != 0 {
		found.applied.level = s.AppliedField.Y * floor.y
	}
	switch body := s.Objects[0].(type) {
	case *scene.Dielectric:
		gain := (body.Relative - 1) * found.radius * found.radius * found.height * found.tail(0) / 2
		found.screened = gain / (1 + gain)
		return found, found.height > 0 && body.RelativeFormula == ""
	case *scene.Conductor:
		found.screened = 1
		found.raised = body.Potential - found.applied.Potential(field.Point{Y: found.y})
		if body.Floating { // on an insulating plane, its image has as much charge again
			found.raised = (1 + floor.sign) * body.Charge / (4 * math.Pi * s.Permittivity) * found.fall(0)
		}
		shorted := floor.sign < 0 && (body.Floating || body.Potential != 0)
		return found, !shorted && body.PotentialFormula == ""
	}
	return nil, false
}

// spheroidOf reports whether a region is a circle or an upright ellipse on the axis, or a disc of no thickness.
func spheroidOf(r *scene.Region) (spheroid, bool) {
	box := r.Figure().Bounds()
	found := spheroid{y: box.Centre().Y, radius: box.Max.X, height: box.Size().Y / 2}
	ok := false
	switch shape := r.Shape.(type) {
	case *scene.Circle:
		ok = shape.At.X == 0
	case *scene.Ellipse:
		ok = shape.At.X == 0 && math.Mod(shape.Angle, 90) == 0
	case *scene.Segment:
		ok = found.height == 0 && box.Min.X <= 0
	}
	return found, ok && found.radius > 0 && !r.Outside
}

// confocal returns the λ of the spheroid through p, whose squared half axes are radius² + λ and height² + λ.
func (s spheroid) confocal(p field.Point) float64 {
	aa, cc := s.radius*s.radius, s.height*s.height
	xx, yy := p.X*p.X, (p.Y-s.y)*(p.Y-s.y)
	half := (xx + yy - aa - cc) / 2
	product := xx*cc + yy*aa - aa*cc
	root := math.Sqrt(max(half*half+product, 0))
	if half < 0 {
		return product / (root - half)
	}
	return half + root
}

// fall returns ½∫ds/((radius² + s)·√(height² + s)) from λ on, which is the potential there if q = 4πε.
func (s spheroid) fall(lambda float64) float64 {
	focus := math.Sqrt(math.Abs(s.radius*s.radius - s.height*s.height))
	height := math.Sqrt(s.height*s.height + lambda)
	switch {
	case s.radius > s.height:
		return math.Atan2(focus, height) / focus
	case s.radius < s.height:
		return math.Atanh(focus/height) / focus
	}
	return 1 / height
}

// tail returns ∫ds/((radius² + s)·(height² + s)^1.5) from λ on, with which the induced potential dies away.
func (s spheroid) tail(lambda float64) float64 {
	const nearlyRound = 1e-3 // where the closed form cancels, and its series takes over
	flatness := s.radius*s.radius - s.height*s.height
	height := math.Sqrt(s.height*s.height + lambda)
	u := flatness / (height * height)
	if math.Abs(u) < nearlyRound {
		return 2 * (1.0/3 - u/5 + u*u/7 - u*u*u/9) / (height * height * height)
	}
	return 2 * (1/height - s.fall(lambda)) / flatness
}

// shelter returns the share of the applied potential, counted from the centre, that is missing on a confocal spheroid.
func (s spheroid) shelter(lambda float64) float64 {
	if lambda <= 0 {
		return s.screened
	}
	return s.screened * s.tail(lambda) / s.tail(0)
}

func (s spheroid) Potential(p field.Point) float64 {
	lambda := max(s.confocal(p), 0)
	return s.applied.Potential(p) + s.applied.e.Y*(p.Y-s.y)*s.shelter(lambda) + s.raised*s.fall(lambda)/s.fall(0)
}

func (s spheroid) Field(p field.Point) field.Point {
	lambda := s.confocal(p)
	along := s.applied.e.Scale(1 - s.shelter(lambda))
	if lambda <= 0 {
		return along
	}
	aa, cc := s.radius*s.radius+lambda, s.height*s.height+lambda
	normal := field.Point{X: p.X / aa, Y: (p.Y - s.y) / cc}
	strength := s.raised/s.fall(0) + 2*s.applied.e.Y*normal.Y*s.screened/s.tail(0)
	return along.Add(normal.Scale(strength / (aa * math.Sqrt(cc) * normal.Dot(normal))))
}
