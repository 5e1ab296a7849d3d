package frame

import (
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/internal/physics"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Parity returns what a quantity is multiplied by across the axis of a scene, or 0 if that has no axis.
func Parity(s scene.Scene, quantity string) float64 {
	switch {
	case !physics.GeometryOf(s.Geometry).Mirrored:
		return 0
	case quantity == scene.FieldX:
		return -1
	}
	return 1
}

// Folded returns the part of the half x ≥ 0 that a viewport of both halves needs, at the same scale.
func (v Viewport) Folded() Viewport {
	if v.Box == (field.Box{}) {
		v.Pixels.X = (v.Pixels.X + 1) / 2
		return v
	}
	left, right := v.Box.Min.X, v.Box.Max.X
	v.Box.Min.X = max(left, -right, 0)
	v.Box.Max.X = max(-left, right)
	v.Pixels.X = int(math.Ceil(float64(v.Pixels.X) * v.Box.Size().X / (right - left)))
	return v
}

// Mirror turns a frame of the half x ≥ 0, which was taken for a folded viewport, into one of both halves.
// Readings, probes and cuts are where the user put them, and stay as they are.
func (f *Frame) Mirror(v Viewport) {
	parity := Parity(f.Scene, f.Scene.View.Field)
	onLeft := v.Box.Centre().X < 0
	f.Half = new(f.Layer)
	f.Layer = f.mirrored(parity, onLeft)
	f.Bounds.Min.X = -f.Bounds.Max.X
	if f.Comparison != nil {
		f.Comparison.Other = f.Comparison.Other.mirrored(parity, onLeft)
		f.Comparison.Layer = f.Comparison.Layer.mirrored(parity, onLeft)
	}
	if f.Potential != nil {
		f.Potential = bothHalves(f.Potential, 1)
		f.Ex = bothHalves(f.Ex, -1)
		f.Ey = bothHalves(f.Ey, 1)
	}
	f.Curves.mirror()
}

// SolvedRange returns the range of the samples that are computed and exported, which a mirror image may widen.
func (f *Frame) SolvedRange() field.Range {
	if f.Half != nil {
		return f.Half.Range
	}
	return f.Range
}

func (l Layer) mirrored(parity float64, onLeft bool) Layer {
	if parity < 0 && l.Range.Min <= l.Range.Max {
		l.Range.Min, l.Range.Max = -l.Range.Peak(), l.Range.Peak()
	}
	switch {
	case l.Field.X.Origin < l.Field.X.Step/2:
		l.Field = bothHalves(l.Field, parity)
	case onLeft:
		l.Field = withImage(l.Field, parity, l.Field.X.N)
	}
	return l
}

// bothHalves returns a field that starts on the axis with its mirror image.
func bothHalves(half *field.Field, parity float64) *field.Field {
	return withImage(half, parity, 2*half.X.N-1)
}

// withImage returns so many columns: first the mirror image of a field, and then the field itself.
func withImage(half *field.Field, parity float64, columns int) *field.Field {
	n := half.X.N
	whole := *half
	whole.X = field.Axis{Origin: -half.X.At(n - 1), Step: half.X.Step, N: columns}
	whole.Values = make([]float64, whole.Len())
	for j := range half.Y.N {
		from, to := half.Row(j), whole.Row(j)
		for i, v := range from {
			to[n-1-i] = parity * v
		}
		copy(to[n:], from[1:])
		if parity < 0 && columns > n {
			to[n-1] = 0 // which a mean over one side of the axis is not
		}
	}
	return &whole
}

func (c *Curves) mirror() {
	c.FieldLines = withImages(c.FieldLines)
	for k := range c.Traced {
		c.Traced[k].Lines = withImages(c.Traced[k].Lines)
	}
	c.Surfaces = withSurfaceImages(c.Surfaces)
	c.Bound = withSurfaceImages(c.Bound)
}

func withImages(lines [][]field.Point) [][]field.Point {
	all := slices.Clip(lines)
	for _, line := range lines {
		if slices.ContainsFunc(line, func(p field.Point) bool { return p.X != 0 }) {
			all = append(all, geometry.Mirrored(line))
		}
	}
	return all
}

func withSurfaceImages(surfaces []Surface) []Surface {
	all := slices.Clip(surfaces)
	for _, surface := range surfaces {
		image := slices.Clone(surface)
		for k := range image {
			e := &image[k]
			e.At = geometry.Mirror(e.At)
			e.Normal = geometry.Mirror(e.Normal)
			e.Start = geometry.Mirror(e.Start)
		}
		all = append(all, image)
	}
	return all
}

// AcrossAxis returns the value of a quantity with some parity at a point, from its values in the half x ≥ 0.
func AcrossAxis(parity float64, p field.Point, valueAt func(field.Point) float64) float64 {
	if parity == 0 || p.X >= 0 {
		return valueAt(p)
	}
	return parity * valueAt(geometry.Mirror(p))
}
