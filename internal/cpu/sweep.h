// Many steps of the membrane in one pass over memory. plainStep, in Go, defines a step.

// Each product is rounded before it is added.
#ifdef __clang__
#pragma clang fp contract(off)
#else
#pragma GCC optimize("fp-contract=off")
#endif

typedef struct { real k, centre, drag, gain; } Material;

// The row that takes a step, with its neighbours. out holds its past and receives its future.
typedef struct {
    const real *u, *south, *north;
    real *out;
    int j;
} Row;

INLINE int lower_neighbour(const MembraneAxis *a, int i) { return i > 0 ? i - 1 : a->low == WRAPPED ? a->samples - 1 : 1; }
INLINE int upper_neighbour(const MembraneAxis *a, int i) { return i < a->samples - 1 ? i + 1 : a->high == WRAPPED ? 0 : i - 1; }

INLINE int is_pinned(const MembraneAxis *a, int i) {
    return (i == 0 && a->low == PINNED) || (i == a->samples - 1 && a->high == PINNED);
}

INLINE int layer_of(const MembraneAxis *a, int i) {
    const int beyond = i - (a->samples - a->high_pad);
    return i < a->low_pad ? i : beyond >= 0 ? a->low_pad + beyond : -1;
}

// Returns the material of a sample, or null if the sample is held.
INLINE const Material *moving_material(const Sweep *s, int i, int j) {
    const Material *c = (const Material *)s->materials + (s->index ? s->index[(size_t)j * s->x.samples + i] : 0);
    return c->gain == 0 || is_pinned(&s->x, i) ? NULL : c;
}

INLINE Vector splat(real v) { return v - (Vector){0}; }

// Writes the first lanes of a vector, and leaves the memory after them as it was.
INLINE void store_first(real *p, Vector v, int lanes) {
    const Mask wanted = lane_numbers() < lanes;
    if (lanes < LANES) v = (Vector)(((Mask)v & wanted) | ((Mask)load_unaligned(p) & ~wanted));
    memcpy(p, &v, sizeof v);
}

// Updates the memory of some samples that start at i, for their layer across an axis, and returns their terms of the Laplacian.
INLINE Vector absorb(const Sweep *s, const int axis, int i, int j, int lanes, Vector lower, Vector u, Vector upper) {
    const int layer = axis ? layer_of(&s->y, j) : layer_of(&s->x, i), stride = axis ? s->memory_stride_y : s->memory_stride_x;
    const real *table = (const real *)s->absorber + (axis ? s->x.low_pad + s->x.high_pad : 0) + layer;
    real *memory = (real *)s->memory + (axis ? 3 * s->y.samples * s->memory_stride_x + 3 * layer * stride + i : 3 * j * stride + layer);
    const Vector down = u - lower, up = upper - u;
    Vector m[3];
    UNROLL for (int k = 0; k < 3; k++) {
        const real *keep = table + k * s->absorber_stride, *take = keep + 3 * s->absorber_stride;
        const Vector drive = k == 0 ? down : k == 1 ? up : (up - down) + (m[1] - m[0]);
        m[k] = (axis ? splat(*keep) : load_unaligned(keep)) * load_unaligned(memory + k * stride) +
               (axis ? splat(*take) : load_unaligned(take)) * drive;
        store_first(memory + k * stride, m[k], lanes);
    }
    return (m[1] - m[0]) + m[2];
}

// Steps up to a vector of samples of one material, which all lie in the same absorbers.
INLINE void step_absorbing(const Sweep *s, Row r, int i, int lanes, Material c, Vector west, Vector east) {
    const Vector u = load_unaligned(r.u + i), south = load_unaligned(r.south + i), north = load_unaligned(r.north + i);
    Vector lap = (((east + west) + north) + south) - c.centre * u;
    if (layer_of(&s->x, i) >= 0) lap += absorb(s, 0, i, r.j, lanes, west, u, east);
    if (layer_of(&s->y, r.j) >= 0) lap += absorb(s, 1, i, r.j, lanes, south, u, north);
    store_first(r.out + i, (((u + u) - c.drag * load_unaligned(r.out + i)) + c.k * lap) * c.gain, lanes);
}

