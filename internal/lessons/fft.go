package lessons

import (
	"math"
	"math/bits"

	"fieldlab/internal/lessons/kit"
)

// The directions of a transform. Neither one scales its result.
const (
	forward = 1
	inverse = -1
)

// fft transforms lines of complex values in the plainest way, with a launch for each stage of butterflies.
// A length that is no power of two becomes a convolution of one that is: Bluestein's algorithm.
type fft[T kit.Float] struct {
	machine              kit.Machine
	n, size, lines       int
	data, spare          kit.Buffer // the values are always in data
	roots, chirp, filter kit.Buffer
}

// fftSize returns the power of two that a line of n values is transformed in.
func fftSize(n int) int {
	if n&(n-1) == 0 {
		return n
	}
	return 1 << bits.Len(uint(2*n-1))
}

// fftBytes returns an upper bound on the memory that a transform takes on its device.
func fftBytes[T kit.Float](n, lines int) int {
	return (2*lines + 2) * fftSize(n) * kit.SizeOf[kit.Complex[T]]()
}

// turn returns radius·exp(2πi·turns).
func turn[T kit.Float](radius, turns float64) kit.Complex[T] {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return kit.Complex[T]{Re: T(radius * cos), Im: T(radius * sin)}
}

func newFFT[T kit.Float](m kit.Machine, n, lines int) *fft[T] {
	size := fftSize(n)
	roots := kit.Generate(m, size/2, func(k int) kit.Complex[T] { return turn[T](1, -float64(k)/float64(size)) })
	bytes := lines * size * kit.SizeOf[kit.Complex[T]]()
	f := &fft[T]{
		machine: m,
		n:       n,
		size:    size,
		lines:   lines,
		data:    m.Allocate(bytes),
		spare:   m.Allocate(bytes),
		roots:   kit.Upload(m, roots),
	}
	if size != n && m.Err() == nil {
		f.prepareConvolution()
	}
	return f
}

// prepareConvolution makes the chirp exp(−πik²/n), and the transform of the filter that is its conjugate.
func (f *fft[T]) prepareConvolution() {
	m := f.machine
	turns := func(k int) float64 { return float64(k*k%(2*f.n)) / float64(2*f.n) }
	chirp := kit.Generate(m, f.n, func(k int) kit.Complex[T] { return turn[T](1, -turns(k)) })
	filter := kit.Generate(m, f.size, func(k int) kit.Complex[T] {
		k = min(k, f.size-k)
		if k >= f.n {
			return kit.Complex[T]{}
		}
		return turn[T](1/float64(f.size), turns(k))
	})
	if m.Err() != nil {
		return
	}
	f.data.Write(kit.Bytes(filter))
	f.stages(1, forward)
	if m.Err() != nil {
		return
	}
	f.chirp = kit.Upload(m, chirp)
	f.filter = kit.Upload(m, kit.Download[kit.Complex[T]](f.data, f.size))
}

func (f *fft[T]) free() {
	kit.Free(f.data, f.spare, f.roots)
	if f.chirp != nil {
		kit.Free(f.chirp, f.filter)
	}
}

// pass replaces the values by what a kernel makes of them.
func (f *fft[T]) pass(l kit.Launch) {
	l.Precision = kit.PrecisionOf[T]()
	l.In = f.data
	l.Out = f.spare
	f.machine.Launch(l)
	f.data, f.spare = f.spare, f.data
}

func (f *fft[T]) stages(lines int, direction float64) {
	pairs := lines * f.size / 2
	for span := 1; span < f.size; span *= 2 {
		f.pass(kit.Launch{Kernel: kit.Stage, Threads: pairs, Table: f.roots, N: f.size, M: span, Scalar: direction})
	}
}

// transformLines replaces each line by its DFT.
func (f *fft[T]) transformLines(direction float64) {
	if f.size == f.n {
		f.stages(f.lines, direction)
		return
	}
	weigh := func(table kit.Buffer, from, to int) {
		f.pass(kit.Launch{Kernel: kit.Weigh, Threads: f.lines * to, Table: table, N: from, M: to, Scalar: direction})
	}
	weigh(f.chirp, f.n, f.size)
	f.stages(f.lines, forward)
	weigh(f.filter, f.size, f.size)
	f.stages(f.lines, inverse)
	weigh(f.chirp, f.size, f.n)
}

// transformSquare replaces n lines by their 2-D DFT.
func (f *fft[T]) transformSquare(direction float64) {
	for range 2 {
		f.transformLines(direction)
		f.pass(kit.Launch{Kernel: kit.Transpose, Threads: f.n * f.n, N: f.n})
	}
}

func (f *fft[T]) scale(factor float64) {
	f.pass(kit.Launch{Kernel: kit.Scale, Threads: f.lines * f.n, N: f.lines * f.n, Scalar: factor})
}

func (f *fft[T]) read() []kit.Complex[T] { return kit.Download[kit.Complex[T]](f.data, f.lines*f.n) }
