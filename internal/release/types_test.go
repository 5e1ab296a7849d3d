package release

import (
	"fieldlab/sim"
	"fieldlab/sim/field"
)

// sim.Mode is an alias of an internal type, inside which apidiff does not look. This compiles while it has its fields.
var _ = map[sim.Mode]bool{{Frequency: float64(1), Shape: &field.Field{}}: true}
