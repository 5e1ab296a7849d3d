// The step of a run whose samples all move and have whole links, away from the sides.

// The coefficients of each lane.
typedef struct {
    Vector k, centre, drag, gain;
    Vector weights[4];
    Mask moving;
} Material;

// The row that takes a step, with its neighbours. out holds its past and receives its future.
typedef struct {
    const real *u, *south, *north;
    real *out;
    int j;
} Row;

typedef double Wide __attribute__((vector_size(LANES * sizeof(double)), aligned(sizeof(double))));

INLINE Wide widen(Vector v) { return __builtin_convertvector(v, Wide); }

// Multiplying subnormal numbers takes a hundred times as long on many processors. The product of two floats is
// exact and normal in double, so rounding that gives the same bits at speed.
INLINE Vector product(Vector factor, Vector v, const int faint) {
    if (!faint) {
        return factor * v;
    }
    const volatile double one = 1; // or the compiler would see that a float's product is the same
    return __builtin_convertvector((one * widen(factor)) * widen(v), Vector);
}

#define FAINT 0x1p-110f // about where float's subnormal numbers begin to matter
enum { FAINT_BITS = (127 - 110) << 23 };

INLINE int is_small(float v) { return sizeof(real) == sizeof(float) && __builtin_fabsf(v) < FAINT; }

// Guesses whether a run of floats holds subnormal numbers. They are left where a wave has died away, and form
// a thin ring at its front, beyond which all is still zero.
INLINE int may_be_faint(Row r, int lo, int hi) {
    return is_small(r.u[lo]) || is_small(r.u[hi - 1]) || is_small(r.u[(lo + hi) / 2]);
}

// Guesses whether the front has yet to reach a run.
INLINE int seems_still(Row r, int lo, int hi) { return r.u[lo] == 0 && r.u[hi - 1] == 0 && r.u[(lo + hi) / 2] == 0; }

// Returns whether any lane is a float below FAINT, but not zero.
INLINE int is_faint(Vector v) {
    if (sizeof(real) != sizeof(float)) {
        return 0;
    }
    typedef uint32_t Bits __attribute__((vector_size(VECTOR_BYTES)));
    const Bits size = ((Bits)v << 1) - 1; // without the sign, and with zero as the largest
#if VECTOR_BYTES == 64
    return _mm512_cmplt_epu32_mask((__m512i)size, _mm512_set1_epi32(2 * FAINT_BITS)) != 0;
#else
    return any_lane((Mask)(size < 2 * FAINT_BITS));
#endif
}

INLINE Vector at(const real *row, ptrdiff_t i) { return *(const Vector *)(row + i); }

// Returns the vector one sample after, or before, an aligned one. A vector as wide as a cache line would
// always straddle two, which costs more than loading both and shuffling.
INLINE Vector shifted(const real *p, const int by) {
    if (VECTOR_BYTES < 64) {
        return load_unaligned(p + by);
    }
    const Vector *v = (const Vector *)p;
    return by > 0 ? shuffle(v[0], v[1], lane_numbers() + 1) : shuffle(v[-1], v[0], lane_numbers() + (LANES - 1));
}

// A Drag and a Gain of 1 change no bit, so they are left out unless the run is damped.
INLINE Vector leap(Vector u, Vector past, Vector lap, const Material *c, const int damped, const int faint) {
    const Vector pull = product(c->k, lap, faint);
    if (!damped) {
        return ((u + u) - past) + pull;
    }
    return product(c->gain, ((u + u) - product(c->drag, past, faint)) + pull, faint);
}

// grades, unless it is null, holds K for each vector. A wary loop looks for subnormal numbers.
INLINE void step_uniform(Row r, int lo, int hi, Material c, const Vector *grades, const int damped, const int wary) {
    for (ptrdiff_t i = lo; i < hi; i += LANES) {
        if (grades) {
            c.k = *grades++;
        }
        const Vector u = at(r.u, i);
        const Vector past = at(r.out, i);
        const Vector around = ((shifted(r.u + i, 1) + shifted(r.u + i, -1)) + at(r.north, i)) + at(r.south, i);
        Vector *next = (Vector *)(r.out + i);
        if (wary && __builtin_expect(is_faint(around), 0)) {
            *next = leap(u, past, around - product(c.centre, u, 1), &c, damped, 1);
        } else {
            *next = leap(u, past, around - c.centre * u, &c, damped, 0);
        }
    }
}

// A run that may hold subnormal numbers is taken in pieces, since few of them will.
INLINE void step_plain_run(Row r, int lo, int hi, const Material *c, const Vector *grades, int damped) {
    enum { PIECE = 16 }; // vectors
    const int doubtful = may_be_faint(r, lo, hi);
    while (lo < hi) {
        const int end = doubtful ? smaller(lo + PIECE * LANES, hi) : hi;
        const int wary = doubtful && may_be_faint(r, lo, end) && !seems_still(r, lo, end);
        if (wary && damped) {
            step_uniform(r, lo, end, *c, grades, 1, 1);
        } else if (wary) {
            step_uniform(r, lo, end, *c, grades, 0, 1);
        } else if (damped) {
            step_uniform(r, lo, end, *c, grades, 1, 0);
        } else {
            step_uniform(r, lo, end, *c, grades, 0, 0);
        }
        grades = grades ? grades + PIECE : NULL;
        lo = end;
    }
}
