package editor

import (
	"math"
	"slices"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Tool is what a press on empty space does.
type Tool struct {
	Name    string
	Key     rune
	Physics string // or empty, for both
	Hint    string
	Shaped  bool // whether it draws the editor's Shape

	make  func(stroke) scene.Object
	trail bool // whether a drag leaves one object after another
}

// Shapes lists what a shaped tool can draw.
var Shapes = []string{"circle", "rectangle", "bar", "ellipse", "triangle", "lens", "freehand area", "freehand line"}

// The tools that place nothing.
var (
	Select = &Tools[0]
	Pan    = &Tools[1]
)

const shapeHint = "Click, or drag to set its size"

// Tools lists every tool.
var Tools = []Tool{
	{Name: "Select", Key: 'v', Hint: "Drag an object or its handles; drag on empty space to select many"},
	{Name: "Pan", Key: 'h', Hint: "Drag to pan; scroll to zoom"},
	{Name: "+ charge", Key: 'p', Physics: scene.Electrostatics, Hint: "Click to place a positive line charge", make: charge(1)},
	{Name: "− charge", Key: 'n', Physics: scene.Electrostatics, Hint: "Click to place a negative line charge", make: charge(-1)},
	{Name: "Conductor", Key: 'c', Physics: scene.Electrostatics, Hint: shapeHint, Shaped: true, make: conductor},
	{Name: "Dielectric", Key: 'd', Physics: scene.Electrostatics, Hint: shapeHint, Shaped: true,
		make: func(s stroke) scene.Object { return &scene.Dielectric{Region: s.region(s.shape), Relative: 4} }},
	{Name: "Gauss loop", Key: 'g', Physics: scene.Electrostatics, Hint: shapeHint, Shaped: true,
		make: func(s stroke) scene.Object { return &scene.Loop{Region: s.region(s.shape)} }},
	{Name: "Field line", Key: 'f', Physics: scene.Electrostatics, Hint: "Click for the field line through a point", make: trace(scene.FieldLine)},
	{Name: "Equipotential", Key: 'e', Physics: scene.Electrostatics, Hint: "Click for the equipotential through a point", make: trace(scene.Equipotential)},

	{Name: "Pluck", Key: 'p', Physics: scene.Membrane, Hint: "Click or drag to pluck the membrane", trail: true,
		make: func(s stroke) scene.Object {
			return &scene.Pluck{At: s.end(), Amplitude: 1, Sigma: s.sigma(), Time: s.now}
		}},
	{Name: "Strike", Key: 'k', Physics: scene.Membrane, Hint: "Click or drag to strike the membrane", trail: true,
		make: func(s stroke) scene.Object {
			return &scene.Strike{At: s.end(), Velocity: rounded(s.scene.Speed/s.sigma()/2, 3), Sigma: s.sigma(), Time: s.now}
		}},
	{Name: "Point source", Key: 's', Physics: scene.Membrane, Hint: "Click to place a source", make: source(false)},
	{Name: "Line source", Key: 'i', Physics: scene.Membrane, Hint: "Click for a plane wave, or drag a line", make: source(true)},
	{Name: "Wall", Key: 'w', Physics: scene.Membrane, Hint: shapeHint, Shaped: true, make: func(s stroke) scene.Object { return wall(s.region(s.shape).Shape) }},
	{Name: "Medium", Key: 'm', Physics: scene.Membrane, Hint: shapeHint, Shaped: true, make: func(s stroke) scene.Object { return medium(s, s.shape) }},
	{Name: "Slit", Key: '1', Physics: scene.Membrane, Hint: "Click for a screen across the tank, or drag one", make: slits(1)},
	{Name: "Double slit", Key: '2', Physics: scene.Membrane, Hint: "Click for a screen across the tank, or drag one", make: slits(2)},
	{Name: "Grating", Key: '3', Physics: scene.Membrane, Hint: "Click for a screen across the tank, or drag one", make: slits(6)},
	{Name: "Mirror", Key: '4', Physics: scene.Membrane, Hint: "Drag from the vertex of a parabola to its focus", make: mirror},
	{Name: "Lens", Key: '5', Physics: scene.Membrane, Hint: "Click, or drag from tip to tip", make: func(s stroke) scene.Object { return medium(s, "lens") }},

	{Name: "Cut", Key: 'l', Hint: "Click for a cut across the field, or drag one", make: func(s stroke) scene.Object {
		from, to := s.line(field.Point{X: 0.48 * s.scene.Domain.Size().X}, true)
		return &scene.Cut{From: from, To: to}
	}},
	{Name: "Probe", Key: 'o', Hint: "Click to read the field at a point", make: func(s stroke) scene.Object { return &scene.Probe{At: s.end()} }},
	{Name: "Ruler", Key: 'r', Hint: "Drag to measure a distance", make: func(s stroke) scene.Object {
		from, to := s.line(field.Point{X: 10 * s.unit}, false)
		return &scene.Ruler{From: from, To: to}
	}},
}

// Suits reports whether a tool can be used in a physics.
func (t *Tool) Suits(physics string) bool { return t.Physics == "" || t.Physics == physics }

// unit is the length from which new objects take their size: about a hundredth of the domain.
func (e *Editor) unit() float64 {
	size := e.scene.Domain.Size()
	return rounded(min(math.Sqrt(size.X*size.Y), 2*size.X, 2*size.Y)/100, 1)
}

// stroke is the path of the pointer since it was pressed.
type stroke struct {
	path  []field.Point
	unit  float64
	scene scene.Scene
	shape string
	now   float64
}

func (s stroke) end() field.Point { return s.path[len(s.path)-1] }
func (s stroke) sigma() float64   { return max(2*s.unit, rounded(2.6*s.scene.Domain.Spacing(), 2)) }

func (s stroke) freehand(t *Tool) bool {
	return t.Shaped && slices.Index(Shapes, s.shape) >= len(Shapes)-2
}

// line returns the ends of the drag or, after a mere click, the ends of a line that reaches so far each way.
// If it is to span the domain, it is centred along its own direction.
func (s stroke) line(reach field.Point, spanning bool) (from, to field.Point) {
	at, centre := s.path[0], s.scene.Domain.Centre()
	if at != s.end() {
		return at, s.end()
	}
	if spanning && reach.X != 0 {
		at.X = centre.X
	} else if spanning {
		at.Y = centre.Y
	}
	return at.Sub(reach), at.Add(reach)
}

func (s stroke) across() (from, to field.Point) {
	return s.line(field.Point{Y: s.scene.Domain.Size().Y / 2}, true)
}

func (s stroke) region(shape string) scene.Region {
	at, drag := s.path[0], s.end().Sub(s.path[0])
	if drag == (field.Point{}) {
		drag = field.Point{X: 12 * s.unit}
	}
	size, side := rounded(drag.Norm(), 3), field.Point{X: -drag.Y, Y: drag.X}
	from, to := s.line(field.Point{Y: 25 * s.unit}, false)
	switch {
	case shape == "rectangle":
		from, to = s.line(field.Point{X: 14 * s.unit, Y: 8 * s.unit}, false)
		return scene.Region{Shape: &scene.Rect{From: from, To: to}}
	case shape == "ellipse":
		return scene.Region{Shape: &scene.Ellipse{At: at, Radii: field.Point{X: size, Y: size / 2}, Angle: math.Round(math.Atan2(drag.Y, drag.X) * 180 / math.Pi)}}
	case shape == "triangle":
		back := at.Sub(drag.Scale(0.5))
		return scene.Region{Shape: &scene.Polygon{Points: []field.Point{at.Add(drag), back.Add(side.Scale(0.866)), back.Sub(side.Scale(0.866))}}}
	case shape == "lens":
		return scene.Region{Shape: &scene.Lens{From: from, To: to, Thickness: rounded(0.3*to.Sub(from).Norm(), 2)}}
	case shape == "freehand area" && len(s.path) > 2:
		return scene.Region{Shape: &scene.Polygon{Points: slices.Clone(s.path)}}
	case shape == "freehand line" && len(s.path) > 1:
		return scene.Region{Shape: &scene.Path{Points: slices.Clone(s.path), Width: s.unit}}
	case shape == "bar" || shape == "freehand line":
		return scene.Region{Shape: &scene.Segment{From: from, To: to, Width: 2 * s.unit}}
	}
	return scene.Region{Shape: &scene.Circle{At: at, Radius: size}}
}

// charge places charges as strong as the strongest that is there, so that they can be seen.
func charge(sign float64) func(stroke) scene.Object {
	return func(s stroke) scene.Object {
		q := 0.0
		for _, c := range scene.All[*scene.Charge](s.scene) {
			q = max(q, math.Abs(c.Q))
		}
		if q == 0 {
			q = rounded(113*s.scene.Permittivity, 1) // 1 nC/m in a vacuum
		}
		return &scene.Charge{At: s.end(), Q: sign * q, Sigma: s.sigma()}
	}
}

// conductor places a grounded conductor in a field that is already there, and otherwise alternately a positive and a negative one.
func conductor(s stroke) scene.Object {
	c := &scene.Conductor{Region: s.region(s.shape)}
	if len(scene.All[*scene.Charge](s.scene)) > 0 {
		return c
	}
	c.Floating = s.scene.AppliedField != (field.Point{})
	if others := scene.All[*scene.Conductor](s.scene); !c.Floating {
		if c.Potential = 1; len(others) > 0 && others[len(others)-1].Potential != 0 {
			c.Potential = -others[len(others)-1].Potential
		}
	}
	return c
}

func trace(curve string) func(stroke) scene.Object {
	return func(s stroke) scene.Object { return &scene.Trace{At: s.end(), Curve: curve} }
}

// frequency returns that of the scene's last source, so that a new one interferes with it, or else one that the grid resolves.
func (s stroke) frequency() float64 {
	if others := scene.All[*scene.Source](s.scene); len(others) > 0 {
		return others[len(others)-1].Frequency
	}
	return rounded(s.scene.Speed/max(6.7*s.unit, 20*s.scene.Domain.Spacing()), 2)
}

func source(line bool) func(stroke) scene.Object {
	return func(s stroke) scene.Object {
		o := scene.NewSource()
		if o.Line, o.Frequency = line, s.frequency(); line {
			o.From, o.To = s.across()
		} else {
			o.At, o.Amplitude = s.end(), 5
		}
		return o
	}
}

func wall(shape scene.Shape) scene.Object {
	return &scene.Wall{Region: scene.Region{Shape: shape}, Side: scene.Fixed}
}

func medium(s stroke, shape string) scene.Object {
	return &scene.Medium{Region: s.region(shape), Speed: rounded(0.65*s.scene.Speed, 3), Grade: scene.Ungraded}
}

func slits(count int) func(stroke) scene.Object {
	return func(s stroke) scene.Object {
		from, to := s.across()
		wavelength := s.scene.Speed / s.frequency()
		shape := &scene.Slits{From: from, To: to, Width: s.unit, Count: count, Opening: rounded(0.7*wavelength, 2), Spacing: rounded(2*wavelength, 2)}
		if count <= 2 {
			shape.Opening, shape.Spacing = rounded(2*wavelength/float64(count*count), 2), rounded(3*wavelength, 2)
		}
		return wall(shape)
	}
}

func mirror(s stroke) scene.Object {
	at, focus := s.path[0], s.end()
	if at == focus {
		focus.X -= 20 * s.unit
	}
	return wall(&scene.Parabola{At: at, Focus: focus, Aperture: rounded(3.5*focus.Sub(at).Norm(), 2), Width: s.unit})
}
