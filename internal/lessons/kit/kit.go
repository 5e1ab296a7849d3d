// Package kit is what the lessons are built from: raw buffers, and small kernels to launch on them.
// The kernels exist twice, in kernels/lessons.cu and here in Go, so one schedule of launches runs on either device.
package kit

import (
	"unsafe"

	"fieldlab/sim/field"
)

// Machine runs kernels in the order in which they are launched. After a failure it does nothing.
type Machine interface {
	// Allocate returns zeros.
	Allocate(bytes int) Buffer
	Launch(l Launch)
	// Err waits for all launches, and returns the first failure.
	Err() error
}

// Buffer is untyped memory on a machine. Reads and writes start at its beginning.
type Buffer interface {
	Write(data []byte)
	Read(data []byte)
	Free()
}

// Launch is one start of a kernel. Each [Kernel] says what it makes of the fields.
type Launch struct {
	Kernel         Kernel
	Precision      field.Precision
	Threads        int
	Block          int // threads in a block, where that matters
	In, Out, Table Buffer
	N, M           int
	Scalar         float64
}

// Kernel is the name of a kernel.
type Kernel string

// The kernels on [Complex] values. Thread i writes Out[i], unless it says otherwise.
const (
	// Butterfly replaces the halves (a, b) of Out, each Threads long, by (a + b, a − b).
	Butterfly Kernel = "butterfly"
	// Stage joins transforms of length M into ones of 2M, in lines of N values, a thread for each two: Stockham's FFT.
	// Table[k] is exp(−2πik/N), and a Scalar of −1 instead of 1 conjugates it.
	Stage Kernel = "stage"
	// Weigh multiplies lines of N values by Table, conjugated as for Stage, and cuts or pads them to M.
	Weigh Kernel = "weigh"
	// Transpose transposes an N×N array.
	Transpose Kernel = "transpose"
	// Scale gives In[i mod N]·Scalar.
	Scale Kernel = "scale"
	// Poisson divides an N×N spectrum by k², where Scalar is Δk. It multiplies the term k = 0 by M.
	Poisson Kernel = "poisson"
	// Square gives (re², im²).
	Square Kernel = "square"
)

// The kernels that write real values.
const (
	// Add gives re + im.
	Add Kernel = "add"
	// Divide divides Out by Scalar.
	Divide Kernel = "divide"
	// Power gives (re² + im²)/Scalar.
	Power Kernel = "power"
	// PowerTimes gives (re² + im²)·Scalar.
	PowerTimes Kernel = "power_times"
	// Churn repeats x = x·Scalar + 1 N times from 0, and reads no memory.
	Churn Kernel = "churn"
)

// The kernels of a membrane of N×N cells with fixed edges, where Scalar is the Courant number squared.
// In is the present, and Out the past, which the future replaces. A block takes [Tile] × [Tile] samples.
const (
	// Step takes one step, and rounds each operation.
	Step Kernel = "step"
	// StepFused is Step with a fused multiply-add.
	StepFused Kernel = "step_fused"
	// StepWide is Step with sums in float64.
	StepWide Kernel = "step_wide"
	// StepsRacy takes M steps, swapping In and Out, and no block waits for another. It is wrong on purpose.
	StepsRacy Kernel = "steps_racy"
)

// Tile is the number of samples along each axis of a membrane's block.
const Tile = 32

// The kernels on [Scaled] values. Those for pairs combine In[2i] and In[2i+1], of N values; an odd one out is copied.
const (
	// Divisors gives (i + 1) + (i + 0.1)·√−1.
	Divisors Kernel = "divisors"
	// DividePairs divides.
	DividePairs Kernel = "divide_pairs"
	// MultiplyPairs multiplies.
	MultiplyPairs Kernel = "multiply_pairs"
	// MultiplyScaledPairs multiplies, and moves the size of the product into its exponent.
	MultiplyScaledPairs Kernel = "multiply_scaled_pairs"
)

// Float is a working precision.
type Float interface{ float32 | float64 }

// PrecisionOf returns the name of T.
func PrecisionOf[T Float]() field.Precision {
	if SizeOf[T]() == 4 {
		return field.Float32
	}
	return field.Float64
}

// Complex is CUDA's float2 or double2.
type Complex[T Float] struct{ Re, Im T }

// Wide returns z as a Go number.
func (z Complex[T]) Wide() complex128 { return complex(float64(z.Re), float64(z.Im)) }

// Scaled is the number (Re + i·Im)·2^Exponent.
type Scaled[T Float] struct {
	Re, Im   T
	Exponent int32
}

// SizeOf returns the number of bytes that an E takes in a buffer.
func SizeOf[E any]() int { return int(unsafe.Sizeof(*new(E))) }

// Bytes returns the memory of some values, which must hold no pointers.
func Bytes[E any](values []E) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*SizeOf[E]())
}

// Generate returns n values, made in order on the host. It leaves zeros once the machine has failed or been cancelled.
func Generate[E any](m Machine, n int, value func(k int) E) []E {
	values := make([]E, n)
	for k := range values {
		if k%stint == 0 && m.Err() != nil {
			break
		}
		values[k] = value(k)
	}
	return values
}

// Upload returns a new buffer that holds some values.
func Upload[E any](m Machine, values []E) Buffer {
	b := m.Allocate(len(values) * SizeOf[E]())
	b.Write(Bytes(values))
	return b
}

// Download returns the first n values of a buffer.
func Download[E any](b Buffer, n int) []E {
	values := make([]E, n)
	b.Read(Bytes(values))
	return values
}

// Free releases buffers.
func Free(buffers ...Buffer) {
	for _, b := range buffers {
		b.Free()
	}
}
