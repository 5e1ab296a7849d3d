package editor

import (
	"math"

	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// The functions here make each tool's object from a stroke, with values that suit the scene.

// sigma returns the width of a new bump, which the grid resolves.
func (s stroke) sigma() float64 {
	if physics.GeometryOf(s.scene.Geometry).OfBalls {
		return s.unit
	}
	return max(2*s.unit, Rounded(2.6*s.scene.Domain.Spacing(), 2))
}

// charge places charges as strong as the strongest that is there, so that they can be seen.
func charge(sign float64) func(stroke) scene.Object {
	return func(s stroke) scene.Object {
		q := 0.0
		for _, c := range scene.All[*scene.Charge](s.scene) {
			q = max(q, math.Abs(c.Q))
		}
		if q == 0 {
			q = s.usualCharge()
		}
		return &scene.Charge{At: s.end(), Q: sign * q, Sigma: s.sigma()}
	}
}

// usualCharge is 1 nC/m in a vacuum. Where charges are not per metre, it is that over the picture's order of size.
func (s stroke) usualCharge() float64 {
	length := 1.0
	if !physics.GeometryOf(s.scene.Geometry).Endless {
		length = math.Pow(10, math.Round(math.Log10(100*s.unit)))
	}
	return Rounded(113*s.scene.Permittivity*length, 1)
}

// conductor places one that is grounded among charges and floats in an applied field. Otherwise it places a positive
// and a negative one in turn. In an open plane the first is charged, since a potential alone makes no field.
func conductor(s stroke) scene.Object {
	c := &scene.Conductor{Region: s.region()}
	var last scene.Conductor
	others := scene.All[*scene.Conductor](s.scene)
	if len(others) > 0 {
		last = *others[len(others)-1]
	}
	switch {
	case len(scene.All[*scene.Charge](s.scene))+len(scene.All[*scene.Charged](s.scene)) > 0:
	case s.scene.AppliedField != (field.Point{}):
		c.Floating = true
	case len(others) == 0 && s.scene.Domain.Left == scene.Open && physics.GeometryOf(s.scene.Geometry).Endless:
		c.Floating = true
		c.Charge = s.usualCharge()
	case last.Floating && last.Charge != 0:
		c.Floating = true
		c.Charge = -last.Charge
	case !last.Floating && last.PotentialFormula == "" && last.Potential != 0:
		c.Potential = -last.Potential
	default:
		c.Potential = 1
	}
	return c
}

func dielectric(s stroke) scene.Object { return &scene.Dielectric{Region: s.region(), Relative: 4} }

func loop(s stroke) scene.Object { return &scene.Loop{Region: s.region()} }

func trace(curve string) func(stroke) scene.Object {
	return func(s stroke) scene.Object { return &scene.Trace{At: s.end(), Curve: curve} }
}

func pluck(s stroke) scene.Object {
	return &scene.Pluck{At: s.end(), Amplitude: 1, Sigma: s.sigma(), Time: s.now}
}

func strike(s stroke) scene.Object {
	velocity := Rounded(s.scene.Speed/s.sigma()/2, 3)
	return &scene.Strike{At: s.end(), Velocity: velocity, Sigma: s.sigma(), Time: s.now}
}

// frequency returns that of the last source, so that a new one interferes with it, or else one that the grid resolves.
func (s stroke) frequency() float64 {
	others := scene.All[*scene.Source](s.scene.Expanded())
	if len(others) > 0 {
		return others[len(others)-1].Frequency
	}
	wavelength := max(6.7*s.unit, 20*s.scene.Domain.Spacing())
	return Rounded(s.scene.Speed/wavelength, 2)
}

func pointSource(s stroke) scene.Object {
	source := scene.NewSource()
	source.Line = false
	source.Frequency = s.frequency()
	source.At = s.end()
	source.Amplitude = 5
	return source
}

func lineSource(s stroke) scene.Object {
	source := scene.NewSource()
	source.Line = true
	source.Frequency = s.frequency()
	source.From, source.To = s.vertical()
	return source
}

func fixedWall(shape scene.Shape) scene.Object {
	return &scene.Wall{Region: scene.Region{Shape: shape}, Side: scene.Fixed}
}

func wall(s stroke) scene.Object { return fixedWall(s.outline()) }

func medium(s stroke) scene.Object {
	return &scene.Medium{Region: s.region(), Speed: Rounded(0.65*s.scene.Speed, 3), Grade: scene.Ungraded}
}

func lens(s stroke) scene.Object {
	s.shape = Lens
	return medium(s)
}

func slits(count int) func(stroke) scene.Object {
	return func(s stroke) scene.Object {
		wavelength := s.scene.Speed / s.frequency()
		opening := 0.7 * wavelength
		spacing := 2 * wavelength
		if count <= 2 {
			opening = 2 * wavelength / float64(count*count)
			spacing = 3 * wavelength
		}
		from, to := s.vertical()
		return fixedWall(&scene.Slits{
			From:    from,
			To:      to,
			Width:   s.unit,
			Count:   count,
			Opening: Rounded(opening, 2),
			Spacing: Rounded(spacing, 2),
		})
	}
}

func mirror(s stroke) scene.Object {
	vertex := s.start()
	focus := s.end()
	if vertex == focus {
		focus.X -= 20 * s.unit
	}
	aperture := Rounded(3.5*focus.Sub(vertex).Norm(), 2)
	return fixedWall(&scene.Parabola{At: vertex, Focus: focus, Aperture: aperture, Width: s.unit})
}

func cut(s stroke) scene.Object {
	from, to := s.horizontal(0.96)
	return &scene.Cut{From: from, To: to}
}

// arcCut spans a wide fan round the direction of the drag.
func arcCut(s stroke) scene.Object {
	const halfFan = 75
	arm := s.end().Sub(s.start())
	if arm == (field.Point{}) {
		arm.X = 30 * s.unit
	}
	middle := math.Round(math.Atan2(arm.Y, arm.X) * 180 / math.Pi)
	angles := [2]float64{middle - halfFan, middle + halfFan}
	return &scene.Cut{Curved: true, Arc: scene.Arc{At: s.start(), Radius: Rounded(arm.Norm(), 3), Angles: angles}}
}

func probe(s stroke) scene.Object { return &scene.Probe{At: s.end()} }

func ruler(s stroke) scene.Object {
	from, to := s.line(field.Point{X: 10 * s.unit})
	return &scene.Ruler{From: from, To: to}
}

func label(s stroke) scene.Object { return &scene.Label{At: s.end(), Text: "Label"} }
