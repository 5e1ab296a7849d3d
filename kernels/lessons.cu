// The programs of the lessons, right and wrong. Package kit describes each kernel and holds its Go twin.
// A lesson mixes precisions, so this one module holds both. Nothing is fused unless it says so.
#include "lessons.h"

#define INLINE __device__ __forceinline__

// Defines NAME_float32 and NAME_float64, whose body is called for each thread i.
#define KERNEL(name)                                   \
    template <class T>                                 \
    INLINE void name(const LessonArguments &p, int i); \
    ENTRY(name, float32, float)                        \
    ENTRY(name, float64, double)                       \
    template <class T>                                 \
    INLINE void name(const LessonArguments &p, int i)
#define ENTRY(name, precision, type)                                   \
    extern "C" __global__ void name##_##precision(LessonArguments p) { \
        const int i = blockIdx.x * blockDim.x + threadIdx.x;           \
        if (i < p.threads) {                                           \
            name<type>(p, i);                                          \
        }                                                              \
    }

template <class T>
struct __align__(2 * sizeof(T)) Pair {
    T re, im;

    INLINE Pair operator+(Pair b) const { return {re + b.re, im + b.im}; }
    INLINE Pair operator-(Pair b) const { return {re - b.re, im - b.im}; }
    INLINE Pair operator*(Pair b) const { return {re * b.re - im * b.im, re * b.im + im * b.re}; }
    INLINE Pair operator*(T s) const { return {re * s, im * s}; }
    INLINE T norm() const { return re * re + im * im; }
};

template <class E>
INLINE const E *in(const LessonArguments &p) {
    return (const E *)p.in;
}
template <class E>
INLINE const E *table(const LessonArguments &p) {
    return (const E *)p.table;
}
template <class E>
INLINE E *out(const LessonArguments &p) {
    return (E *)p.out;
}

// Transforms

KERNEL(butterfly) {
    Pair<T> *data = out<Pair<T>>(p);
    const Pair<T> a = data[i];
    const Pair<T> b = data[i + p.threads];
    data[i] = a + b;
    data[i + p.threads] = a - b;
}

KERNEL(stage) {
    const int half = p.n / 2;
    const int j = i & (half - 1);
    const int line = 2 * (i - j);
    const int k = j & (p.m - 1);
    Pair<T> root = table<Pair<T>>(p)[k * (half / p.m)];
    root.im *= T(p.scalar);
    const Pair<T> a = in<Pair<T>>(p)[line + j];
    const Pair<T> b = in<Pair<T>>(p)[line + j + half] * root;
    out<Pair<T>>(p)[line + 2 * j - k] = a + b;
    out<Pair<T>>(p)[line + 2 * j - k + p.m] = a - b;
}

KERNEL(weigh) {
    const int line = i / p.m, j = i % p.m;
    Pair<T> product = {0, 0};
    if (j < p.n) {
        Pair<T> weight = table<Pair<T>>(p)[j];
        weight.im *= T(p.scalar);
        product = in<Pair<T>>(p)[line * p.n + j] * weight;
    }
    out<Pair<T>>(p)[i] = product;
}

KERNEL(transpose) { out<Pair<T>>(p)[i] = in<Pair<T>>(p)[i % p.n * p.n + i / p.n]; }

KERNEL(scale) { out<Pair<T>>(p)[i] = in<Pair<T>>(p)[i % p.n] * T(p.scalar); }

KERNEL(poisson) {
    auto wavenumber = [&](int m) { return T(p.scalar) * T(2 * m < p.n ? m : m - p.n); };
    const T kx = wavenumber(i % p.n), ky = wavenumber(i / p.n);
    out<Pair<T>>(p)[i] = in<Pair<T>>(p)[i] * (i == 0 ? T(p.m) : 1 / (kx * kx + ky * ky));
}

KERNEL(churn) {
    T x = 0;
    for (int k = 0; k < p.n; k++) {
        x = x * T(p.scalar) + 1;
    }
    out<T>(p)[i] = x;
}

// The membrane

// The sample of a thread. Each block takes a square tile.
struct Site {
    int at, pitch;
    bool moves;

