package membrane

import (
	"image"

	"fieldlab/internal/angle"
	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// phasors is the complex amplitude of each sample, in two arrays.
type phasors struct {
	sine, cosine backend.Array
	factors
	noise float64 // the amplitude up to which there is no wave
}

// at interpolates the two parts, which are smooth even where the amplitude has a cusp and the phase a jump.
func (z *phasors) at(r readers) []frame.Phasor {
	cosines := r.read(z.cosine)
	found := make([]frame.Phasor, len(cosines))
	for k, sine := range r.read(z.sine) {
		found[k] = frame.PhasorOf(z.phasor(sine, cosines[k]), z.noise)
	}
	return found
}

// phaseArray can be read like an array of the phase. The host takes each angle, so that every device gives the same
// bits. A phase must not be averaged, so it is read with a stride of 1 only.
type phaseArray struct {
	backend.Array // the amplitude
	z             *phasors
	precision     field.Precision
	hurried       bool // whether the whole circle will do for its range
}

func (a phaseArray) Read(region image.Rectangle, _ int) []float64 {
	phases := make([]float64, 0, region.Dx()*region.Dy())
	a.eachBand(region, func(band []float64) { phases = append(phases, band...) })
	return phases
}

func (a phaseArray) Gather(indices []int32) []float64 {
	return a.phases(func(from backend.Array) []float64 { return from.Gather(indices) })
}

func (a phaseArray) Range(region image.Rectangle) field.Range {
	if a.hurried {
		return field.Range{Min: -180, Max: 180}
	}
	all := field.RangeOf[float64](nil)
	a.eachBand(region, func(band []float64) { all = all.Union(field.RangeOf(band)) })
	return all
}

// eachBand passes on the phases of a region some rows at a time, which keeps the memory for a huge one small.
func (a phaseArray) eachBand(region image.Rectangle, take func([]float64)) {
	const rows = 128
	for j := region.Min.Y; j < region.Max.Y; j += rows {
		band := image.Rect(region.Min.X, j, region.Max.X, j+rows).Intersect(region)
		take(a.phases(func(from backend.Array) []float64 { return from.Read(band, 1) }))
	}
}

// phases returns those of the samples that a function reads from any array.
func (a phaseArray) phases(read func(backend.Array) []float64) []float64 {
	amplitudes, sines, cosines := read(a.Array), read(a.z.sine), read(a.z.cosine)
	phases := make([]float64, len(amplitudes))
	parallel.Spans(len(phases), func(lo, hi int) {
		for k := lo; k < hi; k++ {
			if amplitudes[k] > a.z.noise {
				phases[k] = a.rounded(angle.Of(a.z.phasor(sines[k], cosines[k])))
			}
		}
	})
	return phases
}

func (a phaseArray) rounded(v float64) float64 {
	if a.precision == field.Float32 {
		return float64(float32(v))
	}
	return v
}
