// The three passes of a spectral solve, each one trip through memory.
// A row pass transforms two real rows as one complex line. The column pass goes forward, multiplies, and comes back.
#include "fft.cuh"

struct __align__(16) Pair { Complex a, b; }; // one column's values in two neighbouring rows

constexpr int PHASES_UNROLLED = LOG_SIZE ? 2 : 1;
constexpr real PI = 3.14159265358979323846;

// The DFT of the axis's length: directly, or by Bluestein's algorithm as a convolution with a chirp.
// Conjugating before and after turns it into the backward transform.
template <class Line> INLINE void forward(Line &line, const SpectralAxis &a) {
    auto chirp = [&](int j, Complex &v) { v = j < a.length ? v * lookup(a.chirp + j) : Complex{}; };
    if (a.chirped) line.each(chirp);
#pragma unroll 1
    for (bool again = a.chirped;; again = false) {
        line.transform();
        if (!again) break;
        line.each([&](int j, Complex &v) { v = conjugate(v * lookup(a.filter + j)); });
    }
    if (a.chirped) line.each([&](int j, Complex &v) { chirp(j, v = conjugate(v)); });
}

INLINE bool is_inner(const SpectralAxis &a, int j) { return a.full || j < min(a.length, a.samples); }

// Multiplies each sample by its factor in a phase.
template <class Line> INLINE void apply_turn(Line &line, const SpectralAxis &a, int phase) {
    const Complex *turn = a.turn + phase * (a.length + 1);
    if (!phase && !a.quarter) return;
    if constexpr (LOG_SIZE > 0) line.half_turn(turn);
    else line.each([&](int j, Complex &v) { if (is_inner(a, j)) v = v * lookup(turn + j); });
}

// Sets the line to the input of a phase, from the samples load(j).
template <class Line, class Load> INLINE void fold(Line &line, const SpectralAxis &a, int phase, Load load) {
    const int n = a.length;
    line.each([&](int j, Complex &v) { v = is_inner(a, j) ? load(j) : Complex{}; });
    if (a.phases == 1) return;
    const Complex *turn = a.turn + phase * (n + 1), shift = lookup(turn + n);
    if (a.high_sign) {
        const Complex mirror = shift * real(a.high_sign);
        line.each([&](int j, Complex &v) { v = v + (j > 0 && is_inner(a, j) ? load(n - j) : Complex{}) * mirror; });
    } else if (a.samples <= n) {
        line.each([&](int j, Complex &v) { v = j == a.samples - 1 ? v * real(a.high_weight) : v; });
    }
    line.first([&](Complex &v) {
        v = v * real(a.low_weight);
        if (a.samples > n) v = v + load(n) * shift * real(a.high_weight);
    });
    apply_turn(line, a, phase);
}

// Transforms a conjugated spectrum back, and adds it to what the phase before it stored.
template <class Line, class Load, class Store>
INLINE void unfold(Line &line, const SpectralAxis &a, int phase, Load load, Store store) {
    const int n = a.length;
    const Complex *turn = a.turn + phase * (n + 1);
    forward(line, a);
    if (a.samples > n) line.first([&](Complex &v) {
        const Complex sum = conjugate(v * lookup(turn + n)) + (phase ? load(n) : Complex{});
        store(n, a.high_vanishes ? Complex{} : sum);
    });
    apply_turn(line, a, phase);
    if (phase) line.each([&](int j, Complex &v) { v = v + conjugate(is_inner(a, j) ? load(j) : Complex{}); });
    if (a.low_vanishes) line.first([&](Complex &v) { v = {}; });
    line.each([&](int j, Complex &v) { if (is_inner(a, j)) store(j, Complex{v.re, 0 - v.im}); });
}

// Returns four times the signed frequency of a bin, in cycles a line.
INLINE int quarters(const SpectralAxis &a, int phase, int bin) {
    const int q = 4 * bin + 2 * phase + a.quarter;
    return q > 2 * a.length ? q - 4 * a.length : q;
}

