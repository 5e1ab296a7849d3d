package opencl

import (
	"image"

	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
	"fieldlab/sim/field"
)

type array struct {
	buffer
	d      *device
	bounds image.Rectangle
	pitch  int
}

func (d *device) NewArray(nx, ny int) backend.Array { return d.newArray(nx, ny) }

func (d *device) newArray(nx, ny int) *array {
	size := d.precision.Bytes()
	a := &array{d: d, bounds: image.Rect(0, 0, nx, ny), pitch: backend.Pitch(nx, size)}
	d.reserve(&a.buffer, a.pitch*ny*size)
	return a
}

func (a *array) Free() { a.d.release(&a.buffer) }

// run starts a kernel of array.cl on a region.
func (a *array) run(kernel string, region image.Rectangle, g grid, arguments ...any) {
	a.d.run(arrayProgram, kernel, a.d.wide(g), append([]any{a, offload.RegionOf(region), a.pitch}, arguments...)...)
}

// set sets every sample with a kernel.
func (a *array) set(kernel string, arguments ...any) {
	a.run(kernel, a.bounds, a.d.samples(a.bounds.Size()), arguments...)
}

func (a *array) Write(values []float64) {
	for rows, band := range offload.Bands(a.bounds, values) {
		a.run("store", rows, a.d.samples(rows.Size()), upload(a.d, &a.d.staging[0], band), 1.0)
	}
}

func (d *device) uploadBlobs(blobs []backend.Blob) (list, factors *buffer) {
	packed, values := offload.PackBlobs(blobs)
	return upload(d, &d.staging[1], packed), upload(d, &d.staging[2], values)
}

func (a *array) Paint(base backend.Array, blobs []backend.Blob) {
	list, factors := a.d.uploadBlobs(blobs)
	a.run("paint", a.bounds, a.d.samples(a.bounds.Size()).times(len(blobs)/4), base, list, factors, len(blobs))
}

func (a *array) Subtract(from, b backend.Array, scale float64) { a.set("subtract", from, b, scale) }

func (a *array) Fill(spans []backend.Span) {
	a.run("fill", a.bounds, a.d.rows(image.Pt(a.bounds.Dx(), len(spans))), upload(a.d, &a.d.staging[1], spans))
}

func (a *array) Slope(of backend.Array, axis int, periodic bool, scale float64) {
	a.set("slope", of, axis, periodic, scale/2)
}

func (a *array) Hypot(x, y backend.Array) { a.set("magnitude", x, y) }

// shrink leaves in a buffer what Read returns.
func (a *array) shrink(to *buffer, region image.Rectangle, stride int) {
	a.run("shrink", region, a.d.samples(image.Pt(backend.ReadSize(region, stride))).times(stride*stride/4), to, stride)
}

func (a *array) Read(region image.Rectangle, stride int) []float64 {
	nx, ny := backend.ReadSize(region, stride)
	values := make([]float64, nx*ny)
	if stride > 1 {
		return a.d.collect(values, func(results *buffer) { a.shrink(results, region, stride) })
	}
	for rows, band := range offload.Bands(region, values) {
		a.d.collect(band, func(results *buffer) { a.shrink(results, rows, 1) })
	}
	return values
}

func (a *array) Gather(indices []int32) []float64 {
	return a.d.collect(make([]float64, len(indices)), func(results *buffer) {
		a.run("gather", a.bounds, a.d.list(len(indices)), results, upload(a.d, &a.d.staging[1], indices), len(indices))
	})
}

func (a *array) Project(blobs []backend.Blob) []float64 {
	return offload.Project(blobs, func(tallest int, rows []float64) {
		list, factors := a.d.uploadBlobs(blobs)
		g := a.d.rows(image.Pt(a.bounds.Dx(), tallest))
		g.groups.X = len(blobs)
		a.d.collect(rows, func(results *buffer) {
			a.run("project", image.Rect(0, 0, 1, tallest), g, results, list, factors)
		})
	})
}

func (a *array) Range(region image.Rectangle) field.Range {
	return offload.RangeOfRows(a.d.collect(make([]float64, 3*region.Dy()), func(results *buffer) {
		a.run("range", region, a.d.rows(region.Size()), results)
	}))
}

func (d *device) SumBalls(dst, base backend.Array, balls []backend.Ball, derivative backend.Derivative) {
	d.needFloat64(backend.SummingBalls)
	a := dst.(*array)
	list := upload(d, &d.staging[1], balls)
	boys := upload(d, &d.staging[2], offload.BoysTable(derivative))
	d.run(ballProgram, "sum_balls", d.samples(a.bounds.Size()).times(len(balls)),
		a, offload.RegionOf(a.bounds), a.pitch, base, list, len(balls), boys, int(derivative))
}
