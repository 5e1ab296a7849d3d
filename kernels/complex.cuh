// Arithmetic on complex numbers.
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
INLINE void lookup(const Complex *p, float &re, float &im) {
    asm volatile("ld.global.nc.v2.f32 {%0, %1}, [%2];" : "=f"(re), "=f"(im) : "l"(p));
}

INLINE void lookup(const Complex *p, double &re, double &im) {
    asm volatile("ld.global.nc.v2.f64 {%0, %1}, [%2];" : "=d"(re), "=d"(im) : "l"(p));
}

INLINE Complex lookup(const Complex *p) {
    Complex v;
    lookup(p, v.re, v.im);
    return v;
}

// Returns a·exp(−2πik/16), for a constant k below 8.
INLINE Complex rotate(Complex a, int k) {
    constexpr real cos1 = 0.92387953251128675613; // cos(π/8)
    constexpr real cos2 = 0.70710678118654752440; // cos(2π/8)
    constexpr real cos3 = 0.38268343236508977173; // cos(3π/8)
    if (k >= 4) {
        a = over_i(a);
    }
    switch (k % 4) {
    case 1:
        return a * Complex{cos1, -cos3};
    case 2:
        return (a + over_i(a)) * cos2;
    case 3:
        return a * Complex{cos3, -cos1};
    default:
        return a;
    }
}
