package frame

import (
	"fmt"

	"fieldlab/sim/field"
)

// Comparison sets a frame, a, against that of a second engine, b.
type Comparison struct {
	Difference         // without its whole Field
	Engine     Engine  // b
	Other      Layer   // b
	Layer      Layer   // a − b
	Flight     *Flight // of b, or nil
}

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
	Grids     *[2]field.Grid // of a and b, if they differ: the finer was then interpolated onto the coarser
}

// Verdict says what a difference means.
type Verdict string

// The verdicts.
const (
	Identical       Verdict = "identical bit for bit"
	Rounding        Verdict = "rounding only"
	LargeRounding   Verdict = "rounding that has grown large"
	WithinTolerance Verdict = "within the solver's tolerance"
	Real            Verdict = "a real difference"

	// Flushed is Rounding where a device cannot give the CPU's bits.
	Flushed Verdict = "rounding only, on a device without subnormal numbers"

	// These are for two grids of one domain.
	Discretisation Verdict = "within the error of the grids"
	RealOrCoarse   Verdict = "a real difference, or too coarse a grid"
)

// EngineNames returns what the two engines of a compared frame are called, with their cells if those differ.
func (f *Frame) EngineNames() (a, b string) {
	c := f.Comparison
	name := func(e Engine, k int) string {
		if c.Grids == nil || e.Data != nil {
			return e.String()
		}
		return fmt.Sprintf("%s@%d", e, c.Grids[k].X.Cells())
	}
	return name(f.Engine, 0), name(c.Engine, 1)
}
