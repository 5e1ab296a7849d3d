//go:build cgo

package cpu

// #include "kernels.h"
import "C"

import (
	"runtime"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
)

// tunedMultigrid replaces the loops that run in every iteration by those of multigrid.h.
type tunedMultigrid[T float] struct {
	*multigrid[T]
	kernels   *C.Kernels
	scratch   [][]float32   // for each worker, three rows of each stage of a smoother
	stretches [][]C.Stretch // for each level
}

func newTunedMultigrid[T float](nx, ny int, kernels Kernels) backend.Multigrid {
	m := &tunedMultigrid[T]{multigrid: newMultigrid[T](nx, ny), kernels: kernelsFor[T](kernels)}
	groups := func(nx int) int { return (nx + C.GROUP - 1) / C.GROUP }
	for range parallel.Workers() {
		m.scratch = append(m.scratch, aligned[float32](3*(C.SMOOTHING_STEPS+1)*groups(nx)*C.GROUP))
	}
	for _, l := range m.levels {
		idle := make([]C.Stretch, groups(l.nx)*l.ny)
		for j := range l.ny {
			idle[j*groups(l.nx)].end = C.int32_t(l.nx)
		}
		m.stretches = append(m.stretches, idle)
	}
	return m
}

func (m *tunedMultigrid[T]) describe(pins *runtime.Pinner, level int) C.Level {
	l := m.levels[level]
	at := func(values []float32) *C.float { return (*C.float)(pinned(pins, values)) }
	return C.Level{
		nx:        C.int(l.nx),
		ny:        C.int(l.ny),
		east:      at(l.east),
		north:     at(l.north),
		leak:      at(l.leak),
		inverse:   at(l.inverse),
		r:         at(l.r),
		z:         at(l.z),
		spare:     at(l.spare),
		stretches: (*C.Stretch)(pinned(pins, m.stretches[level])),
	}
}

// run shares a loop over a level among the cores, in bands that start on even rows.
func (m *tunedMultigrid[T]) run(loop C.int, level int, scalar float64) {
	var pins runtime.Pinner
	defer pins.Unpin()
	at := func(values []float64) *C.double { return (*C.double)(pinned(&pins, values)) }
	l := m.levels[level]
	p := &C.Multigrid{
		level:     m.describe(&pins, level),
		coarse:    m.describe(&pins, min(level+1, len(m.levels)-1)),
		solution:  at(m.vectors[backend.Solution]),
		residual:  at(m.vectors[backend.Residual]),
		direction: at(m.vectors[backend.Direction]),
		product:   at(m.vectors[backend.Product]),
		row_sums:  at(m.rowSums),
		scalar:    C.double(scalar),
	}
	for k, weight := range backend.Smoother {
		p.weights[k] = C.float(weight)
	}
	const minRows = 64 // a band repeats a few rows of its neighbours
	bands := max(1, min(l.ny/minRows, l.nx*l.ny/samplesPerWorker, 4*len(m.scratch)))
	pairs := (l.ny + 1) / 2
	parallel.Each(len(m.scratch), bands, func(worker, band int) {
		lo := band * pairs / bands * 2
		hi := min((band+1)*pairs/bands*2, l.ny)
		C.run_loop(m.kernels, loop, p, C.int(lo), C.int(hi), (*C.float)(&m.scratch[worker][0]))
	})
}

func (m *tunedMultigrid[T]) SetNetwork(n *backend.Network) {
	m.setConductances(n)
	for level, l := range m.levels {
		m.run(C.SURVEY, level, 0)
		if level > 0 {
			clear(l.z) // which stays 0 where no sample takes part
		}
	}
}

func (m *tunedMultigrid[T]) total(loop C.int, scalar float64) float64 {
	m.run(loop, 0, scalar)
	return floats.Sum(m.rowSums)
}

func (m *tunedMultigrid[T]) Multiply() float64             { return m.total(C.MULTIPLY, 0) }
func (m *tunedMultigrid[T]) Advance(alpha float64) float64 { return m.total(C.ADVANCE, alpha) }
func (m *tunedMultigrid[T]) Align() float64                { return m.total(C.ALIGN, 0) }
func (m *tunedMultigrid[T]) Turn(beta float64)             { m.run(C.TURN, 0, beta) }

func (m *tunedMultigrid[T]) Descend() {
	last := len(m.levels) - 1
	for level := range last {
		m.run(C.DESCEND, level, 0)
	}
	m.levels[last].start(m.levels[last].spare, 1)
}

func (m *tunedMultigrid[T]) Ascend() {
	last := len(m.levels) - 1
	m.levels[last].start(m.levels[last].z, 1)
	for level := last - 1; level >= 0; level-- {
		m.run(C.ASCEND, level, 0)
	}
}
