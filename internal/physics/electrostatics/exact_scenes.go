package electrostatics

import (
	"errors"
	"math"

	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

var (
	errNoPlanarForm = errors.New("a planar scene has an exact solution only for a round cable or, in open space, " +
		"for charges and charged circles, charges beside one cylinder, or two held wires")
	errNoTurnedForm = errors.New("an axisymmetric scene has an exact solution only in open space or over a plane, " +
		"for charges and charged spheres, concentric spheres, a lone disc or spheroid, " +
		"or charges beside two conducting spheres or a sphere and the plane")
)

// clearWidths is how many σ from a surface a Gaussian must be, to act there as if it had no width.
const clearWidths = 6

// solutionOf returns the closed form of a scene, or the reason why it has none.
func solutionOf(s scene.Scene) (solution, error) {
	s = model.Causes(s)
	forms := []func(scene.Scene) (solution, bool){planarCharges, besideCylinder, twoCylinders}
	refusal := errNoPlanarForm
	if model.IsTurned(s) {
		forms = []func(scene.Scene) (solution, bool){freeCharges, loneSpheroid, concentric, byImages}
		refusal = errNoTurnedForm
	}
	for _, find := range forms {
		if found, ok := find(s); ok {
			return found, nil
		}
	}
	return nil, refusal
}

// planarCharges solves a planar scene without materials.
func planarCharges(s scene.Scene) (solution, bool) {
	charges := scene.All[*scene.Charge](s)
	shapes, round := evenShells(s)
	if !model.IsOpen(s.Domain) || !round || len(charges)+len(shapes) != len(s.Objects) {
		return nil, false
	}
	sum := superposition{&openSpace{charges, s.Permittivity, s.AppliedField}}
	for _, shape := range shapes {
		sum = append(sum, shape)
	}
	return sum, true
}

// holds reports whether a box lies within the domain of a scene.
func holds(s scene.Scene, box field.Box) bool {
	domain := geometry.Grown(s.Domain.Grid().Bounds(), geometry.Slack*s.Domain.Spacing())
	return domain.Contains(box.Min) && domain.Contains(box.Max)
}

// isLevelWith reports whether two heights are the same, but for rounding.
func isLevelWith(s scene.Scene, a, b float64) bool {
	return math.Abs(a-b) <= geometry.Slack*s.Domain.Spacing()
}

// shellOf reports whether a region is the space between two cylinders or, when turned, between two spheres.
func shellOf(s scene.Scene, r *scene.Region) (shell, bool) {
	var found shell
	switch shape := r.Shape.(type) {
	case *scene.Circle:
		found = shell{shape.At, 0, shape.Radius}
	case *scene.Arc:
		found = shell{shape.At, max(shape.Radius-shape.Width/2, 0), shape.Radius + shape.Width/2}
		before := math.Mod(math.Mod(270-shape.Angles[0], 360)+360, 360) // from its start to the bottom of the axis
		if shape.Sweep() < 360 && !(model.IsTurned(s) && shape.Sweep() >= before+180) {
			return shell{}, false
		}
	default:
		return shell{}, false
	}
	if model.IsTurned(s) && found.centre.X != 0 || r.Outside && found.inner > 0 {
		return shell{}, false
	}
	if r.Outside {
		return shell{found.centre, found.outer, math.Inf(1)}, true
	}
	return found, true
}

// evenShells returns the charged shapes, if all are round.
func evenShells(s scene.Scene) ([]evenShell, bool) {
	dimensions := 2.0
	if model.IsTurned(s) {
		dimensions = 3
	}
	var shells []evenShell
	for _, c := range scene.All[*scene.Charged](s) {
		round, ok := shellOf(s, c.Area())
		if !ok {
			return nil, false
		}
		shells = append(shells, evenShell{round, dimensions, c.Q, s.Permittivity})
	}
	return shells, true
}

func sweptOf(c *scene.Charge, permittivity float64) swept {
	return swept{at: c.At, q: c.Q, sigma: c.Sigma, permittivity: permittivity}
}

func planeOf(d scene.Domain) plane {
	signs := map[string]float64{scene.Grounded: -1, scene.Insulating: 1}
	if d.Top != scene.Open {
		return plane{d.Grid().Y.End(), signs[d.Top]}
	}
	return plane{d.Min.Y, signs[d.Bottom]}
}

// freeCharges solves a turned scene without materials.
func freeCharges(s scene.Scene) (solution, bool) {
	var sources superposition
	for _, c := range scene.All[*scene.Charge](s) {
		sources = append(sources, sweptOf(c, s.Permittivity))
	}
	shapes, round := evenShells(s)
	for _, shape := range shapes {
		sources = append(sources, shape)
	}
	if !model.IsOpen(s.Domain) || !round || len(sources) != len(s.Objects) {
		return nil, false
	}
	floor := planeOf(s.Domain)
	if floor.sign == 0 {
		return append(sources, uniform{e: s.AppliedField}), true
	}
	applied := uniform{e: s.AppliedField, level: s.AppliedField.Y * floor.y}
	return superposition{sources, mirrored{original: sources, plane: floor}, applied}, true
}
