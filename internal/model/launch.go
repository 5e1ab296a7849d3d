package model

import (
	"cmp"
	"math"

	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Launches returns where each particle of a beam starts: evenly across its velocity, from its right to its left.
// A beam at rest lies along y or, about an axis, along x.
func Launches(s scene.Scene, p *scene.Particle) []field.Point {
	if p.Count == 1 {
		return []field.Point{p.At}
	}
	across := field.Point{Y: 1}
	switch {
	case p.Velocity != field.Point{}:
		speed := p.Velocity.Norm()
		across = field.Point{X: -p.Velocity.Y / speed, Y: p.Velocity.X / speed}
	case physics.GeometryOf(s.Geometry).Mirrored:
		across = field.Point{X: 1}
	}
	places := make([]field.Point, p.Count)
	for k := range places {
		share := float64(2*k+1-p.Count) / float64(2*p.Count-2)
		places[k] = p.At.Add(across.Scale(share * p.Width))
	}
	return places
}

// Voltage returns roughly the differences of potential that a scene sets up, without solving it.
func Voltage(s scene.Scene) float64 {
	const withoutSources = 100
	size := Extent(s)
	perCharge := 1 / (2 * math.Pi * s.Permittivity)
	if !physics.GeometryOf(s.Geometry).Endless {
		perCharge *= 4 / size // an eighth of the way across
	}
	volts := s.AppliedField.Norm() * size
	for _, o := range s.Objects {
		switch o := o.(type) {
		case *scene.Charge:
			volts = max(volts, math.Abs(o.Q)*perCharge)
		case *scene.Charged:
			volts = max(volts, math.Abs(o.Q)*perCharge)
		case *scene.Conductor:
			if o.Floating {
				volts = max(volts, math.Abs(o.Charge)*perCharge)
			} else {
				volts = max(volts, math.Abs(o.Potential))
			}
		}
	}
	return cmp.Or(volts, withoutSources)
}

// Extent returns the longer side of a scene's picture, which about an axis has both halves.
func Extent(s scene.Scene) float64 {
	size := s.Domain.Size()
	if physics.GeometryOf(s.Geometry).Mirrored {
		size.X *= 2
	}
	return max(size.X, size.Y)
}

// fallSpeed returns the speed that a particle gains from rest through a voltage.
func fallSpeed(p *scene.Particle, volts float64) float64 {
	return math.Sqrt(2*math.Abs(p.Q)/p.Mass) * math.Sqrt(volts)
}

// Crossing returns roughly the time that the quickest particle of a scene takes to cross it, without solving it.
func Crossing(s scene.Scene) float64 {
	volts := Voltage(s)
	fastest := 0.0
	for _, p := range scene.All[*scene.Particle](s) {
		fastest = max(fastest, p.Velocity.Norm(), fallSpeed(p, volts))
	}
	return min(max(Extent(s)/cmp.Or(fastest, 1), 1e-200), 1e200)
}

// ArrowScale relates the velocity of a particle to the arrow that launches it. A short arrow is in proportion to the
// speed, and a long one to its logarithm, so that any particle has an arrow of a handy length.
type ArrowScale struct{ length, volts float64 }

// NewArrowScale returns the scale of a scene, which does not depend on its particles.
func NewArrowScale(s scene.Scene) ArrowScale { return ArrowScale{Extent(s) / 11, Voltage(s)} }

func (a ArrowScale) speed(p *scene.Particle) float64 { return cmp.Or(fallSpeed(p, a.volts), 1) }

// Arrow returns the arrow of a particle, from its tail to its tip.
func (a ArrowScale) Arrow(p *scene.Particle) field.Point {
	speed := p.Velocity.Norm()
	if speed == 0 {
		return field.Point{}
	}
	return p.Velocity.Scale(a.length * math.Asinh(speed/a.speed(p)) / speed)
}

// Velocity returns the one that an arrow gives to a particle.
func (a ArrowScale) Velocity(p *scene.Particle, arrow field.Point) field.Point {
	length := arrow.Norm()
	if length == 0 {
		return field.Point{}
	}
	return arrow.Scale(a.speed(p) * math.Sinh(length/a.length) / length)
}

// ElementaryCharge is that of a proton in C, and so an electronvolt in J.
const ElementaryCharge = 1.602176634e-19

// EnergyUnit returns the one that suits a particle, with its size in joules: electronvolts, unless it is a grain.
func EnergyUnit(p *scene.Particle) (unit string, joules float64) {
	const grain = 1e-18 // kg
	if p.Mass >= grain {
		return "J", 1
	}
	return "eV", ElementaryCharge
}