// Multiplies a conjugated spectrum by ik.
template <class Line> INLINE void differentiate(Line &line, const SpectralAxis &a, int phase) {
    const real step = PI / (2 * a.length);
    line.each([&](int m, Complex &v) {
        const int q = quarters(a, phase, m);
        v = over_i(v) * (q == 2 * a.length ? 0 : q * step);
    });
}

// Returns the bin that holds the opposite wavenumber. With a quarter shift, that is in the other phase.
INLINE int opposite_bin(const SpectralAxis &a, int phase, int bin) {
    return a.quarter || phase ? a.length - 1 - bin : bin ? a.length - bin : 0;
}

// Returns the number of bins of a phase with k ≥ 0.
INLINE int kept_bins(const SpectralAxis &a, int phase) { return (2 * a.length - 2 * phase - a.quarter) / 4 + 1; }

INLINE Pair &pair_at(const SpectralArguments &p, Complex *work, int phase, int column, int row) {
    return *(Pair *)(work + (size_t)(phase * p.columns_per_phase + column) * p.work_pitch + row);
}

// Stores pair(column) for so many columns. A thread stores 16 bytes at a time, and the cache is slow to take half
// a sector, so in float64 two threads share a pair.
template <class Line, class F>
INLINE void store_pairs(Line &line, const SpectralArguments &p, int phase, int row, int count, F pair) {
    if constexpr (sizeof(Pair) == 16) {
        line.spread(count, [&](int column) { pair_at(p, p.work, phase, column, row) = pair(column); });
    } else {
        line.spread(2 * count, [&](int k) {
            const Pair v = pair(k / 2);
            (&pair_at(p, p.work, phase, k / 2, row).a)[k % 2] = k % 2 ? v.b : v.a;
        });
    }
}

// Lines past the end repeat the last one and store nothing, so that all threads reach each barrier.
template <class Line> INLINE void rows_forward(const SpectralArguments &p) {
    // A mirror image has the row's own spectrum, reversed. Adding that is cheaper than reading the row again,
    // but between unlike mirrors it lies in the other phase.
    SpectralAxis x = p.axis;
    const bool mirror_later = x.low_sign && !x.quarter;
    if (mirror_later) x.high_sign = 0, x.low_weight /= 2, x.high_weight /= 2;
    Line line(p);
    line.each_line(p.lines, [&](int index) {
        const int row = 2 * min(index, p.lines - 1);
        const real *a = p.source + row * p.pitch, *b = row + 1 < p.across.samples ? a + p.pitch : a;
#pragma unroll PHASES_UNROLLED
        for (int phase = 0; phase < x.phases; phase++) {
            fold(line, x, phase, [&](int j) { return Complex{__ldg(a + j), __ldg(b + j)}; });
            forward(line, x);
            line.publish();
            const int kept = kept_bins(x, phase), count = index < p.lines ? p.columns_per_phase : 0;
            if (x.low_sign == 0) {
                store_pairs(line, p, phase, row, count, [&](int bin) {
                    const Complex z = line.slot(bin) * real(0.5), w = line.slot(opposite_bin(x, phase, bin)) * real(0.5);
                    return Pair{z + conjugate(w), over_i(z - conjugate(w))};
                });
            } else {
                auto mirrored = [&](int bin) {
                    return mirror_later ? line.slot(bin) + line.slot(opposite_bin(x, phase, bin)) * real(x.low_sign) : line.slot(bin);
                };
                store_pairs(line, p, phase, row, count, [&](int column) {
                    const int bin = column * p.bins_per_column;
                    Complex z = mirrored(bin), w = p.bins_per_column == 2 && bin + 1 < kept ? mirrored(bin + 1) : Complex{};
                    if (x.low_sign < 0) z = times_i(z), w = times_i(w);
                    return Pair{{z.re, w.re}, {z.im, w.im}};
                });
            }
            if (phase + 1 < x.phases) __syncthreads();
        }
    });
}

INLINE float inverse(float k2, float scale) {
    float r;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(r) : "f"(k2));
    return k2 > 0 ? scale * r : 0;
}

