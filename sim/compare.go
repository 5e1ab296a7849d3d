package sim

import (
	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

type (
	// Difference is a − b as a Field, with its largest magnitude MaxAbs and where that is (At), its RMS, its size
	// Relative to the peak of b, the number of samples Differing in any bit, and a Verdict.
	Difference = frame.Difference
	// Verdict says what a difference means.
	Verdict = frame.Verdict
)

// The verdicts.
const (
	Identical       = frame.Identical
	Rounding        = frame.Rounding
	WithinTolerance = frame.WithinTolerance
	Real            = frame.Real
)

// Compare subtracts two fields, which have been through so many steps of a scene.
// A field without coordinates takes those of the other.
func Compare(a, b *field.Field, s scene.Scene, steps int) (Difference, error) {
	return simulation.Compare(a, b, s, steps)
}
