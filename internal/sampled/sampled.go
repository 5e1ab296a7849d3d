// Package sampled reads a field that is still on a device: whole, at points, or reduced to the size of a picture.
package sampled

import (
	"image"
	"math"

	"fieldlab/internal/angle"
	"fieldlab/internal/backend"
	"fieldlab/internal/cpu"
	"fieldlab/internal/frame"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Field is a field whose values are in a device's array.
type Field struct {
	field.Field // without Values
	Array       backend.Array
	Region      image.Rectangle // of the array, which may have absorbers round it
	Width       int             // of the array

	// Parity is 0, unless the left side is an axis. Then the value at −x is that at x times this.
	Parity float64

	Interpolator frame.Interpolator // or nil, if the field has no surfaces
	// Refine, unless it is nil, corrects values near surfaces in place of the interpolator, from more than this field.
	Refine func(points []field.Point, values []float64)
}

// New returns the field that fills an array.
func New(header field.Field, a backend.Array) Field {
	header.Values = nil
	return Field{
		Field:  header,
		Array:  a,
		Region: image.Rect(0, 0, header.X.N, header.Y.N),
		Width:  header.X.N,
	}
}

// OnHost returns a field in the form of one on a device, without copying it.
func OnHost(f *field.Field) Field { return New(*f, cpu.Wrap(f.Values, f.X.N)) }

func (f Field) isPhase() bool { return angle.IsPhase(f.Name, f.Unit) }

// Whole copies every sample from the device.
func (f Field) Whole() *field.Field {
	whole := f.Field
	whole.Values = f.Array.Read(f.Region, 1)
	return &whole
}

// Range returns the span of the samples.
func (f Field) Range() field.Range { return f.Array.Range(f.Region) }

// ArrayIndex returns where a sample of the grid is in the array.
func (f Field) ArrayIndex(sample int) int32 {
	i := sample%f.X.N + f.Region.Min.X
	j := sample/f.X.N + f.Region.Min.Y
	return int32(j*f.Width + i)
}

// ValuesAt interpolates at some points. It gives NaN outside the grid and any mirror image of it.
func (f Field) ValuesAt(points []field.Point) []float64 {
	if f.Parity == 0 {
		return f.interpolate(points)
	}
	folded := make([]field.Point, len(points))
	for k, p := range points {
		folded[k] = field.Point{X: math.Abs(p.X), Y: p.Y}
	}
	values := f.interpolate(folded)
	for k, p := range points {
		if p.X < 0 {
			values[k] *= f.Parity
		} else if p.X == 0 && f.Parity < 0 && !math.IsNaN(values[k]) {
			values[k] = 0
		}
	}
	return values
}

func (f Field) interpolate(points []field.Point) []float64 {
	stencils := make([]field.Stencil, len(points))
	inside := make([]bool, len(points))
	indices := make([]int32, 0, 4*len(points))
	for k, p := range points {
		stencils[k], inside[k] = f.Stencil(p)
		for _, sample := range stencils[k].Index {
			indices = append(indices, f.ArrayIndex(sample))
		}
	}
	corners := f.Array.Gather(indices)
	values := make([]float64, len(points))
	for k, stencil := range stencils {
		switch {
		case !inside[k]:
			values[k] = math.NaN()
		case f.isPhase():
			values[k] = angle.Blend([4]float64(corners[4*k:]), stencil.TX, stencil.TY)
		default:
			values[k] = stencil.Blend([4]float64(corners[4*k:]))
		}
	}
	if f.Refine != nil {
		f.Refine(points, values)
	} else if f.Interpolator != nil {
		f.correctNearSurfaces(values, points, inside)
	}
	return values
}

func (f Field) correctNearSurfaces(values []float64, points []field.Point, inside []bool) {
	blends := make([]frame.Blend, len(points))
	near := make([]bool, len(points))
	parallel.For(len(points), func(k int) {
		if inside[k] {
			blends[k], near[k] = f.Interpolator.Near(f.Grid, points[k])
		}
	})
	var indices []int32
	for _, blend := range blends {
		for _, sample := range blend.Samples {
			indices = append(indices, f.ArrayIndex(sample))
		}
	}
	samples := f.Array.Gather(indices)
	for k, blend := range blends {
		if near[k] {
			values[k] = blend.Of(samples)
		}
		samples = samples[len(blend.Samples):]
	}
}

// CutAlong interpolates along a cut, at so many points or, if that is less than 2, at one for each cell.
func (f Field) CutAlong(course *scene.Cut, count int) field.Cut {
	const batch = 1 << 14 // which keeps the memory for a long cut small
	cut := course.On(f.Grid, count)
	for first := 0; first < len(cut.Values); first += batch {
		points := make([]field.Point, min(batch, len(cut.Values)-first))
		for k := range points {
			points[k] = cut.At(first + k)
		}
		copy(cut.Values[first:], f.ValuesAt(points))
	}
	return cut
}
