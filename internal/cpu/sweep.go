//go:build cgo

package cpu

// #include "kernels.h"
import "C"

import (
	"runtime"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
)

const (
	sweepCacheBytes  = 768 << 10 // the rows that a sweep has in use should fit the second-level cache
	maxSweepSteps    = 32
	samplesPerWorker = 1 << 14 // fewer are not worth waking a core for
)

// sweep takes so many steps, alternately overwriting past and the present.
//
// The rows are split into bands, one a worker. A band can take many steps alone if it gives up a row at each
// end with each step. The gaps that leaves are filled afterwards, so nothing is computed twice:
//
//	step ^   \ gap /‾‾‾‾‾‾‾‾‾\ gap /‾‾‾‾‾‾‾‾‾\
//	     |    \   /   band    \   /   band    \
//	     +-----\_/_____________\_/_____________\--> row
func (m *membrane[T]) sweep(past, memory *array[T], steps int, drive backend.Drive, records []float64) {
	var pins runtime.Pinner
	defer pins.Unpin()
	s := m.describe(&pins, past, memory, drive, records)

	ny, wrapped := m.Y.Samples, m.Y.Low == backend.Wrapped
	depth := min(max(sweepCacheBytes/(2*past.pitch*sizeOf[T]())-2, 4), maxSweepSteps, ny/2)
	bands := max(1, min(parallel.Workers(), ny/(2*depth), ny*m.X.Samples/samplesPerWorker))
	kernels := kernelsFor[T](m.kernels)
	for done := 0; done < steps; done += depth {
		first, count := C.int(done), C.int(min(depth, steps-done))
		parallel.Each(bands, bands, func(_, band int) {
			t := C.Trapezoid{lo: C.int(band * ny / bands), hi: C.int((band + 1) * ny / bands), first_step: first, steps: count}
			if band > 0 || wrapped {
				t.lo_drift = 1
			}
			if band < bands-1 || wrapped {
				t.hi_drift = -1
			}
			C.run_sweep(kernels, s, t)
		})
		gaps := bands - 1
		if wrapped {
			gaps++
		}
		parallel.Each(bands, gaps, func(_, gap int) {
			seam := C.int((gap + 1) % bands * ny / bands)
			C.run_sweep(kernels, s, C.Trapezoid{lo: seam, hi: seam, lo_drift: -1, hi_drift: 1, first_step: first, steps: count})
		})
	}
}

func (m *membrane[T]) describe(pins *runtime.Pinner, past, memory *array[T], drive backend.Drive, records []float64) *C.Sweep {
	axis := func(a backend.MembraneAxis) C.MembraneAxis {
		return C.MembraneAxis{C.int(a.Samples), C.int(a.Low), C.int(a.High), C.int(a.LowPad), C.int(a.HighPad)}
	}
	firstTap, firstProbe := drive.RowStarts(m.MembraneLayout)
	firstRun := make([]int32, len(m.runs)+1)
	for j, runs := range m.runs {
		firstRun[j+1] = firstRun[j] + int32(len(runs))
	}
	strideX, strideY := m.MemoryStrides()
	s := &C.Sweep{
		x: axis(m.X), y: axis(m.Y), pitch: C.int(past.pitch),
		memory: pinned(pins, memory.data), memory_stride_x: C.int(strideX), memory_stride_y: C.int(strideY),
		absorber: pinned(pins, m.absorber), absorber_stride: C.int(len(m.absorber) / 6),
		materials: pinned(pins, m.materials), index: (*C.uint16_t)(pinned(pins, m.index)),
		runs: (*C.Run)(pinned(pins, slices.Concat(m.runs...))), first_run: (*C.int32_t)(pinned(pins, firstRun)),
		taps: (*C.Tap)(pinned(pins, drive.Taps)), first_tap: (*C.int32_t)(pinned(pins, firstTap)),
		probes: (*C.int32_t)(pinned(pins, drive.Probes)), first_probe: (*C.int32_t)(pinned(pins, firstProbe)),
		signals: (*C.double)(pinned(pins, drive.Signals)), channels: C.int(drive.Channels),
		records: (*C.double)(pinned(pins, records)),
	}
	s.state[0], s.state[1] = pinned(pins, m.now.data), pinned(pins, past.data)
	if drive.Accumulate {
		s.squares = (*C.double)(pinned(pins, m.squares))
	}
	return s
}
