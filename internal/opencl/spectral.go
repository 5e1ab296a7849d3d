package opencl

import (
	"image"
	"iter"
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
)

// transposedBins is how many neighbouring bins a group moves between rows and columns.
const transposedBins = 8

// strides is the Strides of spectral.cl.
type strides struct{ line, sample, part, parts int32 }

// spectral transforms pairs of rows as complex lines, and keeps their bins with k ≥ 0 as columns.
type spectral struct {
	d     *device
	x, y  *axis
	norm  float64
	pitch int // between columns, in complex numbers

	columns, green, roots buffer
	lines, spare          buffer // a batch
}

func (d *device) NewSpectral(plan *backend.SpectralPlan) backend.Spectral {
	complexBytes := 2 * d.precision.Bytes()
	s := &spectral{
		d:     d,
		x:     d.newAxis(plan.X, offload.CeilDiv(plan.Y.Samples, 2)),
		y:     d.newAxis(plan.Y, plan.X.Phases()*(plan.X.Length/2+1)),
		norm:  plan.Norm(),
		pitch: backend.Pitch(plan.Y.Samples, complexBytes),
	}
	d.reserve(&s.columns, s.y.lines*s.pitch*complexBytes)
	d.reserve(&s.lines, max(s.x.batch*s.x.lineBytes(d), s.y.batch*s.y.lineBytes(d)))
	uploadReals(d, &s.green, plan.Green)
	uploadReals(d, &s.roots, offload.RootsOfUnity(1<<max(s.x.logSize, s.y.logSize)))
	return s
}

func (s *spectral) Free() {
	s.d.release(&s.columns, &s.green, &s.roots, &s.lines, &s.spare)
	for _, a := range []*axis{s.x, s.y} {
		s.d.release(&a.turns, &a.wavenumbers, &a.chirp, &a.filter)
	}
}

func (s *spectral) Solve(dst, source backend.Array, d backend.Derivative, scale float64) {
	lowX, highX := s.x.vanishes(d == backend.SlopeX)
	lowY, highY := s.y.vanishes(d == backend.SlopeY)
	for b := range s.spectra(source.(*array)) {
		b.run("multiply", s.x.argument, &s.x.wavenumbers, &s.y.wavenumbers, &s.green, int(d), s.d.rounded(scale*s.norm))
		b.forward()
		b.run("unfold", &s.columns, s.columnStrides(), &s.y.turns, [4]int32{lowY, highY})
	}
	for b := range s.batches(s.x) {
		b.transpose(true)
		b.forward()
		b.run("unfold", dst, dst.(*array).rowStrides(), &s.x.turns, [4]int32{lowX, highX, lowY, highY})
	}
}

func (s *spectral) Power(dst, source backend.Array, scale float64) {
	for b := range s.spectra(source.(*array)) {
		b.run("power", dst, dst.(*array).pitch, s.x.Length, s.d.rounded(math.Sqrt(scale)))
	}
}

// spectra yields the 2-D transform of a source, a batch of columns at a time. It has read the source by the first.
func (s *spectral) spectra(source *array) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		for b := range s.batches(s.x) {
			b.run("fold", source, source.rowStrides(), &s.x.turns)
			b.forward()
			b.transpose(false)
		}
		for b := range s.batches(s.y) {
			b.run("fold", &s.columns, s.columnStrides(), &s.y.turns)
			b.forward()
			if !yield(b) {
				return
			}
		}
	}
}

func (s *spectral) batches(a *axis) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		for first := 0; first < a.lines; first += a.batch {
			if !yield(batch{s, a, first, min(a.batch, a.lines-first)}) {
				return
			}
		}
	}
}

func (a *axis) vanishes(slope bool) (low, high int32) {
	return flag(a.Low.Vanishes(slope)), flag(a.High.Vanishes(slope))
}

func (a *array) rowStrides() strides {
	return strides{line: int32(2 * a.pitch), sample: 1, part: int32(a.pitch), parts: int32(a.bounds.Dy())}
}

func (s *spectral) columnStrides() strides {
	return strides{line: int32(2 * s.pitch), sample: 2, part: 1, parts: int32(2 * s.y.lines)}
}

// run starts a kernel of spectral.cl that has an item for each sample of each line.
func (b batch) run(kernel string, arguments ...any) {
	g := b.d.samples(image.Pt(max(b.axis.Samples, b.axis.Length), b.count))
	b.d.run(spectralProgram, kernel, g, append([]any{&b.lines, b.axis.argument, b.first}, arguments...)...)
}

// transpose moves the spectra of a batch of rows to the columns, or back.
func (b batch) transpose(back bool) {
	g := b.d.list(b.count * transposedBins)
	g.groups.X = offload.CeilDiv(b.y.lines, transposedBins)
	b.d.run(spectralProgram, "transpose", g,
		&b.lines, b.axis.argument, b.first, b.count, &b.columns, b.pitch, b.y.Samples, back)
}
