// The forward FFT of a line whose size is a power of two, in Stockham's form, which sorts as it goes.
//
// There are two kinds of line, with the same methods. Each element belongs to one thread:
//   each(f)         calls f(j, element) on the thread's own elements
//   first(f)        calls f(element 0), on the thread that owns it
//   transform()     replaces the line by its DFT
//   publish()       lets every thread read any element, through slot(j)
//   collect()       takes the elements that threads have written to slot(j), after a __syncthreads()
//   spread(n, f)    calls f(k) for each k below n, with neighbours on neighbouring threads
//   half(n, f, g)   calls g(k, f(k)) for each k below n ≤ size/2 + 1, on some thread
#pragma once
#include "sample.cuh"

INLINE Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
INLINE Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
INLINE Complex operator*(Complex a, real s) { return {a.re * s, a.im * s}; }
INLINE Complex operator*(Complex a, Complex b) { return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }
INLINE Complex conjugate(Complex a) { return {a.re, -a.im}; }
INLINE Complex times_i(Complex a) { return {-a.im, a.re}; }
INLINE Complex over_i(Complex a) { return {a.im, -a.re}; }

// Reads a table that no kernel writes. Reading it again is cheaper than keeping the value, hence volatile.
INLINE void lookup(const Complex *p, float &re, float &im) { asm volatile("ld.global.nc.v2.f32 {%0, %1}, [%2];" : "=f"(re), "=f"(im) : "l"(p)); }
INLINE void lookup(const Complex *p, double &re, double &im) { asm volatile("ld.global.nc.v2.f64 {%0, %1}, [%2];" : "=d"(re), "=d"(im) : "l"(p)); }

INLINE Complex lookup(const Complex *p) {
    Complex v;
    lookup(p, v.re, v.im);
    return v;
}

// Returns a·exp(−2πik/16), for a constant k below 8.
INLINE Complex rotate(Complex a, int k) {
    constexpr real cos1 = 0.92387953251128675613, cos2 = 0.70710678118654752440, cos3 = 0.38268343236508977173;
    if (k >= 4) a = over_i(a);
    switch (k % 4) {
    case 1: return a * Complex{cos1, -cos3};
    case 2: return (a + over_i(a)) * cos2;
    case 3: return a * Complex{cos3, -cos1};
    default: return a;
    }
}

// The DFT of N registers that lie Stride apart.
template <int N, int Stride> INLINE void dft(Complex *v) {
    if constexpr (N > 1) {
        dft<N / 2, 2 * Stride>(v);
        dft<N / 2, 2 * Stride>(v + Stride);
        Complex out[N];
#pragma unroll
        for (int k = 0; k < N / 2; k++) {
            const Complex even = v[2 * k * Stride], odd = rotate(v[(2 * k + 1) * Stride], 16 / N * k);
            out[k] = even + odd;
            out[k + N / 2] = even - odd;
        }
#pragma unroll
        for (int k = 0; k < N; k++) v[k * Stride] = out[k];
    }
}

constexpr int STAGES_UNROLLED = LOG_SIZE ? 3 : 1;

// A line of at least 256 elements that lives in registers, 16 a thread. Between stages of radix 16 the
// threads trade elements through shared memory, where the lines of a block are interleaved.
struct ShortLine {
    Complex v[PER_THREAD];
    Complex *shared;
    const Complex *roots;
    int log_size, log_lanes, lane, thread, threads;

    INLINE explicit ShortLine(const SpectralArguments &p)
        : roots(p.roots), log_size(p.axis.log_size), log_lanes(p.log_lanes), lane(threadIdx.x & ((1 << log_lanes) - 1)),
          thread(threadIdx.x >> log_lanes), threads((1 << log_size) / PER_THREAD) {
        extern __shared__ Complex buffer[];
        shared = buffer + lane;
    }

    // Stops the compiler from working out every address beforehand, and then having to spill them.
    // Each thread shuffles its number to itself, which no stage of the compiler sees through.
    INLINE void forget() {
        thread = __shfl_sync(~0u, threadIdx.x, threadIdx.x) >> log_lanes & (threads - 1);
    }

    template <class F> INLINE void each_line(int, F f) { f((blockIdx.x << log_lanes) + lane); }

    template <class F> INLINE void each(F f) {
        forget();
#pragma unroll
        for (int e = 0; e < PER_THREAD; e++) f(thread + e * threads, v[e]);
    }

    template <class F> INLINE void first(F f) {
        if (thread == 0) f(v[0]);
    }

    template <class F> INLINE void spread(int n, F f) {
        forget();
#pragma unroll 4
        for (int k = thread; k < n; k += threads) f(k);
    }

    template <class Load, class Use> INLINE void half(int n, Load load, Use use) {
        forget();
        constexpr int most = PER_THREAD / 2 + 1;
        decltype(load(0)) loaded[most]; // all loads start before the first is needed
#pragma unroll
        for (int e = 0; e < most; e++)
            if (thread + e * threads < n) loaded[e] = load(thread + e * threads);
#pragma unroll
        for (int e = 0; e < most; e++)
            if (thread + e * threads < n) use(thread + e * threads, loaded[e]);
    }

