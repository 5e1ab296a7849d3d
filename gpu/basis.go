//go:build cuda

package gpu

// #include "../kernels/arguments.h"
import "C"

import (
	"image"
	"slices"

	"gorgonia.org/cu"

	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
)

type basis struct {
	d       *device
	size    image.Point
	pool    buffer // the springs, and then the vectors
	arrays  C.Basis
	partial []float64 // room for the sums of Products
}

func (d *device) NewBasis(springs *backend.Springs, vectors int) backend.Basis {
	b := &basis{d: d, size: image.Pt(springs.NX, springs.NY)}
	samples := b.samples()
	start := d.reserve(&b.pool, samples*backend.BasisBytes(vectors))
	for k, values := range [][]float64{springs.Mass, springs.East, springs.North, springs.Leak} {
		uploadAt(d, &b.pool, k*samples, values)
	}
	array := func(k int) address { return start + address(8*k*samples) }
	b.arrays = C.Basis{
		nx:      C.int(springs.NX),
		ny:      C.int(springs.NY),
		mass:    array(0),
		east:    array(1),
		north:   array(2),
		leak:    array(3),
		vectors: array(4),
	}
	return b
}

func (b *basis) Free() { b.d.release(&b.pool) }

func (b *basis) samples() int { return b.size.X * b.size.Y }

func (b *basis) run(kernel string, grid image.Point, p C.BasisArguments) {
	p.basis = b.arrays
	run(b.d, kernelName{"basis", kernel}, grid, sampleBlock, 0, p)
}

func (b *basis) Randomise(k int) {
	b.run("randomise", sampleGrid(b.size), C.BasisArguments{first: C.int(k)})
}

func (b *basis) Refine(coarse backend.Basis, count int, x, y []backend.Blend) {
	b.run("refine", sampleGrid(b.size), C.BasisArguments{
		coarse: coarse.(*basis).arrays,
		end:    C.int(count),
		x:      upload(b.d, &b.d.staging[1], x),
		y:      upload(b.d, &b.d.staging[2], y),
	})
}

func (b *basis) Load(m backend.Multigrid, k int, stiffness, mass float64) {
	b.run("load", sampleGrid(b.size), C.BasisArguments{
		first:     C.int(k),
		stiffness: C.double(stiffness),
		mass:      C.double(mass),
		level:     m.(*multigrid).levels[0].r,
	})
}

func (b *basis) Store(m backend.Multigrid, k int) {
	b.run("store", sampleGrid(b.size), C.BasisArguments{first: C.int(k), level: m.(*multigrid).levels[0].z})
}

func (b *basis) Products(first, end int) []float64 {
	length := 2 * (end - first) * end
	parts := min(offload.CeilDiv(b.samples(), C.PRODUCT_SAMPLES), C.PRODUCT_PARTS)
	b.partial = slices.Grow(b.partial[:0], parts*length)[:parts*length]
	results := &b.d.staging[0]
	values := b.d.reserve(results, offload.BytesOf(b.partial))
	b.d.zero(&buffer{results.pointer, offload.BytesOf(b.partial)})
	blocks := image.Pt(end-first, parts)
	b.run("products", blocks, C.BasisArguments{first: C.int(first), end: C.int(end), values: values})
	return offload.AddParts(download(b.d, results, b.partial), length)
}

func (b *basis) Combine(count int, weights []float64) {
	b.run("combine", image.Pt(offload.CeilDiv(b.samples(), C.COMBINED_SAMPLES), 1), C.BasisArguments{
		end:     C.int(count),
		sources: C.int(len(weights) / count),
		values:  upload(b.d, &b.d.staging[1], weights),
	})
}

func (b *basis) Read(k int) []float64 {
	values := make([]float64, b.samples())
	start := b.arrays.vectors + address(k*offload.BytesOf(values))
	return download(b.d, &buffer{cu.DevicePtr(start), offload.BytesOf(values)}, values)
}
