// Package backend defines what a compute device is given and what it must do.
//
// Everything here is already discretised, in float64, and in units of the grid. A back end rounds it
// to its working precision and does arithmetic, nothing else. That is what lets two of them agree to the bit.
package backend

import (
	"image"

	"fieldlab/sim/field"
)

// Device is a processor at one precision. It belongs to the goroutine that opened it.
//
// Its first failure is kept for Err. From then on it and everything made from it do nothing,
// and what is read from them is meaningless.
type Device interface {
	// Available returns how many more bytes can be allocated.
	Available() uint64
	// IsHost reports whether those are the computer's main memory.
	IsHost() bool
	// NewArray returns zeros.
	NewArray(nx, ny int) Array
	NewSpectral(plan *SpectralPlan) Spectral
	NewMembrane(layout MembraneLayout) Membrane
	NewMultigrid(nx, ny int) Multigrid
	// SumBalls sets each sample (i, j) of dst to base + Σ ball.At(i, j, derivative). The sum is taken in float64, in
	// order, and rounded at the end. A nil base is zero.
	SumBalls(dst, base Array, balls []Ball, derivative Derivative)
	// NewBasis returns so many vectors of zeros. It may keep the springs.
	NewBasis(springs *Springs, vectors int) Basis
	// Err waits for all work that has been started, and returns the first failure.
	Err() error
	// Close releases the device and all that was made from it.
	Close()
}

// Array is a 2-D array in a device's memory. Arrays used together have the same size and device.
type Array interface {
	// Write replaces all samples, row by row.
	Write(values []float64)
	// Paint sets each sample to base + Σ blob.X[i]·blob.Y[j]. The sum is taken in float64, in order,
	// and rounded at the end. A nil base is zero.
	Paint(base Array, blobs []Blob)
	// Subtract sets the array to (a − b)·scale. A nil b is zero.
	Subtract(a, b Array, scale float64)
	// Fill sets some spans, which must not overlap.
	Fill(spans []Span)
	// Slope sets the array to scale times the derivative of a along x (axis 0) or y (axis 1), by differences of
	// second order. They are one-sided at the ends, unless the axis is periodic.
	Slope(a Array, axis int, periodic bool, scale float64)
	// Hypot sets the array to √(a² + b²): to p·√(1 + (q/p)²) in float64, where p is the larger size and q the smaller.
	Hypot(a, b Array)

	// Read returns the samples of a region, row by row, one for every stride samples along each axis.
	// Value (i, j) is the mean of the region's samples within stride/2 of region.Min + stride·(i, j).
	Read(region image.Rectangle, stride int) []float64
	// Gather returns the samples with the indices j·nx + i.
	Gather(indices []int32) []float64
	// Project returns Σ sample·blob for each blob.
	Project(blobs []Blob) []float64
	Range(region image.Rectangle) field.Range
	Free()
}

// Span is the samples of row Y from Lo up to, but not including, Hi.
type Span struct {
	Y, Lo, Hi int32
	Value     float64
}

// Blob is a separable patch: X[i]·Y[j] at the sample Min + (i, j). It lies within its array.
type Blob struct {
	Min  image.Point
	X, Y []float64
}

// Bounds returns the samples that b covers.
func (b Blob) Bounds() image.Rectangle {
	return image.Rectangle{Min: b.Min, Max: b.Min.Add(image.Pt(len(b.X), len(b.Y)))}
}

// ReadSize returns the size of what [Array.Read] returns.
func ReadSize(region image.Rectangle, stride int) (nx, ny int) {
	return (region.Dx() + stride - 1) / stride, (region.Dy() + stride - 1) / stride
}

// Pitch returns the distance between the rows of an array nx samples wide, each of so many bytes.
// Rows start on a multiple of 128 bytes, and an odd one, so that a column does not fall into a single set of the cache.
// A vector that starts on the last sample ends within the row.
func Pitch(nx, bytes int) int {
	line := 128 / bytes
	return ((nx+line/2+line-1)/line | 1) * line
}
