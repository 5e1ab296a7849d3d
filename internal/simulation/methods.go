package simulation

import (
	"fieldlab/internal/backend"
	"fieldlab/internal/physics"
	"fieldlab/internal/physics/electrostatics"
	"fieldlab/internal/physics/membrane"
	"fieldlab/internal/physics/solver"
	"fieldlab/sim/scene"
)

// methods ties each physics to the package that solves it.
var methods = map[*physics.Physics]solver.Methods{
	physics.Electrostatics: electrostatics.Methods,
	physics.Membrane:       membrane.Methods,
}

// geometryMethods holds the geometries that have a solver of their own.
var geometryMethods = map[*physics.Geometry]solver.Methods{physics.Points: electrostatics.PointMethods}

func methodsOf(s scene.Scene) solver.Methods {
	if own, ok := geometryMethods[physics.GeometryOf(s.Geometry)]; ok {
		return own
	}
	return methods[physics.Of(s.Physics)]
}

// Evolves reports whether anything in a scene changes with time.
func Evolves(s scene.Scene) bool { return FieldEvolves(s) || HasParticles(s) }

// FieldEvolves reports whether the field of a scene does.
func FieldEvolves(s scene.Scene) bool { return physics.Of(s.Physics).Evolves }

// WorkOf returns the kind of computation that a scene mostly takes.
func WorkOf(s scene.Scene) backend.Work { return methodsOf(s).Work(s) }

// CheckExact reports why a scene has no exact solution, if it has none.
func CheckExact(s scene.Scene) error { return methodsOf(s).CheckExact(s.Expanded()) }
