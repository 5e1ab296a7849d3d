//go:build cuda

package gpu

// #include "../kernels/arguments.h"
import "C"

import (
	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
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
	s := &spectral{
		d:       d,
		edges:   [2]backend.SpectralAxis{plan.X, plan.Y},
		columns: plan.X.Phases() * plan.ColumnsPerPhase(),
		norm:    plan.Norm(),
		threads: map[kernelName]int{},
	}
	s.x = s.newAxis(plan.X)
	s.y = s.newAxis(plan.Y)
	complexBytes := 2 * d.precision.Bytes()
	pitch := backend.Pitch(plan.Y.Samples+1, complexBytes)
	workBytes := (s.columns + maxLanes) * pitch * complexBytes
	s.p = C.SpectralArguments{
		open:              flag(plan.Green != nil),
		bins_per_column:   C.int(plan.BinsPerColumn()),
		columns_per_phase: C.int(plan.ColumnsPerPhase()),
		work:              d.reserve(s.newBuffer(), workBytes),
		work_pitch:        C.int(pitch),
		kx2:               uploadReals(d, s.newBuffer(), columnWavenumbers(plan)),
		green:             uploadReals(d, s.newBuffer(), plan.Green),
		roots:             uploadReals(d, s.newBuffer(), offload.RootsOfUnity(1<<max(s.x.log_size, s.y.log_size))),
	}
	s.p.result = s.p.work
	if plan.Y.Phases() == 2 {
		s.p.result = d.reserve(s.newBuffer(), workBytes)
	}
	return s
}

// columnWavenumbers returns kx² for both parts of each column, phase by phase.
func columnWavenumbers(plan *backend.SpectralPlan) []complex128 {
	var kx2 []complex128
	for phase := range plan.X.Phases() {
		for column := range plan.ColumnsPerPhase() {
			kx2 = append(kx2, complex(plan.ColumnWavenumbers(phase, column)))
		}
	}
	return kx2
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
	logSize, chirped := offload.FFTSize(n, minLogSize)
	axis := C.SpectralAxis{
		samples:     C.int(a.Samples),
		length:      C.int(n),
		phases:      C.int(a.Phases()),
		quarter:     flag(a.Low != a.High),
		low_sign:    C.int(a.Low.Sign()),
		high_sign:   C.int(a.High.Sign()),
		low_weight:  C.float(a.Low.SourceWeight()),
		high_weight: C.float(a.High.SourceWeight()),
		log_size:    C.int(logSize),
		chirped:     flag(chirped),
		full:        flag(!chirped && a.Samples == n+a.Phases()-1),
		turn:        uploadReals(s.d, s.newBuffer(), offload.Turns(a)),
	}
	if chirped {
		chirp, filter := backend.Bluestein(n, 1<<logSize)
		axis.chirp = uploadReals(s.d, s.newBuffer(), chirp)
		axis.filter = uploadReals(s.d, s.newBuffer(), filter)
	}
	return axis
}

// arguments returns those of the row passes and of the column pass.
func (s *spectral) arguments(
	dst, source backend.Array, d backend.Derivative, scale float64,
) (rows, columns C.SpectralArguments) {
	p := s.p
	p.source = addressOf(source)
	p.target = addressOf(dst)
	p.pitch = C.int(dst.(*array).pitch)
	p.derivative = C.int(d)
	p.scale = C.double(scale)
	axes := [2]C.SpectralAxis{s.x, s.y}
	for k, slope := range []bool{d == backend.SlopeX, d == backend.SlopeY} {
		axes[k].low_vanishes = flag(s.edges[k].Low.Vanishes(slope))
		axes[k].high_vanishes = flag(s.edges[k].High.Vanishes(slope))
	}
	rows = p
	rows.axis, rows.across = axes[0], axes[1]
	rows.lines = (s.y.samples + 1) / 2
	columns = p
	columns.axis, columns.across = axes[1], axes[0]
	columns.lines = C.int(s.columns)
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
