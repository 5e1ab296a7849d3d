package simulation

import (
	"math"
	"strings"

	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// origin is what is known of how two fields came about.
type origin struct {
	scene scene.Scene
	steps int
	exact bool // whether one is a closed form
	both  bool // whether both were computed from the scene
}

// judge says what a difference that is not 0 means. ε is the machine epsilon of the coarser precision.
func (o origin) judge(d frame.Difference, epsilon float64) frame.Verdict {
	const visible = 0.01
	methods := methodsOf(o.scene)
	peak := 0.0
	if !math.IsInf(d.Relative, 1) {
		peak = d.MaxAbs / d.Relative
	}
	// A transform takes some hundred roundings, and each step a few more.
	roundings := 512 + 4*float64(o.steps)
	bound := roundings * peak
	if !o.exact { // or else so wide a bound would hide the error of the grid
		r := methods.Rounding(o.scene, strings.TrimPrefix(d.Field.Name, differenceIn), o.steps, peak)
		bound = roundings*r.Size + r.Scatter + r.Drift
	}
	rounding := d.MaxAbs <= epsilon*bound
	switch {
	case rounding && d.Relative <= visible:
		return frame.Rounding
	case rounding && !o.exact:
		return frame.LargeRounding
	case d.Relative <= 1000*methods.Tolerance(o.scene):
		return frame.WithinTolerance
	}
	return frame.Real
}

// judgeAcross revises the verdict on a difference between two grids. Where a field is not known to be of the scene,
// the coarser grid's error is taken to be at most its second differences, h²·∇²f.
func (o origin) judgeAcross(d frame.Difference, coarse *field.Field) frame.Verdict {
	switch {
	case d.Verdict == frame.Identical:
		return frame.Rounding
	case d.Verdict == frame.Rounding || math.IsNaN(d.MaxAbs):
		return d.Verdict
	case o.both:
		return frame.Discretisation
	}
	largest, rms := secondDifferences(coarse)
	if d.MaxAbs <= largest && d.RMS <= rms {
		return frame.Discretisation
	}
	return frame.RealOrCoarse
}

// secondDifferences sums up |δx²f| + |δy²f| over the samples where that is finite.
func secondDifferences(f *field.Field) (largest, rms float64) {
	for j := 1; j < f.Y.N-1; j++ {
		below, row, above := f.Row(j-1), f.Row(j), f.Row(j+1)
		for i := 1; i < f.X.N-1; i++ {
			bend := math.Abs(row[i-1]-2*row[i]+row[i+1]) + math.Abs(below[i]-2*row[i]+above[i])
			if bend < math.Inf(1) {
				largest = max(largest, bend)
				rms = math.Hypot(rms, bend)
			}
		}
	}
	return largest, rms / math.Sqrt(float64(f.Len()))
}
