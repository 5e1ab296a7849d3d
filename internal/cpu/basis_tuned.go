//go:build cgo

package cpu

// #include "kernels.h"
import "C"

import "unsafe"

// tunedAlgebra is that of algebra.h.
type tunedAlgebra struct{ kernels *C.Kernels }

func newTunedAlgebra(kernels Kernels) algebra { return tunedAlgebra{kernelsFor[float64](kernels)} }

func (r rows) describe() C.Rows {
	return C.Rows{values: unsafe.Pointer(&r.values[0]), count: C.int64_t(r.count), stride: C.int64_t(r.stride)}
}

func (t tunedAlgebra) addProducts(sums []float64, a, b rows, length int) {
	C.run_add_products(t.kernels, unsafe.Pointer(&sums[0]), a.describe(), b.describe(), C.int(length))
}

func (t tunedAlgebra) combine(dst, src rows, weights []float64, length int) {
	C.run_combine(t.kernels, dst.describe(), src.describe(), unsafe.Pointer(&weights[0]), C.int(length))
}
