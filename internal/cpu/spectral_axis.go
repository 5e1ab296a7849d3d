//go:build cgo

package cpu

// #include "kernels.h"
import "C"

import (
	"math"
	"math/cmplx"
	"runtime"

	"fieldlab/internal/backend"
)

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
			t.k2[phase] = append(t.k2[phase], T(axis.Squared(phase, bin)))
			t.slope[phase] = append(t.slope[phase], T(axis.Slope(phase, bin)))
		}
	}
	// A length that has no FFT of its own takes a chirp, and an FFT at least twice as long.
	for size := 2*n - 1; t.radices == nil; size++ {
		if size%16 == 0 { // the odd radices are the slow ones
			t.size = size
			t.radices = factorise(size)
		}
	}
	block := t.size
	for _, radix := range t.radices {
		t.twiddles = append(t.twiddles, twiddles[T](block, radix))
		block /= radix
	}
	t.position = digitReversal(t.size, t.radices)
	if t.size != n {
		t.addChirp()
	}
	return t
}

// twiddles returns e^(−2πi·kq/block) for each butterfly k of a stage, and each of its outputs q but the first.
func twiddles[T float](block, radix int) []T {
	outputs := radix - 1
	return interleaved[T](block/radix*outputs, func(index int) complex128 {
		k := index / outputs
		q := index%outputs + 1
		return cmplx.Rect(1, -2*math.Pi*float64(k*q)/float64(block))
	})
}

// addChirp adds the tables of Bluestein's algorithm. The filter is in the FFT's order, and the bins come out sorted.
func (t *axisTables[T]) addChirp() {
	chirp, filter := backend.Bluestein(t.Length, t.size)
	t.chirp = interleaved[T](t.Length, func(j int) complex128 { return chirp[j] })
	t.filter = make([]T, 2*t.size)
	for bin, place := range t.position {
		t.filter[2*place] = T(real(filter[bin]))
		t.filter[2*place+1] = T(imag(filter[bin]))
		t.position[bin] = int32(bin)
	}
}

// factorise returns the radices of an FFT of length n, or nil if n has a prime factor above 5.
func factorise(n int) []int {
	radices := []int{}
	for _, radix := range []int{8, 4, 2, 5, 3} {
		for n%radix == 0 && (radix != 8 || n%32 != 16) { // 4·4 is quicker than 8·2
			radices = append(radices, radix)
			n /= radix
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
		rest := bin
		block := n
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

func flag(b bool) C.int {
	if b {
		return 1
	}
	return 0
}

func (t *axisTables[T]) describe(pins *runtime.Pinner) C.SpectralAxis {
	a := C.SpectralAxis{
		samples:     C.int(t.Samples),
		length:      C.int(t.Length),
		phases:      C.int(t.Phases()),
		quarter:     flag(t.Low != t.High),
		low_sign:    C.double(t.Low.Sign()),
		high_sign:   C.double(t.High.Sign()),
		low_weight:  C.double(t.Low.SourceWeight()),
		high_weight: C.double(t.High.SourceWeight()),
		size:        C.int(t.size),
		stages:      C.int(len(t.radices)),
		position:    (*C.int32_t)(pinned(pins, t.position)),
		chirp:       pinned(pins, t.chirp),
		filter:      pinned(pins, t.filter),
	}
	for k := range 2 {
		a.low_vanishes[k] = flag(t.Low.Vanishes(k == 1))
		a.high_vanishes[k] = flag(t.High.Vanishes(k == 1))
		a.turn[k] = pinned(pins, t.turn[k])
		a.k2[k] = pinned(pins, t.k2[k])
		a.slope[k] = pinned(pins, t.slope[k])
	}
	for stage, radix := range t.radices {
		a.radix[stage] = C.int(radix)
		a.twiddle[stage] = pinned(pins, t.twiddles[stage])
	}
	return a
}
