// Moves the spectra of rows to and from the work array, which holds them column by column.
//
// Two real rows a and b travel as one complex line, z = a + ib. Only their bins with k ≥ 0 are kept:
//
//     A(k) = (Z(k) + Z*(−k))/2        B(k) = (Z(k) − Z*(−k))/2i
//
// Between mirrors A and B are real (cosines) or imaginary (sines), so they are simply the two parts of Z.
// Two neighbouring bins may then share a column.
#pragma once
#include "spectral_axis.cuh"

// One column's values in two neighbouring rows.
struct __align__(16) Pair {
    Complex a, b;
};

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
            const Complex value = k % 2 ? v.b : v.a;
            Complex *halves = &pair_at(p, p.work, phase, k / 2, row).a;
            halves[k % 2] = value;
        });
    }
}

// Stores so many columns of A and B, for rows with no mirrors.
template <class Line>
INLINE void store_complex_bins(Line &line, const SpectralArguments &p, const SpectralAxis &x, int phase, int row,
                               int count) {
    store_pairs(line, p, phase, row, count, [&](int bin) {
        const Complex z = line.slot(bin) * real(0.5);
        const Complex opposite = line.slot(opposite_bin(x, phase, bin)) * real(0.5);
        return Pair{z + conjugate(opposite), over_i(z - conjugate(opposite))};
    });
}

// Makes fold leave out the mirror image.
INLINE void drop_mirror(SpectralAxis &x) {
    x.high_sign = 0;
    x.low_weight /= 2;
    x.high_weight /= 2;
}

// Stores so many columns of A and B. add_mirror makes up for drop_mirror.
template <class Line>
INLINE void store_bins(Line &line, const SpectralArguments &p, const SpectralAxis &x, int phase, int row, int count,
                       bool add_mirror) {
    const int kept = kept_bins(x, phase);
    if (x.low_sign == 0) {
        store_complex_bins(line, p, x, phase, row, count);
        return;
    }
    auto spectrum = [&](int bin) {
        if (add_mirror) {
            return line.slot(bin) + line.slot(opposite_bin(x, phase, bin)) * real(x.low_sign);
        }
        return line.slot(bin);
    };
    store_pairs(line, p, phase, row, count, [&](int column) {
        const int bin = column * p.bins_per_column;
        Complex z = spectrum(bin);
        Complex next = p.bins_per_column == 2 && bin + 1 < kept ? spectrum(bin + 1) : Complex{};
        if (x.low_sign < 0) {
            z = times_i(z);
            next = times_i(next);
        }
        return Pair{{z.re, next.re}, {z.im, next.im}};
    });
}

// Sets the line to the conjugated spectrum of a phase, with its bins of k < 0 restored.
// With a quarter shift those come from the other phase, which takes a second turn of the loop.
template <class Line>
INLINE void load_bins(Line &line, const SpectralArguments &p, int row, int phase) {
    const SpectralAxis &x = p.axis;
    __syncthreads();
#pragma unroll 1
    for (int other = 0; other <= x.quarter; other++) {
        const int from = phase ^ other;
        const int kept = kept_bins(x, from);
        auto load = [&](int column) { return pair_at(p, p.result, from, column, row); };
        auto set = [&](int bin, Complex z, Complex opposite) {
            if (other == x.quarter) {
                line.slot(opposite_bin(x, from, bin)) = conjugate(opposite);
            }
            if (other == 0) {
                line.slot(bin) = conjugate(z);
            }
        };
        auto set_real = [&](int bin, Complex z) {
            if (x.low_sign < 0) {
                z = over_i(z);
            }
            set(bin, z, z * real(x.low_sign));
        };
        const int columns = p.bins_per_column == 2 ? (kept + 1) / 2 : kept;
        line.half(columns, load, [&](int column, Pair v) {
            const int bin = column * p.bins_per_column;
            if (x.low_sign == 0) {
                set(bin, v.a + times_i(v.b), conjugate(v.a - times_i(v.b)));
                return;
            }
            set_real(bin, {v.a.re, v.b.re});
            if (p.bins_per_column == 2 && bin + 1 < kept) {
                set_real(bin + 1, {v.a.im, v.b.im});
            }
        });
    }
    line.collect();
}

// Starts to fetch the bins of a later line. Neighbouring lines share the columns out, a whole cache line at a time.
template <class Line>
INLINE void prefetch_bins(Line &line, const SpectralArguments &p, int later, int phase) {
    constexpr int group = 128 / sizeof(Pair);
    const int count = later < p.lines ? p.columns_per_phase / group : 0;
    const int row = 2 * (later - later % group);
    line.spread(count, [&](int k) { prefetch(&pair_at(p, p.result, phase, k * group + later % group, row)); });
}
