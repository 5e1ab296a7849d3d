// Solves −∇²φ = s as φ = F⁻¹(G·F s), in three passes. Each is one trip through memory:
//
//     rows_forward     s(x, y)  → s(kx, y)
//     columns          s(kx, y) → s(kx, ky) → φ(kx, ky) = G(kx, ky)·s(kx, ky) → φ(kx, y)
//     rows_backward    φ(kx, y) → φ(x, y)
//
// A row pass takes two real rows as one complex line. An axis that is not periodic takes two phases, one for
// the even bins and one for the odd. Lines past the end repeat the last one, so that all threads reach each
// barrier, and their results are not used.
//
// Multiplies and adds are fused here, so even an equivalent expression may change the last bit.
#include "long_line.cuh"
#include "short_line.cuh"
#include "spectral_axis.cuh"
#include "spectral_green.cuh"
#include "spectral_rows.cuh"

constexpr int PHASES_UNROLLED = LOG_SIZE ? 2 : 1;

template <class Line>
INLINE void rows_forward(const SpectralArguments &p) {
    // A mirror image has the row's own spectrum, reversed. Adding that is cheaper than reading the row again,
    // but between unlike mirrors it lies in the other phase.
    SpectralAxis x = p.axis;
    const bool mirror_later = x.low_sign && !x.quarter;
    if (mirror_later) {
        drop_mirror(x);
    }
    Line line(p);
    line.each_line(p.lines, [&](int index) {
        const int row = 2 * min(index, p.lines - 1);
        const real *a = p.source + row * p.pitch;
        const real *b = row + 1 < p.across.samples ? a + p.pitch : a;
        auto load = [&](int j) { return Complex{__ldg(a + j), __ldg(b + j)}; };
#pragma unroll PHASES_UNROLLED
        for (int phase = 0; phase < x.phases; phase++) {
            fold(line, x, phase, load);
            forward(line, x);
            line.publish();
            const int count = index < p.lines ? p.columns_per_phase : 0;
            store_bins(line, p, x, phase, row, count, mirror_later);
            if (phase + 1 < x.phases) {
                __syncthreads();
            }
        }
    });
}

template <class Line>
INLINE void columns(const SpectralArguments &p) {
    Line line(p);
    line.each_line(p.lines, [&](int index) {
        const SpectralAxis &y = p.axis;
        const int column = min(index, p.lines - 1);
        const Complex *in = p.work + (size_t)column * p.work_pitch;
        Complex *out = p.result + (size_t)index * p.work_pitch; // which has room for the lines past the end
        auto load = [&](int j) { return in[j]; };
        auto stored = [&](int j) { return out[j]; };
        auto store = [&](int j, Complex v) { out[j] = v; };
#pragma unroll PHASES_UNROLLED
        for (int phase = 0; phase < y.phases; phase++) {
            fold(line, y, phase, load);
            forward(line, y);
            multiply_by_green(line, p, column, phase);
            if (p.derivative == SLOPE_Y) {
                differentiate(line, y, phase);
            }
            unfold(line, y, phase, stored, store);
        }
    });
}

template <class Line>
INLINE void rows_backward(const SpectralArguments &p) {
    Line line(p);
    line.each_line(p.lines, [&](int index) {
        const SpectralAxis &x = p.axis;
        const int row = 2 * min(index, p.lines - 1);
        const int last = p.across.samples - 1;
        const bool has_a = index < p.lines;
        const bool has_b = has_a && row < last;
        const bool zero_a = (row == 0 && p.across.low_vanishes) || (row == last && p.across.high_vanishes);
        const bool zero_b = row + 1 == last && p.across.high_vanishes;
        real *a = p.target + row * p.pitch;
        real *b = a + p.pitch;
        auto stored = [&](int j) { return Complex{has_a ? a[j] : 0, has_b ? b[j] : 0}; };
        auto store = [&](int j, Complex v) {
            if (has_a) {
                a[j] = zero_a ? 0 : v.re;
            }
            if (has_b) {
                b[j] = zero_b ? 0 : v.im;
            }
        };
#pragma unroll PHASES_UNROLLED
        for (int phase = 0; phase < x.phases; phase++) {
            load_bins(line, p, row, phase);
            // The longest lines leave room for only one block, so nothing else would fetch while it computes.
            if constexpr (LOG_SIZE == 13) {
                prefetch_bins(line, p, index + p.ahead, phase);
            }
            if (p.derivative == SLOPE_X) {
                differentiate(line, x, phase);
            }
            unfold(line, x, phase, stored, store);
        }
    });
}