INLINE int absorbs(const Sweep *s, int i, int j) { return layer_of(&s->x, i) >= 0 || layer_of(&s->y, j) >= 0; }

INLINE void step_mixed(const Sweep *s, Row r, int lo, int hi) {
    for (int i = lo; i < hi; i++) {
        const Material *c = moving_material(s, i, r.j);
        const real u = r.u[i], west = r.u[lower_neighbour(&s->x, i)], east = r.u[upper_neighbour(&s->x, i)];
        if (!c) {
            r.out[i] = 0;
        } else if (absorbs(s, i, r.j)) {
            step_absorbing(s, r, i, 1, *c, splat(west), splat(east));
        } else {
            const real lap = (((east + west) + r.north[i]) + r.south[i]) - c->centre * u;
            r.out[i] = ((2 * u - c->drag * r.out[i]) + c->k * lap) * c->gain;
        }
    }
}

// How a run is stepped. Each way gives the same bits wherever it applies.
enum { UNDAMPED, DAMPED, FADED, WARY }; // the last chooses between the two before it, vector by vector

typedef double Wide __attribute__((vector_size(LANES * sizeof(double)), aligned(sizeof(double))));

// Multiplying subnormal numbers takes a hundred times as long on many processors. The product of two floats is
// exact and normal in double, so rounding that gives the same bits at speed.
INLINE Vector product(real factor, Vector v, const int way) {
    if (way != FADED) return factor * v;
    const volatile double wide = factor; // or the compiler would see that a float's product is the same
    return __builtin_convertvector(wide * __builtin_convertvector(v, Wide), Vector);
}

#define FAINT 0x1p-110f // about where float's subnormal numbers begin to matter

// Guesses whether a run of floats holds subnormal numbers. They are left where a wave has died away, and form
// a thin ring at its front, beyond which all is still zero.
INLINE int may_be_faint(Row r, int lo, int hi) {
    if (sizeof(real) != sizeof(float)) return 0;
    return __builtin_fabsf(r.u[lo + 1]) < FAINT || __builtin_fabsf(r.u[hi - 2]) < FAINT || __builtin_fabsf(r.u[(lo + hi) / 2]) < FAINT;
}

// Returns the vector one sample after, or before, an aligned one. A vector as wide as a cache line would
// always straddle two, which costs more than loading both and shuffling.
INLINE Vector shifted(const real *p, const int by) {
    if (VECTOR_BYTES < 64) return load_unaligned(p + by);
    const Vector *v = (const Vector *)p;
    return by > 0 ? shuffle(v[0], v[1], lane_numbers() + 1) : shuffle(v[-1], v[0], lane_numbers() + (LANES - 1));
}

INLINE Vector combine_terms(Vector u, Vector past, Vector around, Material c, const int way) {
    const Vector lap = around - product(c.centre, u, way);
    if (way == UNDAMPED) return ((u + u) - past) + c.k * lap;
    return product(c.gain, ((u + u) - product(c.drag, past, way)) + product(c.k, lap, way), way);
}

INLINE Vector next_vector(Row r, int i, Material c, const int way) {
    const Vector u = *(const Vector *)(r.u + i), past = *(const Vector *)(r.out + i);
    const Vector sides = shifted(r.u + i, 1) + shifted(r.u + i, -1);
    const Vector around = (sides + *(const Vector *)(r.north + i)) + *(const Vector *)(r.south + i);
    if (way != WARY) return combine_terms(u, past, around, c, way);
    if (__builtin_expect(any_lane((around != 0) & (around < FAINT) & (around > -FAINT)), 0)) return combine_terms(u, past, around, c, FADED);
    return combine_terms(u, past, around, c, DAMPED);
}

