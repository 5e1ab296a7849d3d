//go:build !cgo

package cpu

import "fieldlab/internal/backend"

// Supported returns the kernels that this build can run, the fastest first.
func Supported() []Kernels { return []Kernels{Plain} }

func newTunedSpectral[T float](plan *backend.SpectralPlan, _ Kernels) backend.Spectral {
	return plainSpectral[T]{plan}
}

func newTunedMultigrid[T float](nx, ny int, _ Kernels) backend.Multigrid {
	return newMultigrid[T](nx, ny)
}

func newTunedAlgebra(Kernels) algebra { return plainAlgebra{} }

func (m *membrane[T]) sweep(*array[T], *array[T], int, backend.Drive, []float64) {
	panic("cpu: vector kernels need cgo")
}

func (Kernels) sumBallsOnRow([]float64, int, []backend.Ball, backend.Derivative) {
	panic("cpu: vector kernels need cgo")
}