// Follows rows_forward to give |s(kx, ky)|², with k = 0 in the centre. Since s is real, −k has the power of k.
template <class Line>
INLINE void columns_power(const SpectralArguments &p) {
    const int nx = p.across.length, ny = p.axis.length;
    Line line(p);
    line.each_line(p.lines, [&](int k) {
        const Complex *in = p.work + (size_t)min(k, p.lines - 1) * p.work_pitch;
        line.each([&](int j, Complex &v) { v = j < ny ? in[j] : Complex{}; });
        forward(line, p.axis);
        line.each([&](int m, Complex &v) {
            if (k >= p.lines || m >= ny) {
                return;
            }
            const real power = ((double)v.re * v.re + (double)v.im * v.im) * p.scale;
            const int up = ny / 2 + m, down = ny / 2 - m;
            if (k > 0) {
                p.target[(down < 0 ? down + ny : down) * p.pitch + nx / 2 - k] = power;
            }
            if (nx / 2 + k < nx) {
                p.target[(up < ny ? up : up - ny) * p.pitch + nx / 2 + k] = power;
            }
        });
    });
}

constexpr int MAX_THREADS = sizeof(real) == 4 ? MAX_THREADS_FLOAT32 : MAX_THREADS_FLOAT64;

#if LOG_SIZE

// Kernels for lines of exactly 2^LOG_SIZE cells, with like sides: periodic, in a box with four walls, or any other.
enum Sides { periodic, walled, folded };

// Whatever is set here is a constant to the compiler.
INLINE SpectralArguments specialised(SpectralArguments p, Sides sides, int log_lanes) {
    SpectralAxis &a = p.axis;
    p.log_lanes = log_lanes;
    a.phases = sides == periodic ? 1 : 2;
    a.full = true;
    a.chirped = false;
    a.quarter = false;
    a.log_size = LOG_SIZE;
    a.length = 1 << LOG_SIZE;
    a.samples = a.length + a.phases - 1;
    if (sides == periodic) {
        a.low_sign = 0;
        a.high_sign = 0;
        a.low_vanishes = false;
        a.high_vanishes = false;
    }
    if (sides == walled) {
        a.low_sign = a.low_sign < 0 ? -1 : 1;
        a.high_sign = a.low_sign;
        p.columns_per_phase = a.length / 4 + 1;
    }
    if (sides != folded) {
        p.open = false;
    }
    p.bins_per_column = sides == walled ? 2 : 1;
    return p;
}

constexpr int LINE_THREADS = (1 << LOG_SIZE) / PER_THREAD;

// Two lines side by side let a row pass move whole sectors of 32 bytes in float32.
constexpr int ROW_LOG_LANES = sizeof(real) == 4 && 2 * LINE_THREADS <= MAX_THREADS;

#define SIZED(pass, sides, log_lanes)                                                              \
    KERNEL __launch_bounds__(LINE_THREADS << log_lanes, MAX_THREADS / (LINE_THREADS << log_lanes)) \
        pass##_##sides(SpectralArguments p) {                                                      \
        pass<ShortLine>(specialised(p, sides, log_lanes));                                         \
    }

#define SIZED_PASSES(sides)                   \
    SIZED(rows_forward, sides, ROW_LOG_LANES) \
    SIZED(columns, sides, 0)                  \
    SIZED(rows_backward, sides, ROW_LOG_LANES)

SIZED_PASSES(periodic)
SIZED_PASSES(walled)
SIZED_PASSES(folded)

#else

// Kernels for lines of any length.
#define GENERAL(pass)                                                                                  \
    KERNEL __launch_bounds__(MAX_THREADS, 1) pass##_short(SpectralArguments p) { pass<ShortLine>(p); } \
    KERNEL __launch_bounds__(LONG_THREADS) pass##_long(SpectralArguments p) { pass<LongLine>(p); }

GENERAL(rows_forward)
GENERAL(columns)
GENERAL(rows_backward)
GENERAL(columns_power)

#endif
