//go:build cuda

package gpu

// #include "../kernels/arguments.h"
import "C"

import (
	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
)

func (d *device) SumBalls(dst, base backend.Array, balls []backend.Ball, derivative backend.Derivative) {
	a := dst.(*array)
	run(d, kernelName{"balls", "sum_balls"}, sampleGrid(a.bounds.Size()), sampleBlock, 0, C.BallArguments{
		out:        a.address(),
		base:       addressOf(base),
		balls:      upload(d, &d.staging[1], balls),
		boys:       upload(d, &d.staging[2], offload.BoysTable(derivative)),
		region:     regionOf(a.bounds),
		pitch:      C.int(a.pitch),
		count:      C.int(len(balls)),
		derivative: C.int(derivative),
	})
}
