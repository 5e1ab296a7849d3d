package backend

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"

	"fieldlab/internal/exact"
	"fieldlab/internal/parallel"
)

const (
	// splitWidth, in cells, makes a Gaussian's spectrum fall below rounding at the Nyquist limit.
	splitWidth = 2.75
	// minOpenLength keeps the short-range part of the kernel clear of its periodic images.
	minOpenLength = 32
)

// OpenGreen returns [SpectralPlan.Green] for transforms of the lengths nx and ny, on cells of side h metres.
//
// The kernel −ln(r)/2π is split, as in an Ewald sum, into the potential of a Gaussian and a remainder.
// The first is smooth, so its samples transform without aliasing. The second is short in range, so its
// transform (1 − e^(−k²s²/2))/k² is not disturbed by the padding. The sum is spectrally accurate.
func OpenGreen(nx, ny int, h float64) []float64 {
	table := make([]float64, (nx+1)*(ny+1))
	transformGaussianRows(table, nx, ny)
	finishColumns(table, nx, ny)
	table[0] -= 4 * float64(nx*ny) * math.Log(h) / (2 * math.Pi) // from ln(r/h) to ln(r / 1 m)
	return table
}

// transformGaussianRows sets the table to the potential of the Gaussian, transformed along y.
func transformGaussianRows(table []float64, nx, ny int) {
	pitch := ny + 1
	parallel.Spans(nx+1, func(lo, hi int) {
		cosine := fourier.NewDCT(pitch)
		for i := lo; i < hi; i++ {
			row := table[i*pitch:][:pitch]
			for j := range row {
				row[j] = exact.GaussianPotential(float64(i*i+j*j), splitWidth)
			}
			cosine.Transform(row, row)
		}
	})
}

// finishColumns transforms the table along x, and adds the transform of the remainder.
func finishColumns(table []float64, nx, ny int) {
	pitch := ny + 1
	const group = 8 // columns that share a cache line
	parallel.Spans((pitch+group-1)/group, func(lo, hi int) {
		cosine := fourier.NewDCT(nx + 1)
		columns := make([]float64, group*(nx+1))
		for first := lo * group; first < hi*group; first += group {
			count := min(group, pitch-first)
			for i := range nx + 1 {
				for c := range count {
					columns[c*(nx+1)+i] = table[i*pitch+first+c]
				}
			}
			for c := range count {
				column := columns[c*(nx+1):][:nx+1]
				cosine.Transform(column, column)
			}
			for i := range nx + 1 {
				for c := range count {
					kx := math.Pi * float64(i) / float64(nx)
					ky := math.Pi * float64(first+c) / float64(ny)
					table[i*pitch+first+c] = columns[c*(nx+1)+i] + shortRange(kx*kx+ky*ky)
				}
			}
		}
	})
}

func shortRange(k2 float64) float64 {
	const half = splitWidth * splitWidth / 2
	if k2 == 0 {
		return half
	}
	return -math.Expm1(-half*k2) / k2
}
