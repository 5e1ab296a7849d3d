//go:build cgo

package cpu

// #cgo CFLAGS: -O2 -fopenmp-simd -Wno-psabi
// #include "kernels.h"
import "C"

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// Supported returns the kernels that this build can run on this processor, the fastest first.
func Supported() []Kernels {
	var kernels []Kernels
	if C.WIDE_VECTORS != 0 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
		kernels = append(kernels, 64)
	}
	if C.WIDE_VECTORS != 0 && cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		kernels = append(kernels, 32)
	}
	return append(kernels, 16, Plain)
}

func kernelsFor[T float](k Kernels) *C.Kernels { return C.find_kernels(C.int(k), C.int(sizeOf[T]())) }

// pinned returns the address of a slice, in a form that may be stored in a C struct until pins is undone.
func pinned[E any](pins *runtime.Pinner, slice []E) unsafe.Pointer {
	if len(slice) == 0 {
		return nil
	}
	pins.Pin(&slice[0])
	return unsafe.Pointer(&slice[0])
}
