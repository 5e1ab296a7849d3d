//go:build cuda

package gpu

// #include "../kernels/arguments.h"
import "C"

import (
	"fmt"
	"image"
	"math/bits"

	"gorgonia.org/cu"

	"fieldlab/internal/offload"
	"fieldlab/sim/field"
)

const (
	minLogSize      = 8  // a short line has 16 threads at least
	minSizedLogSize = 10 // the Makefile of the kernels lists the sizes that have their own
	maxSizedLogSize = 13
	generalThreads  = 128 // a general kernel packs lines into a block until it has so many threads
	maxLanes        = generalThreads * C.PER_THREAD >> minLogSize
	longBlocks      = 2 // for each multiprocessor
)

// pass runs the kernel that was compiled for this size, if there is one and the GPU has room for it.
func (s *spectral) pass(name string, p C.SpectralArguments) {
	kernel, ok := sizedKernel(name, p)
	lineThreads := (1 << int(p.axis.log_size)) / int(C.PER_THREAD)
	if !ok || s.sharedBytes(p, lineThreads) > s.d.sharedBytes { // which spares the wait for the compiler
		s.generalPass(name, p)
		return
	}
	threads := s.prepare(kernel)
	if threads == 0 {
		return
	}
	if s.sharedBytes(p, threads) > s.d.sharedBytes {
		s.generalPass(name, p)
		return
	}
	s.shortPass(kernel, p, threads)
}

// sizedKernel returns the kernel of a pass for exactly this length and these sides, if there is one.
func sizedKernel(name string, p C.SpectralArguments) (kernelName, bool) {
	a := p.axis
	if a.full == 0 || a.quarter != 0 || a.log_size < minSizedLogSize || a.log_size > maxSizedLogSize {
		return kernelName{}, false
	}
	sides := "_folded"
	if a.phases == 1 {
		sides = "_periodic"
	} else if p.bins_per_column == 2 {
		sides = "_walled"
	}
	return kernelName{fmt.Sprint("spectral", a.log_size), name + sides}, true
}

// generalPass runs a kernel for any length: with its lines in registers if they fit, and otherwise in global memory.
func (s *spectral) generalPass(name string, p C.SpectralArguments) {
	size := 1 << p.axis.log_size
	most := C.MAX_THREADS_FLOAT64
	if s.d.precision == field.Float32 {
		most = C.MAX_THREADS_FLOAT32
	}
	threads := max(generalThreads, size/C.PER_THREAD)
	if threads <= most && s.sharedBytes(p, threads) <= s.d.sharedBytes {
		s.shortPass(kernelName{"spectral0", name + "_short"}, p, threads)
		return
	}
	blocks := min(int(p.lines), longBlocks*s.d.multiprocessors)
	p.scratch = s.d.reserve(&s.scratch, blocks*2*size*2*s.d.precision.Bytes())
	run(s.d, kernelName{"spectral0", name + "_long"}, image.Pt(blocks, 1), image.Pt(C.LONG_THREADS, 1), 0, p)
}

// prepare lets a short kernel use all shared memory. It returns the most threads of a block, or 0 after a failure.
func (s *spectral) prepare(kernel kernelName) int {
	f := s.d.function(kernel)
	if s.threads[kernel] != 0 || !s.d.ready() {
		return s.threads[kernel]
	}
	threads, err := f.Attribute(cu.FnMaxThreadsPerBlock)
	if !s.d.check(err) {
		return 0
	}
	err = allowSharedMemory(f, s.d.sharedBytes)
	if !s.d.check(err) {
		return 0
	}
	s.threads[kernel] = threads
	return threads
}

// lanesOf returns how many lines a block of so many threads holds in its registers.
func lanesOf(p C.SpectralArguments, threads int) int {
	return threads * C.PER_THREAD >> p.axis.log_size
}

// sharedBytes returns the shared memory that a block of a short kernel needs: its lines, with a gap after every 16.
func (s *spectral) sharedBytes(p C.SpectralArguments, threads int) int {
	size := 1 << p.axis.log_size
	return lanesOf(p, threads) * (size + size/16) * 2 * s.d.precision.Bytes()
}

// shortPass runs a kernel that keeps its lines in registers.
func (s *spectral) shortPass(kernel kernelName, p C.SpectralArguments, threads int) {
	s.prepare(kernel)
	lanes := lanesOf(p, threads)
	p.log_lanes = C.int(bits.TrailingZeros(uint(lanes)))
	p.ahead = C.int(lanes * s.d.multiprocessors / 2)
	grid := image.Pt(offload.CeilDiv(int(p.lines), lanes), 1)
	run(s.d, kernel, grid, image.Pt(threads, 1), s.sharedBytes(p, threads), p)
}
