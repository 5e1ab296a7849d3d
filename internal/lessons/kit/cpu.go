package kit

import (
	"context"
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
	start := unsafe.Pointer(unsafe.SliceData(m.words))
	return unsafe.Slice((*E)(start), 8*len(m.words)/SizeOf[E]())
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
