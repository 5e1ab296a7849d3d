package frame

import (
	"fieldlab/internal/angle"
	"fieldlab/sim/field"
)

// Interpolator reads a field near surfaces, where the four samples round a point may lie on different sides of one.
// It never changes, and may be used from any goroutine.
type Interpolator interface {
	// Near returns how to read the field at a point within a grid, or false if bilinear interpolation is right there.
	// The grid is the scene's own or, in a frame, a part of it that may be coarser.
	Near(g field.Grid, p field.Point) (Blend, bool)
}

// Blend is Constant + Σ Weights[k]·(sample Samples[k]).
type Blend struct {
	Samples  []int
	Weights  []float64
	Constant float64
}

// Of returns the blend, given the values of its samples in order.
func (b Blend) Of(values []float64) float64 {
	sum := b.Constant
	for k, weight := range b.Weights {
		sum += weight * values[k]
	}
	return sum
}

// Interpolate returns the value of a field at a point, or NaN outside its grid. The interpolator may be nil.
func Interpolate(f *field.Field, surfaces Interpolator, p field.Point) float64 {
	_, inside := f.Stencil(p)
	if surfaces == nil || !inside || angle.IsPhase(f.Name, f.Unit) {
		return f.Value(p)
	}
	blend, near := surfaces.Near(f.Grid, p)
	if !near {
		return f.Value(p)
	}
	values := make([]float64, len(blend.Samples))
	for k, sample := range blend.Samples {
		values[k] = f.Values[sample]
	}
	return blend.Of(values)
}

// ValueAt reads the field that is shown, right up to any surface.
func (f *Frame) ValueAt(p field.Point) float64 {
	if f.Half == nil {
		return Interpolate(f.Field, f.Interpolator, p)
	}
	inHalf := func(p field.Point) float64 { return Interpolate(f.Half.Field, f.Interpolator, p) }
	return AcrossAxis(Parity(f.Scene, f.Scene.View.Field), p, inHalf)
}
