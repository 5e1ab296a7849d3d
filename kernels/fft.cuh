// The forward FFT of a line whose size is a power of two, in Stockham's form, which sorts as it goes.
//
// There are two kinds of line, ShortLine and LongLine, with the same methods. Each element belongs to one thread:
//   each_line(n, f) calls f(index) for each of the n lines that falls to this thread
//   each(f)         calls f(j, element) on the thread's own elements
//   first(f)        calls f(element 0), on the thread that owns it
//   transform()     replaces the line by its DFT
//   publish()       lets every thread read any element, through slot(j)
//   collect()       takes the elements that threads have written to slot(j), after a __syncthreads()
//   spread(n, f)    calls f(k) for each k below n, with neighbours on neighbouring threads
//   half(n, f, g)   calls g(k, f(k)) for each k below n ≤ size/2 + 1, on some thread
#pragma once
#include "complex.cuh"

// The DFT of N registers that lie Stride apart.
template <int N, int Stride>
INLINE void dft(Complex *v) {
    if constexpr (N > 1) {
        dft<N / 2, 2 * Stride>(v);
        dft<N / 2, 2 * Stride>(v + Stride);
        Complex out[N];
#pragma unroll
        for (int k = 0; k < N / 2; k++) {
            const Complex even = v[2 * k * Stride];
            const Complex odd = rotate(v[(2 * k + 1) * Stride], 16 / N * k);
            out[k] = even + odd;
            out[k + N / 2] = even - odd;
        }
#pragma unroll
        for (int k = 0; k < N; k++) {
            v[k * Stride] = out[k];
        }
    }
}
