// Vectors of LANES reals, and complex numbers made of them.
#include <stddef.h>
#include <string.h>
#if VECTOR_BYTES > 16
#include <immintrin.h>
#endif

#if VECTOR_BYTES == 64
#define TARGET __attribute__((target("avx512f,avx512dq,fma")))
#elif VECTOR_BYTES == 32
#define TARGET __attribute__((target("avx2,fma")))
#else
#define TARGET
#endif
#define FUNCTION static TARGET
#define INLINE static inline __attribute__((always_inline)) TARGET
#define UNROLL _Pragma("GCC unroll 16")

typedef REAL real;
enum { LANES = VECTOR_BYTES / sizeof(real) };

typedef real Vector __attribute__((vector_size(VECTOR_BYTES)));
typedef __typeof__(_Generic((real)0, float: (int32_t)0, double: (int64_t)0)) Integer; // as wide as a real
typedef Integer Mask __attribute__((vector_size(VECTOR_BYTES)));

// The same in every lane.
typedef struct {
    real re, im;
} Factor;

// One transform a lane.
typedef struct {
    Vector re, im;
} Complex;

INLINE int smaller(int a, int b) { return a < b ? a : b; }
INLINE int larger(int a, int b) { return a > b ? a : b; }

INLINE Vector load_unaligned(const real *p) {
    Vector v;
    memcpy(&v, p, sizeof v);
    return v;
}

INLINE Mask lane_numbers(void) {
    Mask numbers = {0};
    UNROLL
    for (int lane = 0; lane < LANES; lane++) {
        numbers[lane] = lane;
    }
    return numbers;
}

INLINE int any_lane(Mask m) {
#if VECTOR_BYTES == 64
    return _mm512_test_epi32_mask((__m512i)m, (__m512i)m) != 0;
#elif VECTOR_BYTES == 32
    return _mm256_movemask_epi8((__m256i)m) != 0;
#else
    uint64_t halves[2];
    memcpy(halves, &m, sizeof m);
    return (halves[0] | halves[1]) != 0;
#endif
}

// Lane k of the result is lane picks[k] of a followed by b.
INLINE Vector shuffle(Vector a, Vector b, Mask picks) {
#ifdef __clang__
    Vector v;
    UNROLL
    for (int k = 0; k < LANES; k++) {
        v[k] = picks[k] < LANES ? a[picks[k]] : b[picks[k] - LANES];
    }
    return v;
#else
    return __builtin_shuffle(a, b, picks);
#endif
}

// Exchanges one bit of the row number with the same bit of the lane number.
INLINE void exchange_bit(Vector v[LANES], const int bit) {
    if (bit >= LANES) {
        return;
    }
    const Mask lanes = lane_numbers();
    const Mask low = lanes + (((lanes & bit) != 0) & (LANES - bit));
    UNROLL
    for (int row = 0; row < LANES; row++) {
        if (row & bit) {
            continue;
        }
        Vector a = v[row], b = v[row + bit];
        v[row] = shuffle(a, b, low);
        v[row + bit] = shuffle(a, b, low + bit);
    }
}

INLINE void transpose(Vector v[LANES]) {
    exchange_bit(v, 1);
    exchange_bit(v, 2);
    exchange_bit(v, 4);
    exchange_bit(v, 8);
}

INLINE Complex add(Complex a, Complex b) { return (Complex){a.re + b.re, a.im + b.im}; }
INLINE Complex sub(Complex a, Complex b) { return (Complex){a.re - b.re, a.im - b.im}; }
INLINE Complex scaled(Complex a, real s) { return (Complex){a.re * s, a.im * s}; }
INLINE Complex times_i(Complex a) { return (Complex){-a.im, a.re}; }
INLINE Complex over_i(Complex a) { return (Complex){a.im, -a.re}; }
INLINE Complex swapped(Complex a) { return (Complex){a.im, a.re}; }
INLINE Factor conjugate(Factor w) { return (Factor){w.re, -w.im}; }

INLINE Complex times(Complex a, Factor w) { return (Complex){a.re * w.re - a.im * w.im, a.re * w.im + a.im * w.re}; }
