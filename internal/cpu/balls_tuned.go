//go:build cgo

package cpu

// #include "kernels.h"
import "C"

import (
	"runtime"

	"fieldlab/internal/backend"
)

// sumBallsOnRow runs the kernel of balls.h, which fills whole vectors, and so needs room for one after the sums.
func (k Kernels) sumBallsOnRow(sums []float64, j int, balls []backend.Ball, derivative backend.Derivative) {
	var pins runtime.Pinner
	defer pins.Unpin()
	boys := backend.BoysTable
	if derivative != backend.Value {
		boys = boys[backend.BoysSize:]
	}
	C.run_balls(kernelsFor[float64](k), &C.BallRow{
		balls:      (*C.Ball)(pinned(&pins, balls)),
		count:      C.int(len(balls)),
		boys:       (*C.double)(pinned(&pins, boys)),
		derivative: C.int(derivative),
		nx:         C.int(len(sums)),
		j:          C.int(j),
		sums:       (*C.double)(pinned(&pins, sums)),
	})
}
