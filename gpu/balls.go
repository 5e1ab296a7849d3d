//go:build cuda

package gpu

// #include "../kernels/arguments.h"
import "C"

import (
	"image"

	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
)

// launchTerms keeps a launch short, since a system resets a GPU that drives a display after about two seconds in one.
// A slow card adds up this many in a third of a second.
const launchTerms = 1 << 28

func (d *device) SumBalls(dst, base backend.Array, balls []backend.Ball, derivative backend.Derivative) {
	a := dst.(*array)
	arguments := C.BallArguments{
		out:        a.address(),
		base:       addressOf(base),
		balls:      upload(d, &d.staging[1], balls),
		boys:       upload(d, &d.staging[2], offload.BoysTable(derivative)),
		pitch:      C.int(a.pitch),
		count:      C.int(len(balls)),
		derivative: C.int(derivative),
	}
	rows := max(1, launchTerms/max(1, a.bounds.Dx()*len(balls)))
	for first := 0; first < a.bounds.Dy(); first += rows {
		band := image.Rect(0, first, a.bounds.Dx(), first+rows).Intersect(a.bounds)
		arguments.region = regionOf(band)
		run(d, kernelName{"balls", "sum_balls"}, sampleGrid(band.Size()), sampleBlock, 0, arguments)
	}
}
