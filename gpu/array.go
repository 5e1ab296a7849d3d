//go:build cuda

package gpu

// #include "../kernels/arguments.h"
import "C"

import (
	"image"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
	"fieldlab/sim/field"
)

var sampleBlock = image.Pt(C.BLOCK_X, C.BLOCK_Y)

// sampleGrid returns the blocks that give each sample of a region a thread.
func sampleGrid(size image.Point) image.Point {
	return image.Pt(offload.CeilDiv(size.X, sampleBlock.X), offload.CeilDiv(size.Y, sampleBlock.Y))
}

func regionOf(r image.Rectangle) C.Region {
	return C.Region{C.int(r.Min.X), C.int(r.Min.Y), C.int(r.Dx()), C.int(r.Dy())}
}

type array struct {
	buffer
	d      *device
	bounds image.Rectangle
	pitch  int
}

func (d *device) NewArray(nx, ny int) backend.Array { return d.newArray(nx, ny) }

func (d *device) newArray(nx, ny int) *array {
	a := &array{d: d, bounds: image.Rect(0, 0, nx, ny), pitch: backend.Pitch(nx, d.precision.Bytes())}
	d.reserve(&a.buffer, a.pitch*ny*d.precision.Bytes())
	return a
}

func addressOf(a backend.Array) address {
	if a == nil {
		return 0
	}
	return a.(*array).address()
}

func (a *array) Free() { a.d.release(&a.buffer) }

// run starts a kernel of array.cu on a region, with threads for a grid of the given size.
func (a *array) run(kernel string, region image.Rectangle, threads image.Point, p C.ArrayArguments) {
	p.nx = C.int(a.bounds.Dx())
	p.pitch = C.int(a.pitch)
	p.region = regionOf(region)
	run(a.d, kernelName{"array", kernel}, sampleGrid(threads), sampleBlock, 0, p)
}

// fill sets every sample with a kernel.
func (a *array) fill(kernel string, p C.ArrayArguments) {
	p.out = a.address()
	a.run(kernel, a.bounds, a.bounds.Size(), p)
}

// reduce fills values with what a kernel makes of a region.
func (a *array) reduce(
	kernel string, region image.Rectangle, threads image.Point, p C.ArrayArguments, values []float64,
) []float64 {
	results := &a.d.staging[0]
	p.a = a.address()
	p.values = a.d.reserve(results, offload.BytesOf(values))
	a.run(kernel, region, threads, p)
	return download(a.d, results, values)
}

func (a *array) Write(values []float64) {
	for rows, band := range offload.Bands(a.bounds, values) {
		staged := upload(a.d, &a.d.staging[0], band)
		a.run("store", rows, rows.Size(), C.ArrayArguments{out: a.address(), values: staged, scale: 1})
	}
}

func (a *array) blobArguments(blobs []backend.Blob) C.ArrayArguments {
	list, factors := offload.PackBlobs(blobs)
	return C.ArrayArguments{
		count:   C.int(len(blobs)),
		blobs:   upload(a.d, &a.d.staging[1], list),
		factors: upload(a.d, &a.d.staging[2], factors),
	}
}

func (a *array) Paint(base backend.Array, blobs []backend.Blob) {
	p := a.blobArguments(blobs)
	p.a = addressOf(base)
	a.fill("paint", p)
}

func (a *array) Subtract(from, b backend.Array, scale float64) {
	a.fill("subtract", C.ArrayArguments{a: addressOf(from), b: addressOf(b), scale: C.double(scale)})
}

func (a *array) Fill(spans []backend.Span) {
	const most = 1 << 18 // a grid has at most 65535 rows of blocks
	for part := range slices.Chunk(spans, most) {
		p := C.ArrayArguments{out: a.address(), count: C.int(len(part)), spans: upload(a.d, &a.d.staging[1], part)}
		a.run("fill", a.bounds, image.Pt(1, len(part)), p)
	}
}

func (a *array) Slope(of backend.Array, axis int, periodic bool, scale float64) {
	a.fill("slope", C.ArrayArguments{
		a:        addressOf(of),
		axis:     C.int(axis),
		periodic: flag(periodic),
		scale:    C.double(scale),
	})
}

func (a *array) Hypot(x, y backend.Array) {
	a.fill("magnitude", C.ArrayArguments{a: addressOf(x), b: addressOf(y)})
}

func (a *array) Read(region image.Rectangle, stride int) []float64 {
	nx, ny := backend.ReadSize(region, stride)
	values := make([]float64, nx*ny)
	p := C.ArrayArguments{stride: C.int(stride)}
	if stride > 1 || len(values) == 0 {
		return a.reduce("shrink", region, image.Pt(nx, ny), p, values)
	}
	for rows, band := range offload.Bands(region, values) {
		a.reduce("shrink", rows, rows.Size(), p, band)
	}
	return values
}

func (a *array) Gather(indices []int32) []float64 {
	p := C.ArrayArguments{count: C.int(len(indices)), indices: upload(a.d, &a.d.staging[1], indices)}
	return a.reduce("gather", a.bounds, image.Pt(len(indices), 1), p, make([]float64, len(indices)))
}

func (a *array) Project(blobs []backend.Blob) []float64 {
	return offload.Project(blobs, func(tallest int, rows []float64) {
		threads := image.Pt(len(blobs)*sampleBlock.X, tallest)
		a.reduce("project", image.Rect(0, 0, 1, tallest), threads, a.blobArguments(blobs), rows)
	})
}

func (a *array) Range(region image.Rectangle) field.Range {
	rows := make([]float64, 3*region.Dy())
	return offload.RangeOfRows(a.reduce("range", region, image.Pt(1, region.Dy()), C.ArrayArguments{}, rows))
}
