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
	maxTurnRows      = 16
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
	s.steps = C.int(steps)

	ny := m.Y.Samples
	cachedRows := sweepCacheBytes / (2 * past.pitch * sizeOf[T]())
	depth := min(max(cachedRows-2, 4), maxSweepSteps, ny/2)
	s.turn = C.int(min(max(cachedRows-depth, 2), maxTurnRows))
	count := max(1, min(parallel.Workers(), ny/(2*depth), ny*m.X.Samples/samplesPerWorker))
	b := bands{count: count, starts: m.share(count, 2*depth), wrapped: m.Y.Low == backend.Wrapped}
	kernels := kernelsFor[T](m.kernels)
	for done := 0; done < steps; done += depth {
		step := func(t C.Trapezoid) {
			t.first_step = C.int(done)
			t.steps = C.int(min(depth, steps-done))
			C.run_sweep(kernels, s, t)
		}
		parallel.Each(b.count, b.count, func(_, k int) { step(b.band(k)) })
		parallel.Each(b.count, b.gaps(), func(_, k int) { step(b.gap(k)) })
	}
}

// share returns the first rows of so many bands of about equal cost, and then the number of rows.
func (m *membrane[T]) share(count, leastRows int) []C.int {
	ny := m.Y.Samples
	costBelow := make([]int, ny+1)
	for j := range ny {
		costBelow[j+1] = costBelow[j] + m.blocks[j/blockRows].costs[j%blockRows]
	}
	starts := []C.int{0}
	start := 0
	for k := 1; k < count; k++ {
		fair, _ := slices.BinarySearch(costBelow, costBelow[ny]*k/count)
		start = min(max(fair, start+leastRows), ny-(count-k)*leastRows)
		starts = append(starts, C.int(start))
	}
	return append(starts, C.int(ny))
}

// bands divides the rows of a membrane among the workers.
type bands struct {
	count   int
	starts  []C.int
	wrapped bool
}

// band returns the rows of band k, which draw back from each neighbour.
func (b bands) band(k int) C.Trapezoid {
	t := C.Trapezoid{lo: b.starts[k], hi: b.starts[k+1]}
	if k > 0 || b.wrapped {
		t.lo_drift = 1
	}
	if k < b.count-1 || b.wrapped {
		t.hi_drift = -1
	}
	return t
}

func (b bands) gaps() int {
	if b.wrapped {
		return b.count
	}
	return b.count - 1
}

// gap returns the rows that are left between band k and the next.
func (b bands) gap(k int) C.Trapezoid {
	seam := b.starts[(k+1)%b.count]
	return C.Trapezoid{lo: seam, hi: seam, lo_drift: -1, hi_drift: 1}
}

func describeAxis(a backend.MembraneAxis) C.MembraneAxis {
	return C.MembraneAxis{C.int(a.Samples), C.int(a.Low), C.int(a.High), C.int(a.LowPad), C.int(a.HighPad)}
}

func (m *membrane[T]) describe(
	pins *runtime.Pinner, past, memory *array[T], drive backend.Drive, records []float64,
) *C.Sweep {
	drive.Taps = slices.DeleteFunc(slices.Clone(drive.Taps), func(tap backend.Tap) bool {
		_, moves := m.materialAt(int(tap.Sample)%m.X.Samples, int(tap.Sample)/m.X.Samples)
		return !moves
	})
	firstTap, firstProbe := drive.RowStarts(m.MembraneLayout)
	blocks := make([]C.Block, len(m.blocks))
	for k, b := range m.blocks {
		blocks[k] = C.Block{
			runs:    (*C.Run)(pinned(pins, b.runs)),
			first:   (*C.int32_t)(pinned(pins, b.first)),
			numbers: pinned(pins, b.numbers),
		}
	}
	strideX, strideY := m.MemoryStrides()
	s := &C.Sweep{
		x:               describeAxis(m.X),
		y:               describeAxis(m.Y),
		pitch:           C.int(past.pitch),
		memory:          pinned(pins, memory.data),
		memory_stride_x: C.int(strideX),
		memory_stride_y: C.int(strideY),
		blocks:          (*C.Block)(pinned(pins, blocks)),
		taps:            (*C.Tap)(pinned(pins, drive.Taps)),
		first_tap:       (*C.int32_t)(pinned(pins, firstTap)),
		probes:          (*C.int32_t)(pinned(pins, drive.Probes)),
		first_probe:     (*C.int32_t)(pinned(pins, firstProbe)),
		signals:         (*C.double)(pinned(pins, drive.Signals)),
		channels:        C.int(drive.Channels),
		records:         (*C.double)(pinned(pins, records)),
	}
	for k, layers := range m.layers {
		s.layers[k] = pinned(pins, layers)
	}
	s.state[0] = pinned(pins, m.now.data)
	s.state[1] = pinned(pins, past.data)
	if drive.Accumulate {
		s.squares = (*C.double)(pinned(pins, m.squares))
	}
	return s
}