    // Multiplies element j by table[j] = exp(−πij/size). Two factors are looked up, and the rest are rotations of those.
    INLINE void half_turn(const Complex *table) {
        forget();
        const Complex w[2] = {lookup(table + thread), lookup(table + thread + threads)};
#pragma unroll
        for (int e = 0; e < PER_THREAD; e++) v[e] = v[e] * rotate(w[e % 2], e / 2);
    }

    // A gap after every 16 elements spreads each access over all banks.
    INLINE int place(unsigned j) const { return (j + j / 16) << log_lanes; }
    INLINE Complex &slot(int j) { return shared[place(j)]; }

    INLINE void publish() {
        forget();
        __syncthreads();
        Complex *first = &slot(thread);
#pragma unroll
        for (int e = 0; e < PER_THREAD; e++) first[e * place(threads)] = v[e];
        __syncthreads();
    }

    INLINE void collect() {
        forget();
        __syncthreads();
        const Complex *first = &slot(thread);
#pragma unroll
        for (int e = 0; e < PER_THREAD; e++) v[e] = first[e * place(threads)];
    }

    // The first stage needs no twiddle factors, and takes whatever radix the others leave.
    template <int Radix> INLINE void first_stage() {
        constexpr int count = PER_THREAD / Radix;
#pragma unroll
        for (int b = 0; b < count; b++) dft<Radix, count>(v + b);
        __syncthreads();
#pragma unroll
        for (int b = 0; b < count; b++) {
            Complex *first = &slot((thread + b * threads) * Radix);
#pragma unroll
            for (int q = 0; q < Radix; q++) first[q << log_lanes] = v[b + q * count];
        }
    }

    // Multiplies element q by exp(−2πikq/16n). Four factors are looked up, and the rest are products of two or three.
    INLINE void twiddle(int n, int k) {
        const Complex w1 = lookup(roots + 16 * n + k), w2 = lookup(roots + 8 * n + k), w3 = w1 * w2;
        const Complex w4 = lookup(roots + 4 * n + k), w8 = lookup(roots + 2 * n + k);
#pragma unroll
        for (int q = 0; q < PER_THREAD; q += 4) {
            const Complex w = q == 4 ? w4 : q == 8 ? w8 : w4 * w8;
            if (q) v[q] = v[q] * w;
            v[q + 1] = v[q + 1] * (q ? w * w1 : w1);
            v[q + 2] = v[q + 2] * (q ? w * w2 : w2);
            v[q + 3] = v[q + 3] * (q ? w * w3 : w3);
        }
    }

    INLINE void transform() {
        forget();
        int done = 2 << (log_size - 1) % 4; // the length of the transforms that are complete
        switch (done) {
        case 2: first_stage<2>(); break;
        case 4: first_stage<4>(); break;
        case 8: first_stage<8>(); break;
        default: first_stage<16>();
        }
#pragma unroll STAGES_UNROLLED
        for (;; done *= 16) {
            collect();
            const int k = thread & (done - 1);
            twiddle(done, k);
            dft<16, 1>(v);
            if (done == threads) return;
            __syncthreads();
            Complex *first = &slot(16 * (thread - k) + k);
#pragma unroll
            for (int q = 0; q < PER_THREAD; q++) first[place(q * done)] = v[q];
        }
    }
};

// A line of any size, in global memory.
struct LongLine {
    Complex *data, *spare;
    const Complex *roots;
    int size;

    INLINE explicit LongLine(const SpectralArguments &p) : roots(p.roots), size(1 << p.axis.log_size) {
        data = p.scratch + (size_t)blockIdx.x * 2 * size;
        spare = data + size;
    }

    template <class F> INLINE void each_line(int lines, F f) {
        for (int line = blockIdx.x; line < lines; line += gridDim.x) {
            f(line);
            __syncthreads();
        }
    }

    template <class F> INLINE void each(F f) {
        for (int j = threadIdx.x; j < size; j += LONG_THREADS) f(j, data[j]);
    }

    template <class F> INLINE void first(F f) {
        if (threadIdx.x == 0) f(data[0]);
    }

    template <class F> INLINE void spread(int n, F f) {
        for (int k = threadIdx.x; k < n; k += LONG_THREADS) f(k);
    }

    template <class Load, class Use> INLINE void half(int n, Load load, Use use) {
        spread(n, [&](int k) { use(k, load(k)); });
    }

    INLINE Complex &slot(int j) { return spare[j]; }

    INLINE void collect() {
        __syncthreads();
        Complex *old = data;
        data = spare, spare = old;
    }

    INLINE void publish() { collect(); }

    template <int Radix> INLINE void stage(int done) {
        for (int j = threadIdx.x; j < size / Radix; j += LONG_THREADS) {
            const int k = j & (done - 1);
            Complex v[Radix];
#pragma unroll
            for (int q = 0; q < Radix; q++) v[q] = data[j + q * (size / Radix)] * lookup(roots + Radix * done + q * k);
            dft<Radix, 1>(v);
#pragma unroll
            for (int q = 0; q < Radix; q++) spare[Radix * (j - k) + k + q * done] = v[q];
        }
        collect();
    }

    INLINE void transform() {
        __syncthreads();
        int done = 1;
        for (; 8 * done <= size; done *= 8) stage<8>(done);
        for (; done < size; done *= 2) stage<2>(done);
    }
};
