// Multiplies a column's spectrum by the Green's function, and conjugates it for the way back.
#pragma once
#include "spectral_axis.cuh"

// Returns scale/k2, or 0 for the mean.
INLINE float inverse(float k2, float scale) {
    float r;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(r) : "f"(k2));
    return k2 > 0 ? scale * r : 0;
}

INLINE double inverse(double k2, double scale) {
    double r;
    // This gives half the digits, which one cubic step more than doubles.
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(r) : "d"(k2));
    const double error = fma(-k2, r, 1.0);
    return k2 > 0 ? scale * fma(r, fma(error, error, error), r) : 0;
}

// In open space the Green's function is a table over |kx| and |ky|.
template <class Line>
INLINE void multiply_by_table(Line &line, const SpectralArguments &p, int column, int phase, real scale) {
    const int n = p.axis.length;
    const int i = min(2 * (column % p.columns_per_phase) + column / p.columns_per_phase, p.across.length);
    const real *green = p.green + i * (n + 1);
    line.each([&](int m, Complex &v) {
        const Complex source = conjugate(v);
        const int j = min(abs(quarters(p.axis, phase, m)) / 2, n);
        v = source * (__ldg(green + j) * scale);
    });
}

// Between other sides it is 1/(kx² + ky²). Where two bins share the column, its two parts have a kx each.
template <class Line>
INLINE void multiply_by_green(Line &line, const SpectralArguments &p, int column, int phase) {
    const real scale = p.scale;
    const real step = PI / (2 * p.axis.length); // of ky, for a quarter of a bin
    if (p.open) {
        multiply_by_table(line, p, column, phase, scale);
        return;
    }
    if (p.axis.low_sign < 0 && !p.axis.quarter && phase == 0) {
        line.first([](Complex &v) { v = {}; }); // sines have no mean
    }
    const Complex kx2 = lookup(p.kx2 + column);
    auto ky2 = [&](int m) {
        const real k = quarters(p.axis, phase, m) * step;
        return k * k;
    };
    if (p.bins_per_column == 1) {
        line.each([&](int m, Complex &v) { v = conjugate(v) * inverse(kx2.re + ky2(m), scale); });
        return;
    }
    line.each([&](int m, Complex &v) {
        const real re = v.re * inverse(kx2.re + ky2(m), scale);
        const real im = -v.im * inverse(kx2.im + ky2(m), scale);
        v = {re, im};
    });
}
