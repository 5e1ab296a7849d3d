// Package cpu is the back end that runs on the processor.
//
// Each kernel is defined by plain Go. Those that take the time, the membrane's sweep, the spectral solve,
// multigrid and the algebra of modes, also have vectorised versions in C, which are used wherever cgo is.
package cpu

import (
	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

type float interface{ float32 | float64 }

// Kernels selects an implementation: the size in bytes of the vectors that it works on.
type Kernels int

// Plain selects the Go twins, which define what the other kernels compute.
const Plain Kernels = 0

// Open returns the processor, with the fastest kernels that it can run.
func Open(p field.Precision) backend.Device { return Supported()[0].Open(p) }

// Open returns the processor, running these kernels.
func (k Kernels) Open(p field.Precision) backend.Device {
	if p == field.Float32 {
		return device[float32]{k}
	}
	return device[float64]{k}
}

type device[T float] struct{ kernels Kernels }

func (device[T]) NewArray(nx, ny int) backend.Array { return newArray[T](nx, ny) }

func (d device[T]) NewSpectral(plan *backend.SpectralPlan) backend.Spectral {
	if d.kernels == Plain {
		return plainSpectral[T]{plan}
	}
	return newTunedSpectral[T](plan, d.kernels)
}

func (d device[T]) NewMembrane(layout backend.MembraneLayout) backend.Membrane {
	return newMembrane[T](layout, d.kernels)
}

func (d device[T]) NewMultigrid(nx, ny int) backend.Multigrid {
	if d.kernels == Plain {
		return newMultigrid[T](nx, ny)
	}
	return newTunedMultigrid[T](nx, ny, d.kernels)
}

func (device[T]) Err() error { return nil }
func (device[T]) Close()     {}

func rounded[T float](values ...float64) []T {
	out := make([]T, len(values))
	for k, v := range values {
		out[k] = T(v)
	}
	return out
}
