package membrane

import (
	"math"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/parallel"
	"fieldlab/internal/sampled"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// readers makes the readings at some points from the samples of a wave's array.
type readers struct {
	each    []reader // whose samples lead into those below
	samples []int32  // of the array, in order
}

// reader makes one reading from the values of some samples.
type reader struct {
	samples []int
	read    func(values []float64) float64
}

// newReaders takes over some readers, whose samples are those of a wave's grid.
func newReaders(wave sampled.Field, each []reader) readers {
	var samples []int32
	for _, r := range each {
		for _, sample := range r.samples {
			samples = append(samples, wave.ArrayIndex(sample))
		}
	}
	slices.Sort(samples)
	samples = slices.Compact(samples)
	for _, r := range each {
		for k, sample := range r.samples {
			r.samples[k], _ = slices.BinarySearch(samples, wave.ArrayIndex(sample))
		}
	}
	return readers{each, samples}
}

func (r readers) read(a backend.Array) []float64 {
	readings := make([]float64, len(r.each))
	r.blend(readings, a.Gather(r.samples))
	return readings
}

// blend makes the readings, given the values of the samples.
func (r readers) blend(readings, samples []float64) {
	var values []float64
	for k, one := range r.each {
		values = values[:0]
		for _, sample := range one.samples {
			values = append(values, samples[sample])
		}
		readings[k] = one.read(values)
	}
}

func newReader(wave sampled.Field, point field.Point) reader {
	stencil, inside := wave.Stencil(point)
	if !inside {
		return reader{read: func([]float64) float64 { return math.NaN() }}
	}
	if wave.Interpolator != nil {
		if blend, ok := wave.Interpolator.Near(wave.Grid, point); ok {
			return reader{blend.Samples, blend.Of}
		}
	}
	return reader{stencil.Index[:], func(values []float64) float64 { return stencil.Blend([4]float64(values)) }}
}

// smoothReaders interpolate by cubics, except beside walls. Halfway between two samples, a straight line would take
// 1% off the amplitude of a wave with 20 cells to its length, and a cubic takes 0.02%.
func (m *membrane) smoothReaders(points []field.Point) readers {
	wave := m.describe(scene.Displacement, nil)
	each := make([]reader, len(points))
	parallel.For(len(points), func(k int) { each[k] = m.smoothReader(wave, points[k]) })
	return newReaders(wave, each)
}

func (m *membrane) smoothReader(wave sampled.Field, point field.Point) reader {
	if !wave.Bounds().Contains(point) {
		return newReader(wave, point)
	}
	var cubic frame.Blend
	columns := sampled.CubicAt(wave.X, point.X)
	for _, row := range sampled.CubicAt(wave.Y, point.Y) {
		for _, column := range columns {
			sample := row.Sample*wave.X.N + column.Sample
			if !m.materials.IsOpen(int(wave.ArrayIndex(sample))) {
				return newReader(wave, point)
			}
			cubic.Samples = append(cubic.Samples, sample)
			cubic.Weights = append(cubic.Weights, row.Weight*column.Weight)
		}
	}
	return reader{cubic.Samples, cubic.Of}
}