INLINE double inverse(double k2, double scale) {
    double r;
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(r) : "d"(k2)); // half the digits, which one cubic step more than doubles
    const double error = fma(-k2, r, 1.0);
    return k2 > 0 ? scale * fma(r, fma(error, error, error), r) : 0;
}

// Multiplies a column's spectrum by the Green's function, and conjugates it.
template <class Line> INLINE void multiply(Line &line, const SpectralArguments &p, int column, int phase) {
    const int n = p.axis.length;
    const real scale = p.scale, step = PI / (2 * n);
    if (p.open) {
        const int i = min(2 * (column % p.columns_per_phase) + column / p.columns_per_phase, p.across.length);
        const real *green = p.green + i * (n + 1);
        line.each([&](int m, Complex &v) { v = conjugate(v) * (__ldg(green + min(abs(quarters(p.axis, phase, m)) / 2, n)) * scale); });
        return;
    }
    if (p.axis.low_sign < 0 && !p.axis.quarter && phase == 0) line.first([](Complex &v) { v = {}; }); // sines have no mean
    const Complex kx2 = lookup(p.kx2 + column);
    auto ky2 = [&](int m) { const real k = quarters(p.axis, phase, m) * step; return k * k; };
    if (p.bins_per_column == 1) line.each([&](int m, Complex &v) { v = conjugate(v) * inverse(kx2.re + ky2(m), scale); });
    else line.each([&](int m, Complex &v) { v = {v.re * inverse(kx2.re + ky2(m), scale), -v.im * inverse(kx2.im + ky2(m), scale)}; });
}

template <class Line> INLINE void columns(const SpectralArguments &p) {
    Line line(p);
    line.each_line(p.lines, [&](int index) {
        const int column = min(index, p.lines - 1);
        const Complex *in = p.work + (size_t)column * p.work_pitch;
        Complex *out = p.result + (size_t)index * p.work_pitch; // which has room for the lines past the end
#pragma unroll PHASES_UNROLLED
        for (int phase = 0; phase < p.axis.phases; phase++) {
            fold(line, p.axis, phase, [&](int j) { return in[j]; });
            forward(line, p.axis);
            multiply(line, p, column, phase);
            if (p.derivative == SLOPE_Y) differentiate(line, p.axis, phase);
            unfold(line, p.axis, phase, [&](int j) { return out[j]; }, [&](int j, Complex v) { out[j] = v; });
        }
    });
}

// Sets the line to the conjugated spectrum of a phase, with its bins of k < 0 restored.
template <class Line> INLINE void restore(Line &line, const SpectralArguments &p, int row, int phase) {
    const SpectralAxis &x = p.axis;
    __syncthreads();
#pragma unroll 1
    for (int other = 0; other <= x.quarter; other++) {
        const int from = phase ^ other, kept = kept_bins(x, from);
        auto load = [&](int column) { return pair_at(p, p.result, from, column, row); };
        auto set = [&](int bin, Complex z, Complex opposite) {
            if (other == x.quarter) line.slot(opposite_bin(x, from, bin)) = conjugate(opposite);
            if (other == 0) line.slot(bin) = conjugate(z);
        };
        auto set_real = [&](int bin, Complex z) {
            if (x.low_sign < 0) z = over_i(z);
            set(bin, z, z * real(x.low_sign));
        };
        line.half(p.bins_per_column == 2 ? (kept + 1) / 2 : kept, load, [&](int column, Pair v) {
            const int bin = column * p.bins_per_column;
            if (x.low_sign == 0) return set(bin, v.a + times_i(v.b), conjugate(v.a - times_i(v.b)));
            set_real(bin, {v.a.re, v.b.re});
            if (p.bins_per_column == 2 && bin + 1 < kept) set_real(bin + 1, {v.a.im, v.b.im});
        });
    }
    line.collect();
}

