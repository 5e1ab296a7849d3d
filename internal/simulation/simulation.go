// Package simulation computes one scene on one engine.
package simulation

import (
	"fieldlab/internal/physics"
	"fieldlab/sim"
	"fieldlab/sim/scene"
)

// A simulation, and what computes it.
type (
	Simulation = sim.Simulation
	Engine     = sim.Side
)

// Exact is the device that evaluates a closed-form solution.
const Exact = sim.Exact

// The ways to compute a scene.
var (
	Start        = sim.Start
	ParseEngine  = sim.ParseSide
	CheckExact   = sim.CheckExact
	Compare      = sim.Compare
	Drum         = sim.Drum
	Modes        = sim.Modes
	ModeWarnings = sim.ModeWarnings
	RingingModes = sim.RingingModes
)

// Evolves reports whether anything in a scene changes with time.
func Evolves(s scene.Scene) bool { return physics.Of(s.Physics).Evolves }
