package opencl

import (
	"image"
	"math/bits"
	"math/cmplx"

	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
)

const (
	logPerItem = 4 // an item of the FFT holds sixteen elements
	// batchBytes is the size of the lines that are worked on at once. It is enough to keep a large GPU busy.
	batchBytes = 32 << 20
)

// spectralAxis is the Axis of spectral.cl.
type spectralAxis struct {
	samples, length, size           int32
	phases, quarter                 int32
	lowWeight, highWeight, highSign float32
}

// axis holds what the transform along one axis needs.
type axis struct {
	backend.SpectralAxis
	argument spectralAxis
	logSize  int // of the FFT
	lines    int
	batch    int // lines

	turns, wavenumbers buffer
	chirp, filter      buffer // empty unless the FFT is longer than the axis
}

func (d *device) newAxis(from backend.SpectralAxis, lines int) *axis {
	logSize, chirped := offload.FFTSize(from.Length, logPerItem)
	a := &axis{SpectralAxis: from, logSize: logSize, lines: lines}
	a.argument = spectralAxis{
		samples:    int32(a.Samples),
		length:     int32(a.Length),
		size:       1 << logSize,
		phases:     int32(a.Phases()),
		quarter:    flag(a.Low != a.High),
		lowWeight:  float32(a.Low.SourceWeight()),
		highWeight: float32(a.High.SourceWeight()),
		highSign:   float32(a.High.Sign()),
	}
	// The batches are made equal, rather than leave a small one for the few lines over a power of two.
	most := max(1, min(batchBytes, int(d.info.MemoryBytes/64))/a.lineBytes(d))
	a.batch = offload.CeilDiv(lines, max(1, lines/most))

	var wavenumbers []float64
	for phase := range a.Phases() {
		for bin := range a.Length {
			wavenumbers = append(wavenumbers, a.Squared(phase, bin), a.Slope(phase, bin))
		}
	}
	uploadReals(d, &a.wavenumbers, wavenumbers)
	uploadReals(d, &a.turns, offload.Turns(from))
	if chirped {
		chirp, filter := backend.Bluestein(a.Length, 1<<logSize)
		for k, v := range filter {
			filter[k] = cmplx.Conj(v)
		}
		uploadReals(d, &a.chirp, chirp)
		uploadReals(d, &a.filter, filter)
	}
	return a
}

// lineBytes returns the size of all phases of a line.
func (a *axis) lineBytes(d *device) int { return a.Phases() << a.logSize * 2 * d.precision.Bytes() }

// batch is some lines along an axis, while they are in the solver's scratch memory.
type batch struct {
	*spectral
	axis         *axis
	first, count int
}

// forward replaces each phase of each line by its DFT: directly, or by Bluestein's algorithm, as
//
//	chirp·backward(filter·forward(chirp·x))
func (b batch) forward() {
	a := b.axis
	if a.chirp.bytes == 0 {
		b.fft()
		return
	}
	size := 1 << a.logSize
	g := b.d.samples(image.Pt(size, b.count*a.Phases()))
	b.d.run(spectralProgram, "modulate", g, &b.lines, size, &a.chirp, a.Length, false)
	b.fft()
	b.d.run(spectralProgram, "modulate", g, &b.lines, size, &a.filter, size, true)
	b.fft()
	b.d.run(spectralProgram, "modulate", g, &b.lines, size, &a.chirp, a.Length, true)
}

// fft transforms pieces as long as a group can hold, in place if they are whole lines, and otherwise joins them.
func (b batch) fft() {
	d := b.d
	size := 1 << b.axis.logSize
	lines := b.count * b.axis.Phases()
	logPiece := min(b.axis.logSize, bits.TrailingZeros(uint(d.group))+logPerItem)
	logPieces := b.axis.logSize - logPiece
	g := d.list(lines * size >> logPerItem).times(2 * logPiece)
	if logPieces == 0 {
		d.run(spectralProgram, "transform", g, &b.lines, &b.lines, &b.roots, logPiece, 0, lines)
		return
	}
	d.reserve(&b.spare, b.lines.bytes)
	d.run(spectralProgram, "transform", g, &b.lines, &b.spare, &b.roots, logPiece, logPieces, lines<<logPieces)
	b.lines, b.spare = b.spare, b.lines
	for done := 1 << logPiece; done < size; done *= 2 {
		d.run(spectralProgram, "join", d.samples(image.Pt(size/2, lines)), &b.lines, &b.spare, &b.roots, size, done)
		b.lines, b.spare = b.spare, b.lines
	}
}