// Steps the lanes of the vector at i that lie within [lo, hi).
INLINE void step_part(Row r, int i, int lo, int hi, Material c, const int way) {
    const Mask lanes = lane_numbers() + i, inside = (lanes >= lo) & (lanes < hi);
    Mask *out = (Mask *)(r.out + i);
    *out = ((Mask)next_vector(r, i, c, way) & inside) | (*out & ~inside);
}

INLINE void step_uniform(Row r, int lo, int hi, Material c, const int way) {
    int i = lo - lo % LANES;
    step_part(r, i, lo, hi, c, way);
    for (i += LANES; i + LANES <= hi; i += LANES) *(Vector *)(r.out + i) = next_vector(r, i, c, way);
    if (i < hi) step_part(r, i, lo, hi, c, way);
}

INLINE void step_runs(const Sweep *s, Row r) {
    for (int k = s->first_run[r.j], lo = 0; lo < s->x.samples; lo = s->runs[k++].end) {
        const Run run = s->runs[k];
        if (run.material == MIXED) {
            step_mixed(s, r, lo, run.end);
            continue;
        }
        const Material c = ((const Material *)s->materials)[run.material];
        if (c.gain == 0) memset(r.out + lo, 0, (run.end - lo) * sizeof(real));
        else if (absorbs(s, lo, r.j))
            for (int i = lo; i < run.end; i += LANES)
                step_absorbing(s, r, i, run.end - i, c, load_unaligned(r.u + i - 1), load_unaligned(r.u + i + 1));
        else if (may_be_faint(r, lo, run.end)) step_uniform(r, lo, run.end, c, WARY);
        else if (c.gain == 1 && c.drag == 1) step_uniform(r, lo, run.end, c, UNDAMPED);
        else step_uniform(r, lo, run.end, c, DAMPED);
    }
}

INLINE void add_taps(const Sweep *s, Row r, int step) {
    for (int k = s->first_tap[r.j]; k < s->first_tap[r.j + 1]; k++) {
        const Tap tap = s->taps[k];
        const int i = tap.sample - r.j * s->x.samples;
        const real push = tap.weight * s->signals[(size_t)step * s->channels + tap.channel];
        if (push != 0 && moving_material(s, i, r.j)) r.out[i] += push;
    }
}

INLINE void add_squares(double *sums, const real *u, int n) {
    int i = 0;
    for (; i + LANES <= n; i += LANES) {
        const Wide v = __builtin_convertvector(*(const Vector *)(u + i), Wide);
        *(Wide *)(sums + i) += v * v;
    }
    for (; i < n; i++) sums[i] += (double)u[i] * u[i];
}

INLINE void step_row(const Sweep *s, int j, int step) {
    const real *now = s->state[step % 2];
    const size_t pitch = s->pitch, nx = s->x.samples;
    const Row r = {now + j * pitch, now + lower_neighbour(&s->y, j) * pitch, now + upper_neighbour(&s->y, j) * pitch,
                   (real *)s->state[1 - step % 2] + j * pitch, j};
    if (is_pinned(&s->y, j)) {
        memset(r.out, 0, nx * sizeof(real));
    } else {
        step_runs(s, r);
        add_taps(s, r, step);
    }
    for (int k = s->first_probe[j]; k < s->first_probe[j + 1]; k++)
        s->records[(size_t)step * s->first_probe[s->y.samples] + k] = r.out[s->probes[k] - j * nx];
    if (s->squares) add_squares(s->squares + j * nx, r.out, nx);
}

// Each step trails the one before it by a row, so the rows in use stay in the cache.
FUNCTION void sweep(const Sweep *s, Trapezoid t) {
    for (int front = t.lo; front < t.hi + 2 * t.steps; front++) {
        for (int k = 0; k < t.steps; k++) {
            const int j = front - k;
            if (j < t.lo + k * t.lo_drift || j >= t.hi + k * t.hi_drift) continue;
            step_row(s, j < 0 ? j + s->y.samples : j, t.first_step + k);
        }
    }
}
