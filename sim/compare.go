package sim

import (
	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Difference is a − b for two fields on one grid. Samples differ if their bits do, so +0 differs from −0, by 0.
// NaN in both fields counts as equal.
type Difference struct {
	Field     *field.Field
	MaxAbs    float64     // NaN if a NaN faces a number
	At        field.Point // where the maximum is
	RMS       float64
	Relative  float64 // MaxAbs over the largest |b|
	Differing int     // samples
	Verdict   Verdict
}

// Verdict says what a difference means.
type Verdict string

// The verdicts.
const (
	Identical       = Verdict(frame.Identical)
	Rounding        = Verdict(frame.Rounding)
	LargeRounding   = Verdict(frame.LargeRounding)
	Flushed         = Verdict(frame.Flushed)
	WithinTolerance = Verdict(frame.WithinTolerance)
	Real            = Verdict(frame.Real)
)

// Compare subtracts two fields, which have been through so many steps of a scene.
// A field without coordinates takes those of the other.
func Compare(a, b *field.Field, s scene.Scene, steps int) (Difference, error) {
	d, err := simulation.Compare(a, b, s, steps)
	return differenceOf(d), err
}

func differenceOf(d frame.Difference) Difference {
	return Difference{
		Field:     d.Field,
		MaxAbs:    d.MaxAbs,
		At:        d.At,
		RMS:       d.RMS,
		Relative:  d.Relative,
		Differing: d.Differing,
		Verdict:   Verdict(d.Verdict),
	}
}
