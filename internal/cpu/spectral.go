//go:build cgo

package cpu

// #include "kernels.h"
import "C"

import (
	"runtime"
	"unsafe"

	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
)

// tunedSpectral runs the passes of passes.h.
type tunedSpectral[T float] struct {
	*backend.SpectralPlan
	kernels          *C.Kernels
	lanes, groups    int
	x, y             axisTables[T]
	work, kx2, green []T
	workPitch, line  int
	scratch          [][]T // for each worker
}

func newTunedSpectral[T float](plan *backend.SpectralPlan, kernels Kernels) backend.Spectral {
	lanes := int(kernels) / sizeOf[T]()
	withoutGreen := *plan
	withoutGreen.Green = nil // only the rearranged copy is kept
	s := &tunedSpectral[T]{
		SpectralPlan: &withoutGreen,
		kernels:      kernelsFor[T](kernels),
		lanes:        lanes,
		groups:       plan.X.Phases() * ceilDiv(plan.ColumnsPerPhase(), lanes),
		x:            newAxisTables[T](plan.X),
		y:            newAxisTables[T](plan.Y),
		scratch:      make([][]T, parallel.Workers()),
	}
	const stagger = 3 // keeps equal places of different lines out of one set of the cache
	s.workPitch = 2*lanes*ceilDiv(plan.Y.Samples, 2*lanes) + stagger
	s.line = max(s.x.size, s.y.size) + lanes + stagger
	s.work = aligned[T](s.groups * s.workPitch * 2 * lanes)
	s.kx2 = aligned[T](s.groups * 2 * lanes)
	if plan.Green != nil {
		s.green = aligned[T](s.groups * (plan.Y.Length + 1) * lanes)
	}
	parallel.For(s.groups, func(group int) { s.arrangeGroup(plan, group) })
	return s
}

// arrangeGroup puts kx² and the Green's function of a group's columns into the lanes of vectors.
func (s *tunedSpectral[T]) arrangeGroup(plan *backend.SpectralPlan, group int) {
	lanes := s.lanes
	rows := plan.Y.Length + 1
	perPhase := s.groups / plan.X.Phases()
	phase := group / perPhase
	for lane := range lanes {
		column := group%perPhase*lanes + lane
		re, im := plan.ColumnWavenumbers(phase, column)
		s.kx2[2*group*lanes+lane] = T(re)
		s.kx2[(2*group+1)*lanes+lane] = T(im)
		i := 2*column + phase
		if plan.Green == nil || i > plan.X.Length {
			continue
		}
		for j, g := range plan.Green[i*rows:][:rows] {
			s.green[(group*rows+j)*lanes+lane] = T(g)
		}
	}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func (s *tunedSpectral[T]) Free() {
	release(&s.green)
	release(&s.work)
}

func (s *tunedSpectral[T]) Solve(dst, source backend.Array, d backend.Derivative, scale float64) {
	s.run(dst, source, d, scale*s.Norm(), C.ROWS_FORWARD, C.COLUMNS, C.ROWS_BACKWARD)
}

func (s *tunedSpectral[T]) Power(dst, source backend.Array, scale float64) {
	s.run(dst, source, backend.Value, scale, C.ROWS_FORWARD, C.COLUMNS_POWER)
}

func (s *tunedSpectral[T]) run(dst, source backend.Array, d backend.Derivative, scale float64, passes ...C.int) {
	var pins runtime.Pinner
	defer pins.Unpin()
	solve := &C.Solve{
		x:                s.x.describe(&pins),
		y:                s.y.describe(&pins),
		bins_per_column:  C.int(s.BinsPerColumn()),
		groups_per_phase: C.int(s.groups / s.X.Phases()),
		work:             pinned(&pins, s.work),
		work_pitch:       C.int(s.workPitch),
		line:             C.int(s.line),
		kx2:              pinned(&pins, s.kx2),
		green:            pinned(&pins, s.green),
		source:           pinned(&pins, source.(*array[T]).data),
		target:           pinned(&pins, dst.(*array[T]).data),
		pitch:            C.int(dst.(*array[T]).pitch),
		derivative:       C.int(d),
		scale:            C.double(scale),
	}
	for _, pass := range passes {
		parts := s.groups
		if pass == C.ROWS_FORWARD || pass == C.ROWS_BACKWARD {
			parts = ceilDiv(s.Y.Samples, 2*s.lanes)
		}
		parallel.Each(len(s.scratch), parts, func(worker, part int) {
			if s.scratch[worker] == nil {
				s.scratch[worker] = aligned[T](2 * s.line * 2 * s.lanes)
			}
			C.run_pass(s.kernels, pass, solve, C.int(part), unsafe.Pointer(&s.scratch[worker][0]))
		})
	}
}
