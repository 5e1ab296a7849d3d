// The transform along one axis, of any length and between any sides. backend.SpectralAxis gives the equations.
//
// There is only a forward FFT. A backward one is the forward FFT of the conjugate, conjugated, so the
// spectra on their way back are kept conjugated.
#pragma once
#include "complex.cuh"

constexpr real PI = 3.14159265358979323846;

// The DFT of the axis's length: directly, or by Bluestein's algorithm, as
//
//     chirp·backward(filter·forward(chirp·x))
template <class Line>
INLINE void forward(Line &line, const SpectralAxis &a) {
    auto chirp = [&](int j, Complex &v) { v = j < a.length ? v * lookup(a.chirp + j) : Complex{}; };
    if (a.chirped) {
        line.each(chirp);
    }
    // Both transforms share a loop, so that the FFT's code is there only once.
#pragma unroll 1
    for (bool again = a.chirped;; again = false) {
        line.transform();
        if (!again) {
            break;
        }
        line.each([&](int j, Complex &v) { v = conjugate(v * lookup(a.filter + j)); });
    }
    if (a.chirped) {
        line.each([&](int j, Complex &v) {
            v = conjugate(v);
            chirp(j, v);
        });
    }
}

// Returns whether element j of the FFT is a sample, and not padding.
INLINE bool is_inner(const SpectralAxis &a, int j) { return a.full || j < min(a.length, a.samples); }

// Multiplies each sample by its factor in a phase, e^(−2πiθj/n).
template <class Line>
INLINE void apply_turn(Line &line, const SpectralAxis &a, int phase) {
    const Complex *turn = a.turn + phase * (a.length + 1);
    if (!phase && !a.quarter) {
        return;
    }
    if constexpr (LOG_SIZE > 0) {
        line.half_turn(turn);
    } else {
        line.each([&](int j, Complex &v) {
            if (is_inner(a, j)) {
                v = v * lookup(turn + j);
            }
        });
    }
}

// Sets the line to the input of a phase, from the samples x[j] = load(j):
//
//     y[j] = (x[j] + e^(−2πiθ)·x[n+j])·e^(−2πiθj/n)
//
// Past a mirror, x[n+j] is ±x[n−j].
template <class Line, class Load>
INLINE void fold(Line &line, const SpectralAxis &a, int phase, Load load) {
    const int n = a.length;
    line.each([&](int j, Complex &v) { v = is_inner(a, j) ? load(j) : Complex{}; });
    if (a.phases == 1) {
        return;
    }
    const Complex *turn = a.turn + phase * (n + 1);
    const Complex shift = lookup(turn + n); // e^(−2πiθ)
    if (a.high_sign) {
        const Complex mirror = shift * real(a.high_sign);
        line.each([&](int j, Complex &v) { v = v + (j > 0 && is_inner(a, j) ? load(n - j) : Complex{}) * mirror; });
    } else if (a.samples <= n) {
        line.each([&](int j, Complex &v) { v = j == a.samples - 1 ? v * real(a.high_weight) : v; });
    }
    line.first([&](Complex &v) {
        v = v * real(a.low_weight);
        if (a.samples > n) {
            v = v + load(n) * shift * real(a.high_weight);
        }
    });
    apply_turn(line, a, phase);
}

// Transforms a conjugated spectrum back, and adds it to what the phase before it stored.
template <class Line, class Load, class Store>
INLINE void unfold(Line &line, const SpectralAxis &a, int phase, Load load, Store store) {
    const int n = a.length;
    const Complex *turn = a.turn + phase * (n + 1);
    forward(line, a);
    // The FFT has no element n. That sample comes from element 0, a whole length before it.
    if (a.samples > n) {
        line.first([&](Complex &v) {
            const Complex sum = conjugate(v * lookup(turn + n)) + (phase ? load(n) : Complex{});
            store(n, a.high_vanishes ? Complex{} : sum);
        });
    }
    apply_turn(line, a, phase);
    if (phase) {
        line.each([&](int j, Complex &v) { v = v + conjugate(is_inner(a, j) ? load(j) : Complex{}); });
    }
    if (a.low_vanishes) {
        line.first([&](Complex &v) { v = {}; });
    }
    line.each([&](int j, Complex &v) {
        if (is_inner(a, j)) {
            store(j, Complex{v.re, 0 - v.im});
        }
    });
}

// Returns four times the signed frequency of a bin, in cycles a line.
INLINE int quarters(const SpectralAxis &a, int phase, int bin) {
    const int q = 4 * bin + 2 * phase + a.quarter;
    return q > 2 * a.length ? q - 4 * a.length : q;
}

// Multiplies a conjugated spectrum by ik, or by 0 at the Nyquist limit.
template <class Line>
INLINE void differentiate(Line &line, const SpectralAxis &a, int phase) {
    const real step = PI / (2 * a.length);
    line.each([&](int m, Complex &v) {
        const int q = quarters(a, phase, m);
        v = over_i(v) * (q == 2 * a.length ? 0 : q * step);
    });
}

// Returns the bin that holds the opposite wavenumber. With a quarter shift, that is in the other phase.
INLINE int opposite_bin(const SpectralAxis &a, int phase, int bin) {
    if (a.quarter || phase) {
        return a.length - 1 - bin;
    }
    return bin ? a.length - bin : 0;
}

// Returns the number of bins of a phase with k ≥ 0.
INLINE int kept_bins(const SpectralAxis &a, int phase) { return (2 * a.length - 2 * phase - a.quarter) / 4 + 1; }
