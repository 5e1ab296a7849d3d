// The FFT of a line that fits the registers of one block. fft.cuh describes the methods.
#pragma once
#include "fft.cuh"

constexpr int STAGES_UNROLLED = LOG_SIZE ? 3 : 1;

// A line of at least 256 elements that lives in registers, 16 a thread. Between stages of radix 16 the
// threads trade elements through shared memory, where the lines of a block are interleaved.
struct ShortLine {
    Complex v[PER_THREAD];
    Complex *shared;
    const Complex *roots;
    int log_size;
    int log_lanes, lane; // the lines of the block, and which of them this is
    int thread, threads; // of this line

    INLINE explicit ShortLine(const SpectralArguments &p)
        : roots(p.roots), log_size(p.axis.log_size), log_lanes(p.log_lanes), lane(threadIdx.x & ((1 << log_lanes) - 1)),
          thread(threadIdx.x >> log_lanes), threads((1 << log_size) / PER_THREAD) {
        extern __shared__ Complex buffer[];
        shared = buffer + lane;
    }

    // Stops the compiler from working out every address beforehand, and then having to spill them.
    // Each thread shuffles its number to itself, which no stage of the compiler sees through.
    INLINE void forget() {
        const unsigned number = __shfl_sync(~0u, threadIdx.x, threadIdx.x);
        thread = (number >> log_lanes) & (threads - 1);
    }

    template <class F>
    INLINE void each_line(int, F f) {
        f((blockIdx.x << log_lanes) + lane);
    }

    template <class F>
    INLINE void each(F f) {
        forget();
#pragma unroll
        for (int e = 0; e < PER_THREAD; e++) {
            f(thread + e * threads, v[e]);
        }
    }

    template <class F>
    INLINE void first(F f) {
        if (thread == 0) {
            f(v[0]);
        }
    }

    template <class F>
    INLINE void spread(int n, F f) {
        forget();
#pragma unroll 4
        for (int k = thread; k < n; k += threads) {
            f(k);
        }
    }

    template <class Load, class Use>
    INLINE void half(int n, Load load, Use use) {
        forget();
        constexpr int most = PER_THREAD / 2 + 1;
        decltype(load(0)) loaded[most]; // all loads start before the first is needed
#pragma unroll
        for (int e = 0; e < most; e++) {
            if (thread + e * threads < n) {
                loaded[e] = load(thread + e * threads);
            }
        }
#pragma unroll
        for (int e = 0; e < most; e++) {
            if (thread + e * threads < n) {
                use(thread + e * threads, loaded[e]);
            }
        }
    }

    // Multiplies element j by table[j] = exp(−πij/size).
    // Two factors are looked up, and the rest are rotations of those.
    INLINE void half_turn(const Complex *table) {
        forget();
        const Complex w[2] = {lookup(table + thread), lookup(table + thread + threads)};
#pragma unroll
        for (int e = 0; e < PER_THREAD; e++) {
            v[e] = v[e] * rotate(w[e % 2], e / 2);
        }
    }

    // A gap after every 16 elements spreads each access over all banks.
    INLINE int place(unsigned j) const { return (j + j / 16) << log_lanes; }
    INLINE Complex &slot(int j) { return shared[place(j)]; }

    INLINE void publish() {
        forget();
        __syncthreads();
        Complex *first = &slot(thread);
#pragma unroll
        for (int e = 0; e < PER_THREAD; e++) {
            first[e * place(threads)] = v[e];
        }
        __syncthreads();
    }

    INLINE void collect() {
        forget();
        __syncthreads();
        const Complex *first = &slot(thread);
#pragma unroll
        for (int e = 0; e < PER_THREAD; e++) {
            v[e] = first[e * place(threads)];
        }
    }

    // The first stage needs no twiddle factors, and takes whatever radix the others leave.
    template <int Radix>
    INLINE void first_stage() {
        constexpr int count = PER_THREAD / Radix;
#pragma unroll
        for (int b = 0; b < count; b++) {
            dft<Radix, count>(v + b);
        }
        __syncthreads();
#pragma unroll
        for (int b = 0; b < count; b++) {
            Complex *first = &slot((thread + b * threads) * Radix);
#pragma unroll
            for (int q = 0; q < Radix; q++) {
                first[q << log_lanes] = v[b + q * count];
            }
        }
    }

    // Multiplies element q by exp(−2πikq/16n).
    // Four factors are looked up, and the rest are products of two or three.
    INLINE void twiddle(int n, int k) {
        const Complex w1 = lookup(roots + 16 * n + k);
        const Complex w2 = lookup(roots + 8 * n + k);
        const Complex w3 = w1 * w2;
        const Complex w4 = lookup(roots + 4 * n + k);
        const Complex w8 = lookup(roots + 2 * n + k);
#pragma unroll
        for (int q = 0; q < PER_THREAD; q += 4) {
            const Complex w = q == 4 ? w4 : q == 8 ? w8 : w4 * w8;
            if (q) {
                v[q] = v[q] * w;
            }
            v[q + 1] = v[q + 1] * (q ? w * w1 : w1);
            v[q + 2] = v[q + 2] * (q ? w * w2 : w2);
            v[q + 3] = v[q + 3] * (q ? w * w3 : w3);
        }
    }

    INLINE void transform() {
        forget();
        int done = 2 << ((log_size - 1) % 4); // the length of the transforms that are complete
        switch (done) {
        case 2:
            first_stage<2>();
            break;
        case 4:
            first_stage<4>();
            break;
        case 8:
            first_stage<8>();
            break;
        default:
            first_stage<16>();
        }
#pragma unroll STAGES_UNROLLED
        for (;; done *= 16) {
            collect();
            const int k = thread & (done - 1);
            twiddle(done, k);
            dft<16, 1>(v);
            if (done == threads) {
                return;
            }
            __syncthreads();
            Complex *first = &slot(16 * (thread - k) + k);
#pragma unroll
            for (int q = 0; q < PER_THREAD; q++) {
                first[place(q * done)] = v[q];
            }
        }
    }
};
