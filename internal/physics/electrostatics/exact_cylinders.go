package electrostatics

import (
	"math"
	"slices"

	"fieldlab/internal/model"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// cylinderOf reports whether a region of a planar scene is a circle that the domain holds, or all outside one.
func cylinderOf(s scene.Scene, r *scene.Region) (round shell, radius float64, ok bool) {
	circle, ok := r.Shape.(*scene.Circle)
	if !ok {
		return shell{}, 0, false
	}
	round, _ = shellOf(s, r)
	reach := field.Point{X: circle.Radius, Y: circle.Radius}
	return round, circle.Radius, holds(s, field.Box{Min: circle.At.Sub(reach), Max: circle.At.Add(reach)})
}

// lineCharge returns one of no width.
func lineCharge(s scene.Scene, at field.Point, q float64) solution {
	return induced{evenShell{shell{centre: at}, 2, q, s.Permittivity}}
}

// reflection is what a cylinder adds to the field of sources outside it, by Milne-Thomson's circle theorem.
type reflection struct {
	uncharged
	sources solution
	centre  field.Point
	radius  float64
	share   float64 // (εr − 1)/(εr + 1), which is 1 for metal
}

// inverse returns the point within the cylinder that stands for p, and (radius/r)² if that is another.
func (r reflection) inverse(p field.Point) (field.Point, float64) {
	d := p.Sub(r.centre)
	ratio := min(r.radius*r.radius/d.Dot(d), 1)
	return r.centre.Add(d.Scale(ratio)), ratio
}

func (r reflection) Potential(p field.Point) float64 {
	image, _ := r.inverse(p)
	return r.share * (r.sources.Potential(r.centre) - r.sources.Potential(image))
}

func (r reflection) Field(p field.Point) field.Point {
	image, ratio := r.inverse(p)
	e := r.sources.Field(image)
	if ratio < 1 {
		d := p.Sub(r.centre)
		e = e.Sub(d.Scale(2 * e.Dot(d) / d.Dot(d)))
	}
	return e.Scale(-r.share * ratio)
}

// besideCylinder solves a planar scene of charges and an applied field, outside one cylinder of metal or dielectric.
func besideCylinder(s scene.Scene) (solution, bool) {
	charges := scene.All[*scene.Charge](s)
	bodies := scene.All[scene.Shaped](s)
	if !model.IsOpen(s.Domain) || len(bodies) != 1 || len(charges)+1 != len(s.Objects) {
		return nil, false
	}
	round, radius, ok := cylinderOf(s, bodies[0].Area())
	touches := func(c *scene.Charge) bool { return c.At.Sub(round.centre).Norm() < radius+clearWidths*c.Sigma }
	if !ok || round.inner > 0 || slices.ContainsFunc(charges, touches) {
		return nil, false
	}
	sources := &openSpace{charges, s.Permittivity, s.AppliedField}
	mirror := reflection{sources: sources, centre: round.centre, radius: radius, share: 1}
	switch body := bodies[0].(type) {
	case *scene.Dielectric:
		mirror.share = (body.Relative - 1) / (body.Relative + 1)
		return superposition{sources, mirror}, body.RelativeFormula == ""
	case *scene.Conductor:
		q := body.Charge
		if !body.Floating { // which leaves the plane neutral
			q = 0
			for _, c := range charges {
				q -= c.Q
			}
		}
		sum := superposition{sources, mirror, lineCharge(s, round.centre, q)}
		volts := sum.Potential(round.centre.Add(field.Point{X: radius}))
		if !body.Floating {
			sum = append(sum, uniform{level: body.Potential - volts})
			volts = body.Potential
		}
		return amongMetal{sum, []shell{round}, []float64{volts}}, body.PotentialFormula == ""
	}
	return nil, false
}

// twoCylinders solves a planar scene of two held conductors: wires in open space, or a core anywhere in its shield.
// Their field is that of opposite line charges, at the two points that are each other's inverse in both circles.
func twoCylinders(s scene.Scene) (solution, bool) {
	pair := scene.All[*scene.Conductor](s)
	unheld := func(c *scene.Conductor) bool { return c.Floating || c.PotentialFormula != "" }
	if len(pair) != 2 || len(s.Objects) != 2 || slices.ContainsFunc(pair, unheld) || s.AppliedField != (field.Point{}) {
		return nil, false
	}
	if pair[0].Outside {
		slices.Reverse(pair)
	}
	core, a, coreFits := cylinderOf(s, pair[0].Area())
	other, b, otherFits := cylinderOf(s, pair[1].Area())
	way := other.centre.Sub(core.centre)
	d := way.Norm()
	apart := d > a+b && model.IsOpen(s.Domain)
	if pair[1].Outside {
		apart = d+a < b
	}
	if !coreFits || !otherFits || pair[0].Outside || !apart {
		return nil, false
	}
	// The points lie at t·way from the core's centre, where d²t² − middle·t + a² = 0.
	middle := d*d + a*a - b*b
	near := 2 * a * a / (middle + math.Copysign(math.Sqrt(middle*middle-4*a*a*d*d), middle))
	lines := func(q float64) superposition {
		sum := superposition{lineCharge(s, core.centre.Add(way.Scale(near)), q)}
		if d > 0 { // or else the other is at infinity
			sum = append(sum, lineCharge(s, core.centre.Add(way.Scale(a*a/(near*d*d))), -q))
		}
		return sum
	}
	onCore, onOther := core.centre.Add(field.Point{X: a}), other.centre.Add(field.Point{X: b})
	sum := lines((pair[0].Potential - pair[1].Potential) / (lines(1).Potential(onCore) - lines(1).Potential(onOther)))
	sum = append(sum, uniform{level: pair[0].Potential - sum.Potential(onCore)})
	return amongMetal{sum, []shell{core, other}, []float64{pair[0].Potential, pair[1].Potential}}, true
}
