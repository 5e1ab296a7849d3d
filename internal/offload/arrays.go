// Package offload holds what the CUDA and OpenCL back ends do alike on the host: it packs what their kernels are
// given, finishes what those leave, and divides a membrane into tiles.
package offload

import (
	"image"
	"iter"
	"slices"
	"unsafe"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

// stagedValues limits how much of a transfer is on the device at once, in float64.
const stagedValues = 4 << 20

// CeilDiv returns a/b, rounded up.
func CeilDiv(a, b int) int { return (a + b - 1) / b }

// BytesOf returns the size of some values.
func BytesOf[E any](values []E) int { return len(values) * int(unsafe.Sizeof(*new(E))) }

// Narrow rounds values, or structs of nothing but float64, to float32.
func Narrow[E any](values []E) []float32 {
	narrow := make([]float32, BytesOf(values)/8)
	wide := unsafe.Slice((*float64)(unsafe.Pointer(unsafe.SliceData(values))), len(narrow))
	for k, v := range wide {
		narrow[k] = float32(v)
	}
	return narrow
}

// Bands divides a region, and the values of its samples, into bands of rows that are moved one at a time.
func Bands(region image.Rectangle, values []float64) iter.Seq2[image.Rectangle, []float64] {
	return func(yield func(image.Rectangle, []float64) bool) {
		nx := max(1, region.Dx())
		rows := region
		for band := range slices.Chunk(values, max(1, stagedValues/nx)*nx) {
			rows.Max.Y = rows.Min.Y + len(band)/nx
			if !yield(rows, band) {
				return
			}
			rows.Min.Y = rows.Max.Y
		}
	}
}

// Region is a rectangle as kernels take it.
type Region struct{ X, Y, NX, NY int32 }

// RegionOf returns a rectangle as kernels take it.
func RegionOf(r image.Rectangle) Region {
	return Region{int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())}
}

// Blob is a [backend.Blob] whose factors are at two places in a shared list.
type Blob struct {
	Region             Region
	XFactors, YFactors int32
}

// PackBlobs returns blobs as kernels take them.
func PackBlobs(blobs []backend.Blob) (list []Blob, factors []float64) {
	list = make([]Blob, len(blobs))
	for k, b := range blobs {
		list[k] = Blob{RegionOf(b.Bounds()), int32(len(factors)), int32(len(factors) + len(b.X))}
		factors = append(factors, b.X...)
		factors = append(factors, b.Y...)
	}
	return list, factors
}

// Project is [backend.Array.Project]. sumRows must fill rows with Σ sample·X[i] over each row of each blob.
// Every blob has as many places there as the tallest.
func Project(blobs []backend.Blob, sumRows func(tallest int, rows []float64)) []float64 {
	tallest := 0
	for _, b := range blobs {
		tallest = max(tallest, len(b.Y))
	}
	rows := make([]float64, len(blobs)*tallest)
	sumRows(tallest, rows)
	sums := make([]float64, len(blobs))
	for k, b := range blobs {
		for j, y := range b.Y {
			sums[k] += y * rows[k*tallest+j]
		}
	}
	return sums
}

// RangeOfRows joins the ranges of some rows: the least and greatest finite value of each, and the number of others.
func RangeOfRows(rows []float64) field.Range {
	all := field.RangeOf[float64](nil)
	for row := range slices.Chunk(rows, 3) {
		all = all.Union(field.Range{Min: row[0], Max: row[1], NonFinite: int(row[2])})
	}
	return all
}

// AddParts returns the sum of some lists of one length, which follow each other.
func AddParts(parts []float64, length int) []float64 {
	sums := make([]float64, length)
	for part := range slices.Chunk(parts, length) {
		floats.Add(sums, part)
	}
	return sums
}

// BoysTable returns the half of [backend.BoysTable] that a derivative needs.
func BoysTable(derivative backend.Derivative) []float64 {
	if derivative == backend.Value {
		return backend.BoysTable[:backend.BoysSize]
	}
	return backend.BoysTable[backend.BoysSize:]
}
