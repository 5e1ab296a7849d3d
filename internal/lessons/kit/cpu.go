//nolint:unconvert // converting a product rounds it, so that it cannot be fused with a sum
package kit

import (
	"context"
	"math"
	"unsafe"

	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// CPU returns the processor as a machine. It fails when ctx ends.
func CPU(ctx context.Context) Machine { return processor{ctx.Err} }

// stint is how many elements are worked on between two looks at whether the work is still wanted.
const stint = 1 << 18

type processor struct{ cancelled func() error }

// memory is made of words so that it is aligned for any element.
type memory struct{ words []uint64 }

func (m *memory) Write(data []byte) { copy(Bytes(m.words), data) }
func (m *memory) Read(data []byte)  { copy(data, Bytes(m.words)) }
func (m *memory) Free()             { m.words = nil }

// view returns a buffer's memory as elements of any type, as a cast of a pointer does in a kernel.
func view[E any](b Buffer) []E {
	m, ok := b.(*memory)
	if !ok {
		return nil
	}
	return unsafe.Slice((*E)(unsafe.Pointer(unsafe.SliceData(m.words))), 8*len(m.words)/SizeOf[E]())
}

func (processor) Allocate(bytes int) Buffer { return &memory{make([]uint64, (bytes+7)/8)} }

func (p processor) Err() error { return p.cancelled() }

func (p processor) Launch(l Launch) {
	if l.Precision == field.Float32 {
		launch[float32](p, l)
	} else {
		launch[float64](p, l)
	}
}

func launch[T Float](p processor, l Launch) {
	const worthSharing = 1 << 14 // threads
	if p.Err() != nil {
		return
	}
	switch l.Kernel {
	case StepsRacy:
		race[T](p, l)
	case Step, StepFused, StepWide:
		parallel.For(l.Threads/l.Block, func(tile int) { stepTile(l, tile, view[T](l.In), view[T](l.Out)) })
	default:
		if l.Threads < worthSharing {
			runThreads[T](l, 0, l.Threads)
			return
		}
		parallel.Spans(l.Threads, func(lo, hi int) {
			for ; lo < hi && p.Err() == nil; lo += stint {
				runThreads[T](l, lo, min(lo+stint, hi))
			}
		})
	}
}

// runThreads does the work of the threads from lo up to hi.
func runThreads[T Float](l Launch, lo, hi int) {
	switch l.Kernel {
	case Square, Add, Divide, Power, PowerTimes, Churn:
		powerThreads[T](l, lo, hi)
	case Divisors, DividePairs, MultiplyPairs, MultiplyScaledPairs:
		quotientThreads[T](l, lo, hi)
	default:
		transformThreads[T](l, lo, hi)
	}
}

func (z Complex[T]) plus(w Complex[T]) Complex[T]  { return Complex[T]{z.Re + w.Re, z.Im + w.Im} }
func (z Complex[T]) minus(w Complex[T]) Complex[T] { return Complex[T]{z.Re - w.Re, z.Im - w.Im} }
func (z Complex[T]) scaled(s T) Complex[T]         { return Complex[T]{z.Re * s, z.Im * s} }
func (z Complex[T]) norm() T                       { return T(z.Re*z.Re) + T(z.Im*z.Im) }

func (z Complex[T]) times(re, im T) Complex[T] {
	return Complex[T]{T(z.Re*re) - T(z.Im*im), T(z.Re*im) + T(z.Im*re)}
}

func transformThreads[T Float](l Launch, lo, hi int) {
	in, out, table := view[Complex[T]](l.In), view[Complex[T]](l.Out), view[Complex[T]](l.Table)
	n, m, scalar := l.N, l.M, T(l.Scalar)
	switch l.Kernel {
	case Butterfly:
		for i := lo; i < hi; i++ {
			a, b := out[i], out[i+l.Threads]
			out[i], out[i+l.Threads] = a.plus(b), a.minus(b)
		}
	case Stage:
		half, stride := n/2, n/2/m
		for i := lo; i < hi; i++ {
			j := i & (half - 1)
			line, k := 2*(i-j), j&(m-1)
			root := table[k*stride]
			a, b := in[line+j], in[line+j+half].times(root.Re, root.Im*scalar)
			out[line+2*j-k], out[line+2*j-k+m] = a.plus(b), a.minus(b)
		}
	case Weigh:
		for i := lo; i < hi; i++ {
			out[i] = Complex[T]{}
			if line, j := i/m, i%m; j < n {
				out[i] = in[line*n+j].times(table[j].Re, table[j].Im*scalar)
			}
		}
	case Transpose:
		for i := lo; i < hi; i++ {
			out[i] = in[i%n*n+i/n]
		}
	case Scale:
		for i := lo; i < hi; i++ {
			out[i] = in[i%n].scaled(scalar)
		}
	case Poisson:
		wavenumber := func(k int) T { return scalar * T((k+n/2)%n-n/2) }
		for i := lo; i < hi; i++ {
			factor := T(m)
			if i > 0 {
				factor = 1 / Complex[T]{wavenumber(i % n), wavenumber(i / n)}.norm()
			}
			out[i] = in[i].scaled(factor)
		}
	}
}

func powerThreads[T Float](l Launch, lo, hi int) {
	in, out, scalar := view[Complex[T]](l.In), view[T](l.Out)[lo:hi], T(l.Scalar)
	switch l.Kernel {
	case Square:
		squares := view[Complex[T]](l.Out)[lo:hi]
		for i, z := range in[lo:hi] {
			squares[i] = Complex[T]{z.Re * z.Re, z.Im * z.Im}
		}
	case Add:
		for i, z := range in[lo:hi] {
			out[i] = z.Re + z.Im
		}
	case Divide:
		for i := range out {
			out[i] /= scalar
		}
	case Power:
		for i, z := range in[lo:hi] {
			out[i] = (T(z.Re*z.Re) + T(z.Im*z.Im)) / scalar
		}
	case PowerTimes:
		for i, z := range in[lo:hi] {
			out[i] = (T(z.Re*z.Re) + T(z.Im*z.Im)) * scalar
		}
	case Churn:
		for i := range out {
			var x T
			for range l.N {
				x = T(x*scalar) + 1
			}
			out[i] = x
		}
	}
}

func quotientThreads[T Float](l Launch, lo, hi int) {
	in, out := view[Scaled[T]](l.In), view[Scaled[T]](l.Out)
	combine := Scaled[T].times
	switch l.Kernel {
	case DividePairs:
		combine = Scaled[T].over
	case MultiplyScaledPairs:
		combine = func(a, b Scaled[T]) Scaled[T] { return a.times(b).normalised() }
	}
	for i := lo; i < hi; i++ {
		switch {
		case l.Kernel == Divisors:
			out[i] = Scaled[T]{Re: T(i + 1), Im: T(float64(i) + 0.1)}
		case 2*i+1 < l.N:
			out[i] = combine(in[2*i], in[2*i+1])
		default:
			out[i] = in[2*i]
		}
	}
}

func (a Scaled[T]) times(b Scaled[T]) Scaled[T] {
	z := Complex[T]{a.Re, a.Im}.times(b.Re, b.Im)
	return Scaled[T]{z.Re, z.Im, a.Exponent + b.Exponent}
}

func (a Scaled[T]) over(b Scaled[T]) Scaled[T] {
	norm := Complex[T]{b.Re, b.Im}.norm()
	return a.times(Scaled[T]{b.Re / norm, -b.Im / norm, -b.Exponent})
}

func (a Scaled[T]) normalised() Scaled[T] {
	re, im := float64(a.Re), float64(a.Im)
	_, shift := math.Frexp(max(math.Abs(re), math.Abs(im)))
	return Scaled[T]{T(math.Ldexp(re, -shift)), T(math.Ldexp(im, -shift)), a.Exponent + int32(shift)}
}
