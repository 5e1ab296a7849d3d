// Package model turns a scene into the numbers that a back end works on. It does so once, on the host and in float64,
// whichever device then uses them. It reads neither devices nor files.
package model

import (
	"slices"

	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// WithRole returns the objects of a scene that have one of some roles.
func WithRole(s scene.Scene, roles ...physics.Role) []scene.Object {
	var found []scene.Object
	for _, o := range s.Objects {
		if slices.Contains(roles, physics.RoleOf(o.Kind())) {
			found = append(found, o)
		}
	}
	return found
}

// MaterialsOf returns the objects that change the equation within their shape.
func MaterialsOf(s scene.Scene) []scene.Shaped {
	s.Objects = WithRole(s, physics.Material)
	return scene.All[scene.Shaped](s)
}

// Causes returns a scene with only what its fields depend on.
func Causes(s scene.Scene) scene.Scene {
	s.Title = ""
	s.Notes = ""
	s.View = scene.View{}
	s.Parameters = nil // whose values are already in the objects
	s.Experiment = scene.Experiment{}
	s.Objects = WithRole(s, physics.Source, physics.Material, physics.Disturbance)
	return s
}

// ProbePoints returns where the probes are.
func ProbePoints(s scene.Scene) []field.Point {
	var points []field.Point
	for _, p := range scene.All[*scene.Probe](s) {
		points = append(points, p.At)
	}
	return points
}

// HasSide reports whether any side of a domain is of some kind.
func HasSide(d scene.Domain, kind string) bool {
	return slices.Contains([]string{d.Left, d.Right, d.Bottom, d.Top}, kind)
}
