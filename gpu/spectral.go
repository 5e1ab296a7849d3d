//go:build cuda

package gpu

// #include "../kernels/arguments.h"
import "C"

import (
	"fmt"
	"image"
	"math"
	"math/bits"
	"math/cmplx"

	"gorgonia.org/cu"

	"fieldlab/internal/backend"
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

type spectral struct {
	d       *device
	edges   [2]backend.SpectralAxis
	x, y    C.SpectralAxis
	p       C.SpectralArguments
	columns int
	norm    float64
	buffers []*buffer
	scratch buffer
	threads map[kernelName]int // the launch bounds of the short kernels that have been prepared
}

func (d *device) NewSpectral(plan *backend.SpectralPlan) backend.Spectral {
	s := &spectral{d: d, edges: [2]backend.SpectralAxis{plan.X, plan.Y}, columns: plan.X.Phases() * plan.ColumnsPerPhase(), norm: plan.Norm()}
	s.x, s.y, s.threads = s.newAxis(plan.X), s.newAxis(plan.Y), map[kernelName]int{}

	roots := make([]complex128, 2<<max(s.x.log_size, s.y.log_size))
	for k := 1; k < len(roots); k++ {
		n := 1 << (bits.Len(uint(k)) - 1)
		roots[k] = cmplx.Rect(1, -2*math.Pi*float64(k-n)/float64(n))
	}
	kx2 := make([]complex128, s.columns)
	for k := range kx2 {
		kx2[k] = complex(plan.ColumnWavenumbers(k/plan.ColumnsPerPhase(), k%plan.ColumnsPerPhase()))
	}
	complexBytes := 2 * d.precision.Bytes()
	pitch := backend.Pitch(plan.Y.Samples+1, complexBytes)
	workBytes := (s.columns + maxLanes) * pitch * complexBytes
	s.p = C.SpectralArguments{
		open: flag(plan.Green != nil), bins_per_column: C.int(plan.BinsPerColumn()), columns_per_phase: C.int(plan.ColumnsPerPhase()),
		work: d.reserve(s.newBuffer(), workBytes), work_pitch: C.int(pitch),
		kx2: uploadReals(d, s.newBuffer(), kx2), green: uploadReals(d, s.newBuffer(), plan.Green), roots: uploadReals(d, s.newBuffer(), roots),
	}
	s.p.result = s.p.work
	if plan.Y.Phases() == 2 {
		s.p.result = d.reserve(s.newBuffer(), workBytes)
	}
	return s
}

func flag(b bool) C.int {
	if b {
		return 1
	}
	return 0
}

func (s *spectral) newBuffer() *buffer {
	s.buffers = append(s.buffers, &buffer{})
	return s.buffers[len(s.buffers)-1]
}

func (s *spectral) Free() { s.d.release(append(s.buffers, &s.scratch)...) }

func (s *spectral) newAxis(a backend.SpectralAxis) C.SpectralAxis {
	n := a.Length
	logSize := bits.Len(uint(n - 1))
	chirped := n != 1<<logSize || logSize < minLogSize
	if chirped {
		logSize = max(minLogSize, bits.Len(uint(2*n-2)))
	}
	var turn []complex128
	for phase := range a.Phases() {
		for j := range n + 1 {
			turn = append(turn, a.Turn(phase, j))
		}
	}
	axis := C.SpectralAxis{
		samples: C.int(a.Samples), length: C.int(n), phases: C.int(a.Phases()), quarter: flag(a.Low != a.High),
		low_sign: C.int(a.Low.Sign()), high_sign: C.int(a.High.Sign()),
		low_weight: C.float(a.Low.SourceWeight()), high_weight: C.float(a.High.SourceWeight()),
		log_size: C.int(logSize), chirped: flag(chirped), full: flag(!chirped && a.Samples == n+a.Phases()-1),
		turn: uploadReals(s.d, s.newBuffer(), turn),
	}
	if chirped {
		chirp, filter := backend.Bluestein(n, 1<<logSize)
		axis.chirp, axis.filter = uploadReals(s.d, s.newBuffer(), chirp), uploadReals(s.d, s.newBuffer(), filter)
	}
	return axis
}

func (s *spectral) arguments(dst, source backend.Array, d backend.Derivative, scale float64) (rows, columns C.SpectralArguments) {
	p := s.p
	p.source, p.target, p.pitch = addressOf(source), addressOf(dst), C.int(dst.(*array).pitch)
	p.derivative, p.scale = C.int(d), C.double(scale)
	axes := [2]C.SpectralAxis{s.x, s.y}
	for k, slope := range []bool{d == backend.SlopeX, d == backend.SlopeY} {
		axes[k].low_vanishes, axes[k].high_vanishes = flag(s.edges[k].Low.Vanishes(slope)), flag(s.edges[k].High.Vanishes(slope))
	}
	rows, columns = p, p
	rows.axis, rows.across, rows.lines = axes[0], axes[1], (s.y.samples+1)/2
	columns.axis, columns.across, columns.lines = axes[1], axes[0], C.int(s.columns)
	return rows, columns
}

func (s *spectral) Solve(dst, source backend.Array, d backend.Derivative, scale float64) {
	rows, columns := s.arguments(dst, source, d, scale*s.norm)
	s.pass("rows_forward", rows)
	s.pass("columns", columns)
	s.pass("rows_backward", rows)
}

func (s *spectral) Power(dst, source backend.Array, scale float64) {
	rows, columns := s.arguments(dst, source, backend.Value, scale)
	s.pass("rows_forward", rows)
	s.generalPass("columns_power", columns)
}

// pass runs the kernel that was compiled for this size, if there is one and the GPU has room for it.
func (s *spectral) pass(name string, p C.SpectralArguments) {
	a := p.axis
	if a.full != 0 && a.quarter == 0 && a.log_size >= minSizedLogSize && a.log_size <= maxSizedLogSize {
		sides := "_folded"
		if a.phases == 1 {
			sides = "_periodic"
		} else if p.bins_per_column == 2 {
			sides = "_walled"
		}
		kernel := kernelName{fmt.Sprint("spectral", a.log_size), name + sides}
		if threads := s.prepare(kernel); threads == 0 || s.shortPass(kernel, p, threads) {
			return
		}
	}
	s.generalPass(name, p)
}

func (s *spectral) generalPass(name string, p C.SpectralArguments) {
	size, most := 1<<p.axis.log_size, C.MAX_THREADS_FLOAT64
	if s.d.precision == field.Float32 {
		most = C.MAX_THREADS_FLOAT32
	}
	if threads := max(generalThreads, size/C.PER_THREAD); threads <= most && s.shortPass(kernelName{"spectral0", name + "_short"}, p, threads) {
		return
	}
	blocks := min(int(p.lines), longBlocks*s.d.multiprocessors)
	p.scratch = s.d.reserve(&s.scratch, blocks*2*size*2*s.d.precision.Bytes())
	run(s.d, kernelName{"spectral0", name + "_long"}, image.Pt(blocks, 1), image.Pt(C.LONG_THREADS, 1), 0, p)
}

// prepare lets a short kernel use all shared memory. It returns the most threads of a block, or 0 after a failure.
func (s *spectral) prepare(kernel kernelName) int {
	if f := s.d.function(kernel); s.threads[kernel] == 0 && s.d.ready() {
		threads, err := f.Attribute(cu.FnMaxThreadsPerBlock)
		if s.d.check(err) && s.d.check(allowSharedMemory(f, s.d.sharedBytes)) {
			s.threads[kernel] = threads
		}
	}
	return s.threads[kernel]
}

// shortPass runs a kernel that keeps its lines in registers. It reports false if there is too little shared memory.
func (s *spectral) shortPass(kernel kernelName, p C.SpectralArguments, threads int) bool {
	size := 1 << p.axis.log_size
	lanes := threads * C.PER_THREAD / size
	shared := lanes * (size + size/16) * 2 * s.d.precision.Bytes()
	if shared > s.d.sharedBytes {
		return false
	}
	s.prepare(kernel)
	p.log_lanes = C.int(bits.TrailingZeros(uint(lanes)))
	run(s.d, kernel, image.Pt(ceilDiv(int(p.lines), lanes), 1), image.Pt(threads, 1), shared, p)
	return true
}