    INLINE Site(int thread, int cells) : pitch(cells + 1) {
        const int tiles = (cells + LESSON_TILE - 1) / LESSON_TILE;
        const int tile = thread / (LESSON_TILE * LESSON_TILE);
        const int x = tile % tiles * LESSON_TILE + thread % LESSON_TILE;
        const int y = tile / tiles * LESSON_TILE + thread / LESSON_TILE % LESSON_TILE;
        at = y * pitch + x;
        moves = x > 0 && y > 0 && x < cells && y < cells;
    }

    // Replaces the sample's past by its future, with sums of type Sum.
    template <class Sum, bool Fused, class T>
    INLINE void update(const volatile T *u, volatile T *past, T k) const {
        if (!moves) {
            return;
        }
        const Sum here = u[at];
        const Sum lap = (((Sum(u[at + 1]) + u[at - 1]) + u[at + pitch]) + u[at - pitch]) - 4 * here;
        const Sum coast = 2 * here - past[at];
        past[at] = Fused ? fma(Sum(k), lap, coast) : coast + k * lap;
    }
};

KERNEL(step) { Site(i, p.n).update<T, false>(in<T>(p), out<T>(p), T(p.scalar)); }
KERNEL(step_fused) { Site(i, p.n).update<T, true>(in<T>(p), out<T>(p), T(p.scalar)); }
KERNEL(step_wide) { Site(i, p.n).update<double, false>(in<T>(p), out<T>(p), T(p.scalar)); }

// Wrong on purpose: the barrier holds back the threads of this block, and not the blocks next to it.
KERNEL(steps_racy) {
    const Site site(i, p.n);
    T *u = (T *)p.in;
    T *past = out<T>(p);
    for (int t = 0; t < p.m; t++) {
        site.update<T, false>(u, past, T(p.scalar));
        __syncthreads();
        T *const next = past;
        past = u;
        u = next;
    }
}

// The quotient

// The number (re + i·im)·2^exponent.
template <class T>
struct Scaled {
    T re, im;
    int exponent;
};

template <class T, class Operator>
INLINE void combine(const LessonArguments &p, int i, Operator op) {
    const Scaled<T> *pair = in<Scaled<T>>(p) + 2 * i;
    out<Scaled<T>>(p)[i] = 2 * i + 1 < p.n ? op(pair[0], pair[1]) : pair[0];
}

template <class T>
INLINE Scaled<T> product(Scaled<T> a, Scaled<T> b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re, a.exponent + b.exponent};
}

KERNEL(divisors) { out<Scaled<T>>(p)[i] = {T(i + 1), T(i + 0.1), 0}; }

KERNEL(divide_pairs) {
    combine<T>(p, i, [](Scaled<T> a, Scaled<T> b) {
        const T norm = b.re * b.re + b.im * b.im;
        return product<T>(a, {b.re / norm, -b.im / norm, -b.exponent});
    });
}

KERNEL(multiply_pairs) { combine<T>(p, i, product<T>); }

KERNEL(multiply_scaled_pairs) {
    combine<T>(p, i, [](Scaled<T> a, Scaled<T> b) {
        const Scaled<T> c = product(a, b);
        int shift;
        frexp(fmax(fabs(c.re), fabs(c.im)), &shift);
        return Scaled<T>{ldexp(c.re, -shift), ldexp(c.im, -shift), c.exponent + shift};
    });
}

// The power

KERNEL(square) {
    const Pair<T> z = in<Pair<T>>(p)[i];
    out<Pair<T>>(p)[i] = {z.re * z.re, z.im * z.im};
}

KERNEL(add) {
    const Pair<T> z = in<Pair<T>>(p)[i];
    out<T>(p)[i] = z.re + z.im;
}

KERNEL(divide) { out<T>(p)[i] /= T(p.scalar); }

KERNEL(power) {
    const Pair<T> z = in<Pair<T>>(p)[i];
    out<T>(p)[i] = z.norm() / T(p.scalar);
}

KERNEL(power_times) {
    const Pair<T> z = in<Pair<T>>(p)[i];
    out<T>(p)[i] = z.norm() * T(p.scalar);
}
