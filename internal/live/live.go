// Package live computes a scene in the background, while it is being edited.
package live

import "fieldlab/sim"

// The runner, and what goes in and out of it.
type (
	Runner  = sim.Runner
	Request = sim.Request
	Status  = sim.Status
)

// NewRunner starts a runner.
var NewRunner = sim.NewRunner
