package opencl

import (
	"image"

	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
)

const (
	lanes = 8 // neighbouring samples that neighbouring items take of one vector
	// The samples of a product are divided into parts, which are summed side by side.
	mostParts    = 64
	smallestPart = 1024
)

type basis struct {
	d                *device
	level            level
	samples          int
	springs, vectors buffer
}

func (d *device) NewBasis(springs *backend.Springs, vectors int) backend.Basis {
	d.needFloat64(backend.Projecting)
	b := &basis{d: d, level: level{nx: int32(springs.NX), ny: int32(springs.NY)}, samples: springs.NX * springs.NY}
	arrays := [][]float64{springs.Mass, springs.East, springs.North, springs.Leak}
	d.reserve(&b.vectors, 8*vectors*b.samples)
	d.reserve(&b.springs, 8*len(arrays)*b.samples)
	for k, values := range arrays {
		transfer(d, enqueueWriteBuffer, &b.springs, k*b.samples, values)
	}
	return b
}

func (b *basis) Free() { b.d.release(&b.springs, &b.vectors) }

func (b *basis) run(kernel string, g grid, arguments ...any) {
	b.d.run(basisProgram, kernel, g, append([]any{b.level, &b.springs, &b.vectors}, arguments...)...)
}

func (b *basis) everySample() grid { return b.d.samples(b.level.size()) }

func (b *basis) Randomise(k int) { b.run("randomise", b.everySample(), k) }

func (b *basis) Refine(coarse backend.Basis, count int, x, y []backend.Blend) {
	from := coarse.(*basis)
	b.run("refine", b.everySample().times(count), from.level, &from.springs, &from.vectors, count,
		upload(b.d, &b.d.staging[1], x), upload(b.d, &b.d.staging[2], y))
}

func (b *basis) Load(m backend.Multigrid, k int, stiffness, mass float64) {
	b.run("load", b.everySample(), k, m.(*multigrid).vector(backend.Source), stiffness, mass)
}

func (b *basis) Store(m backend.Multigrid, k int) {
	b.run("store", b.everySample(), k, &m.(*multigrid).z)
}

func (b *basis) Products(first, end int) []float64 {
	length := 2 * (end - first) * end
	partSize := max(smallestPart, offload.CeilDiv(b.samples, mostParts))
	parts := offload.CeilDiv(b.samples, partSize)
	g := grid{image.Pt((end-first)*offload.CeilDiv(end*lanes, b.d.group), parts), partSize}
	partial := b.d.collect(make([]float64, parts*length), func(sums *buffer) {
		b.run("products", g, first, end, partSize, sums)
	})
	return offload.AddParts(partial, length)
}

func (b *basis) Combine(count int, weights []float64) {
	sources := len(weights) / count
	g := grid{image.Pt(1, offload.CeilDiv(b.samples, lanes)), 4 * sources * offload.CeilDiv(count*lanes, b.d.group)}
	b.run("combine", g, count, sources, upload(b.d, &b.d.staging[1], weights))
}

func (b *basis) Read(k int) []float64 {
	values := make([]float64, b.samples)
	transfer(b.d, enqueueReadBuffer, &b.vectors, k*b.samples, values)
	return values
}
