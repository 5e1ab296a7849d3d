package cpu

import (
	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
)

// widestVector is the most float64 numbers that a kernel works on at once.
const widestVector = 8

func (d device[T]) SumBalls(dst, base backend.Array, balls []backend.Ball, derivative backend.Derivative) {
	a := dst.(*array[T])
	bases := rowsOf[T](base, a.nx)
	parallel.Spans(a.ny, func(lo, hi int) {
		sums := make([]float64, a.nx, a.nx+widestVector)
		for j := lo; j < hi; j++ {
			if d.kernels == Plain {
				sumBallsOnRow(sums, j, balls, derivative)
			} else {
				d.kernels.sumBallsOnRow(sums, j, balls, derivative)
			}
			row := a.row(j)
			for i, v := range bases(j) {
				row[i] = T(float64(v) + sums[i])
			}
		}
	})
}

func sumBallsOnRow(sums []float64, j int, balls []backend.Ball, derivative backend.Derivative) {
	for i := range sums {
		sum := 0.0
		for k := range balls {
			sum += balls[k].At(float64(i), float64(j), derivative)
		}
		sums[i] = sum
	}
}
