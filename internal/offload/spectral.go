package offload

import (
	"math"
	"math/bits"
	"math/cmplx"

	"fieldlab/internal/backend"
)

// RootsOfUnity returns a table whose entry n + k is exp(−2πik/n), for each power of two n up to size.
func RootsOfUnity(size int) []complex128 {
	roots := make([]complex128, 2*size)
	for k := 1; k < len(roots); k++ {
		n := 1 << (bits.Len(uint(k)) - 1)
		roots[k] = cmplx.Rect(1, -2*math.Pi*float64(k-n)/float64(n))
	}
	return roots
}

// FFTSize returns the power of two of the FFT that gives a DFT of length n, which must be at least minLogSize.
// It also reports whether that takes [backend.Bluestein]'s chirp.
func FFTSize(n, minLogSize int) (logSize int, chirped bool) {
	logSize = bits.Len(uint(n - 1))
	if n == 1<<logSize && logSize >= minLogSize {
		return logSize, false
	}
	return max(minLogSize, bits.Len(uint(2*n-2))), true
}

// Turns returns [backend.SpectralAxis.Turn] of the samples 0 to Length, phase by phase.
func Turns(a backend.SpectralAxis) []complex128 {
	var turns []complex128
	for phase := range a.Phases() {
		for j := range a.Length + 1 {
			turns = append(turns, a.Turn(phase, j))
		}
	}
	return turns
}
