// The FFT of a line that is too long for a block's registers or shared memory. fft.cuh describes the methods.
#pragma once
#include "fft.cuh"

// A line of any size, in global memory.
struct LongLine {
    Complex *data, *spare;
    const Complex *roots;
    int size;

    INLINE explicit LongLine(const SpectralArguments &p) : roots(p.roots), size(1 << p.axis.log_size) {
        data = p.scratch + (size_t)blockIdx.x * 2 * size;
        spare = data + size;
    }

    template <class F>
    INLINE void each_line(int lines, F f) {
        for (int line = blockIdx.x; line < lines; line += gridDim.x) {
            f(line);
            __syncthreads();
        }
    }

    template <class F>
    INLINE void each(F f) {
        for (int j = threadIdx.x; j < size; j += LONG_THREADS) {
            f(j, data[j]);
        }
    }

    template <class F>
    INLINE void first(F f) {
        if (threadIdx.x == 0) {
            f(data[0]);
        }
    }

    template <class F>
    INLINE void spread(int n, F f) {
        for (int k = threadIdx.x; k < n; k += LONG_THREADS) {
            f(k);
        }
    }

    template <class Load, class Use>
    INLINE void half(int n, Load load, Use use) {
        spread(n, [&](int k) { use(k, load(k)); });
    }

    INLINE Complex &slot(int j) { return spare[j]; }

    INLINE void collect() {
        __syncthreads();
        Complex *old = data;
        data = spare;
        spare = old;
    }

    INLINE void publish() { collect(); }

    template <int Radix>
    INLINE void stage(int done) {
        for (int j = threadIdx.x; j < size / Radix; j += LONG_THREADS) {
            const int k = j & (done - 1);
            Complex v[Radix];
#pragma unroll
            for (int q = 0; q < Radix; q++) {
                v[q] = data[j + q * (size / Radix)] * lookup(roots + Radix * done + q * k);
            }
            dft<Radix, 1>(v);
#pragma unroll
            for (int q = 0; q < Radix; q++) {
                spare[Radix * (j - k) + k + q * done] = v[q];
            }
        }
        collect();
    }

    INLINE void transform() {
        __syncthreads();
        int done = 1;
        for (; 8 * done <= size; done *= 8) {
            stage<8>(done);
        }
        for (; done < size; done *= 2) {
            stage<2>(done);
        }
    }
};
