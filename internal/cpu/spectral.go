//go:build cgo

package cpu

// #include "kernels.h"
import "C"

import (
	"math"
	"math/cmplx"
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
	sides := *plan
	sides.Green = nil // only the rearranged copy is kept
	s := &tunedSpectral[T]{
		SpectralPlan: &sides, kernels: kernelsFor[T](kernels), lanes: lanes,
		groups: plan.X.Phases() * ceilDiv(plan.ColumnsPerPhase(), lanes),
		x:      newAxisTables[T](plan.X), y: newAxisTables[T](plan.Y),
		scratch: make([][]T, parallel.Workers()),
	}
	const stagger = 3 // keeps equal places of different lines out of one set of the cache
	s.workPitch = 2*lanes*ceilDiv(plan.Y.Samples, 2*lanes) + stagger
	s.line = max(s.x.size, s.y.size) + lanes + stagger
	s.work, s.kx2 = aligned[T](s.groups*s.workPitch*2*lanes), aligned[T](s.groups*2*lanes)
	rows := plan.Y.Length + 1
	if plan.Green != nil {
		s.green = aligned[T](s.groups * rows * lanes)
	}
	perPhase := s.groups / plan.X.Phases()
	parallel.For(s.groups, func(group int) {
		for lane := range lanes {
			phase, column := group/perPhase, group%perPhase*lanes+lane
			re, im := plan.ColumnWavenumbers(phase, column)
			s.kx2[2*group*lanes+lane], s.kx2[(2*group+1)*lanes+lane] = T(re), T(im)
			if i := 2*column + phase; plan.Green != nil && i <= plan.X.Length {
				for j, g := range plan.Green[i*rows:][:rows] {
					s.green[(group*rows+j)*lanes+lane] = T(g)
				}
			}
		}
	})
	return s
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
		x: s.x.describe(&pins), y: s.y.describe(&pins),
		bins_per_column: C.int(s.BinsPerColumn()), groups_per_phase: C.int(s.groups / s.X.Phases()),
		work: pinned(&pins, s.work), work_pitch: C.int(s.workPitch), line: C.int(s.line),
		kx2: pinned(&pins, s.kx2), green: pinned(&pins, s.green),
		source: pinned(&pins, source.(*array[T]).data), target: pinned(&pins, dst.(*array[T]).data),
		pitch: C.int(dst.(*array[T]).pitch), derivative: C.int(d), scale: C.double(scale),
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

// axisTables holds what the FFT along one axis looks up.
type axisTables[T float] struct {
	backend.SpectralAxis
	turn, k2, slope [2][]T
	size            int
	radices         []int
	twiddles        [][]T
	position        []int32
	chirp, filter   []T
}

func newAxisTables[T float](axis backend.SpectralAxis) axisTables[T] {
	n := axis.Length
	t := axisTables[T]{SpectralAxis: axis, size: n, radices: factorise(n)}
	for phase := range axis.Phases() {
		t.turn[phase] = interleaved[T](n+1, func(j int) complex128 { return axis.Turn(phase, j) })
		for bin := range n {
			t.k2[phase], t.slope[phase] = append(t.k2[phase], T(axis.Squared(phase, bin))), append(t.slope[phase], T(axis.Slope(phase, bin)))
		}
	}
	for size := 2*n - 1; t.radices == nil; size++ {
		if size%16 == 0 { // the odd radices are the slow ones
			t.size, t.radices = size, factorise(size)
		}
	}
	block := t.size
	for _, radix := range t.radices {
		t.twiddles = append(t.twiddles, interleaved[T](block/radix*(radix-1), func(k int) complex128 {
			return cmplx.Rect(1, -2*math.Pi*float64(k/(radix-1)*(k%(radix-1)+1))/float64(block))
		}))
		block /= radix
	}
	t.position = digitReversal(t.size, t.radices)
	if t.size != n {
		chirp, filter := backend.Bluestein(n, t.size)
		t.chirp, t.filter = interleaved[T](n, func(j int) complex128 { return chirp[j] }), make([]T, 2*t.size)
		for bin, place := range t.position {
			t.filter[2*place], t.filter[2*place+1] = T(real(filter[bin])), T(imag(filter[bin]))
			t.position[bin] = int32(bin)
		}
	}
	return t
}

// factorise returns the radices of an FFT of length n, or nil if n has a prime factor above 5.
func factorise(n int) []int {
	radices := []int{}
	for _, radix := range []int{8, 4, 2, 5, 3} {
		for n%radix == 0 && (radix != 8 || n%32 != 16) { // 4·4 is quicker than 8·2
			radices, n = append(radices, radix), n/radix
		}
	}
	if n > 1 {
		return nil
	}
	return radices
}

func digitReversal(n int, radices []int) []int32 {
	position := make([]int32, n)
	for bin := range position {
		rest, block := bin, n
		for _, radix := range radices {
			block /= radix
			position[bin] += int32(rest % radix * block)
			rest /= radix
		}
	}
	return position
}

func interleaved[T float](n int, value func(int) complex128) []T {
	parts := make([]T, 0, 2*n)
	for k := range n {
		z := value(k)
		parts = append(parts, T(real(z)), T(imag(z)))
	}
	return parts
}

func (t *axisTables[T]) describe(pins *runtime.Pinner) C.SpectralAxis {
	flag := map[bool]C.int{true: 1}
	a := C.SpectralAxis{
		samples: C.int(t.Samples), length: C.int(t.Length), phases: C.int(t.Phases()), quarter: flag[t.Low != t.High],
		low_sign: C.double(t.Low.Sign()), high_sign: C.double(t.High.Sign()),
		low_weight: C.double(t.Low.SourceWeight()), high_weight: C.double(t.High.SourceWeight()),
		size: C.int(t.size), stages: C.int(len(t.radices)), position: (*C.int32_t)(pinned(pins, t.position)),
		chirp: pinned(pins, t.chirp), filter: pinned(pins, t.filter),
	}
	for k := range 2 {
		a.low_vanishes[k], a.high_vanishes[k] = flag[t.Low.Vanishes(k == 1)], flag[t.High.Vanishes(k == 1)]
		a.turn[k], a.k2[k], a.slope[k] = pinned(pins, t.turn[k]), pinned(pins, t.k2[k]), pinned(pins, t.slope[k])
	}
	for stage, radix := range t.radices {
		a.radix[stage], a.twiddle[stage] = C.int(radix), pinned(pins, t.twiddles[stage])
	}
	return a
}