template <class Line> INLINE void rows_backward(const SpectralArguments &p) {
    Line line(p);
    line.each_line(p.lines, [&](int index) {
        const int row = 2 * min(index, p.lines - 1), last = p.across.samples - 1;
        const bool has_a = index < p.lines, has_b = has_a && row < last;
        const bool zero_a = (row == 0 && p.across.low_vanishes) || (row == last && p.across.high_vanishes);
        const bool zero_b = row + 1 == last && p.across.high_vanishes;
        real *a = p.target + row * p.pitch, *b = a + p.pitch;
#pragma unroll PHASES_UNROLLED
        for (int phase = 0; phase < p.axis.phases; phase++) {
            restore(line, p, row, phase);
            if (p.derivative == SLOPE_X) differentiate(line, p.axis, phase);
            unfold(line, p.axis, phase, [&](int j) { return Complex{has_a ? a[j] : 0, has_b ? b[j] : 0}; }, [&](int j, Complex v) {
                if (has_a) a[j] = zero_a ? 0 : v.re;
                if (has_b) b[j] = zero_b ? 0 : v.im;
            });
        }
    });
}

template <class Line> INLINE void columns_power(const SpectralArguments &p) {
    const int nx = p.across.length, ny = p.axis.length;
    Line line(p);
    line.each_line(p.lines, [&](int k) {
        const Complex *in = p.work + (size_t)min(k, p.lines - 1) * p.work_pitch;
        line.each([&](int j, Complex &v) { v = j < ny ? in[j] : Complex{}; });
        forward(line, p.axis);
        line.each([&](int m, Complex &v) {
            if (k >= p.lines || m >= ny) return;
            const real power = ((double)v.re * v.re + (double)v.im * v.im) * p.scale;
            const int up = ny / 2 + m, down = ny / 2 - m;
            if (k > 0) p.target[(down < 0 ? down + ny : down) * p.pitch + nx / 2 - k] = power;
            if (nx / 2 + k < nx) p.target[(up < ny ? up : up - ny) * p.pitch + nx / 2 + k] = power;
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
    a.phases = sides == periodic ? 1 : 2, a.full = true, a.chirped = a.quarter = false;
    a.log_size = LOG_SIZE, a.length = 1 << LOG_SIZE, a.samples = a.length + a.phases - 1;
    if (sides == periodic) a.low_sign = a.high_sign = a.low_vanishes = a.high_vanishes = 0;
    if (sides == walled) a.low_sign = a.high_sign = a.low_sign < 0 ? -1 : 1, p.columns_per_phase = a.length / 4 + 1;
    if (sides != folded) p.open = false;
    p.bins_per_column = sides == walled ? 2 : 1;
    return p;
}

constexpr int LINE_THREADS = (1 << LOG_SIZE) / PER_THREAD;

// Two lines side by side let a row pass move whole sectors of 32 bytes in float32.
constexpr int ROW_LOG_LANES = sizeof(real) == 4 && 2 * LINE_THREADS <= MAX_THREADS;

#define SIZED(pass, sides, log_lanes)                                                        \
    KERNEL __launch_bounds__(LINE_THREADS << log_lanes, MAX_THREADS / (LINE_THREADS << log_lanes)) \
    pass##_##sides(SpectralArguments p) { pass<ShortLine>(specialised(p, sides, log_lanes)); }

#define SIZED_PASSES(sides) \
    SIZED(rows_forward, sides, ROW_LOG_LANES) SIZED(columns, sides, 0) SIZED(rows_backward, sides, ROW_LOG_LANES)

SIZED_PASSES(periodic)
SIZED_PASSES(walled)
SIZED_PASSES(folded)

#else

// Kernels for lines of any length.
#define GENERAL(pass)                                                                                 \
    KERNEL __launch_bounds__(MAX_THREADS, 1) pass##_short(SpectralArguments p) { pass<ShortLine>(p); } \
    KERNEL __launch_bounds__(LONG_THREADS) pass##_long(SpectralArguments p) { pass<LongLine>(p); }

GENERAL(rows_forward)
GENERAL(columns)
GENERAL(rows_backward)
GENERAL(columns_power)

#endif
