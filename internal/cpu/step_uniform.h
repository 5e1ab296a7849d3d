// The step of a run of one material, a vector at a time.

// How a run is stepped. Each way gives the same bits wherever it applies.
enum { UNDAMPED, DAMPED, FADED, WARY }; // the last chooses between the two before it, vector by vector

typedef double Wide __attribute__((vector_size(LANES * sizeof(double)), aligned(sizeof(double))));

// Multiplying subnormal numbers takes a hundred times as long on many processors. The product of two floats is
// exact and normal in double, so rounding that gives the same bits at speed.
INLINE Vector product(real factor, Vector v, const int way) {
    if (way != FADED) {
        return factor * v;
    }
    const volatile double wide = factor; // or the compiler would see that a float's product is the same
    return __builtin_convertvector(wide * __builtin_convertvector(v, Wide), Vector);
}

#define FAINT 0x1p-110f // about where float's subnormal numbers begin to matter

// Guesses whether a run of floats holds subnormal numbers. They are left where a wave has died away, and form
// a thin ring at its front, beyond which all is still zero.
INLINE int may_be_faint(Row r, int lo, int hi) {
    if (sizeof(real) != sizeof(float)) {
        return 0;
    }
    return __builtin_fabsf(r.u[lo + 1]) < FAINT || __builtin_fabsf(r.u[hi - 2]) < FAINT ||
           __builtin_fabsf(r.u[(lo + hi) / 2]) < FAINT;
}

// Returns the vector one sample after, or before, an aligned one. A vector as wide as a cache line would
// always straddle two, which costs more than loading both and shuffling.
INLINE Vector shifted(const real *p, const int by) {
    if (VECTOR_BYTES < 64) {
        return load_unaligned(p + by);
    }
    const Vector *v = (const Vector *)p;
    return by > 0 ? shuffle(v[0], v[1], lane_numbers() + 1) : shuffle(v[-1], v[0], lane_numbers() + (LANES - 1));
}

INLINE Vector combine_terms(Vector u, Vector past, Vector around, Material c, const int way) {
    const Vector lap = around - product(c.centre, u, way);
    if (way == UNDAMPED) {
        return ((u + u) - past) + c.k * lap;
    }
    return product(c.gain, ((u + u) - product(c.drag, past, way)) + product(c.k, lap, way), way);
}

INLINE Vector next_vector(Row r, int i, Material c, const int way) {
    const Vector u = *(const Vector *)(r.u + i);
    const Vector past = *(const Vector *)(r.out + i);
    const Vector sides = shifted(r.u + i, 1) + shifted(r.u + i, -1);
    const Vector around = (sides + *(const Vector *)(r.north + i)) + *(const Vector *)(r.south + i);
    if (way != WARY) {
        return combine_terms(u, past, around, c, way);
    }
    const Mask faint = (around != 0) & (around < FAINT) & (around > -FAINT);
    if (__builtin_expect(any_lane(faint), 0)) {
        return combine_terms(u, past, around, c, FADED);
    }
    return combine_terms(u, past, around, c, DAMPED);
}

// Steps the lanes of the vector at i that lie within [lo, hi).
INLINE void step_part(Row r, int i, int lo, int hi, Material c, const int way) {
    const Mask lanes = lane_numbers() + i;
    const Mask inside = (lanes >= lo) & (lanes < hi);
    Mask *out = (Mask *)(r.out + i);
    *out = ((Mask)next_vector(r, i, c, way) & inside) | (*out & ~inside);
}

INLINE void step_uniform(Row r, int lo, int hi, Material c, const int way) {
    int i = lo - lo % LANES;
    step_part(r, i, lo, hi, c, way);
    for (i += LANES; i + LANES <= hi; i += LANES) {
        *(Vector *)(r.out + i) = next_vector(r, i, c, way);
    }
    if (i < hi) {
        step_part(r, i, lo, hi, c, way);
    }
}
