// Many steps of the membrane in one pass over memory. plainStep, in Go, defines a step.

// Each product is rounded before it is added.
#ifdef __clang__
#pragma clang fp contract(off)
#else
#pragma GCC optimize("fp-contract=off")
#endif

#include "step_general.h"
#include "step_uniform.h"

INLINE void step_general_run(const Sweep *s, Row r, int lo, int hi, Material c, const int cut) {
    for (int i = lo; i < hi; i += LANES) {
        step_general(s, r, i, hi - i, &c, load_unaligned(r.u + i - 1), load_unaligned(r.u + i + 1), cut);
    }
}

// Each kind of run has a function of its own, so that its loop has the registers to itself.
#define APART __attribute__((noinline)) FUNCTION

APART void step_awkward_run(const Sweep *s, const Row *r, int lo, int hi, const Material *c) {
    if (c->cut) {
        step_general_run(s, *r, lo, hi, *c, 1);
    } else {
        step_general_run(s, *r, lo, hi, *c, 0);
    }
}

APART void step_plain_run(const Row *r, int lo, int hi, const Material *c) {
    if (may_be_faint(*r, lo, hi)) {
        step_uniform(*r, lo, hi, *c, WARY);
    } else if (c->gain == 1 && c->drag == 1) {
        step_uniform(*r, lo, hi, *c, UNDAMPED);
    } else {
        step_uniform(*r, lo, hi, *c, DAMPED);
    }
}

// Steps the samples from lo up to hi, which are of one material and lie in the same absorbers.
INLINE void step_run(const Sweep *s, const Row *r, int lo, int hi, const Material *c) {
    if (c->gain == 0) {
        memset(r->out + lo, 0, (hi - lo) * sizeof(real));
    } else if (c->cut || absorbs(s, lo, r->j)) {
        step_awkward_run(s, r, lo, hi, c);
    } else {
        step_plain_run(r, lo, hi, c);
    }
}

// Mixed runs go last: a vector that is loaded just after one of its samples was stored must wait for it.
INLINE void step_runs(const Sweep *s, Row r) {
    const Run *first = s->runs + s->first_run[r.j];
    const Run *end = s->runs + s->first_run[r.j + 1];
    int lo = 0;
    for (const Run *run = first; run < end; run++) {
        if (run->material != MIXED) {
            step_run(s, &r, lo, run->end, (const Material *)s->materials + run->material);
        }
        lo = run->end;
    }
    lo = 0;
    for (const Run *run = first; run < end; run++) {
        if (run->material == MIXED) {
            step_mixed(s, r, lo, run->end);
        }
        lo = run->end;
    }
}

INLINE void add_taps(const Sweep *s, Row r, int step) {
    for (int k = s->first_tap[r.j]; k < s->first_tap[r.j + 1]; k++) {
        const Tap tap = s->taps[k];
        const int i = tap.sample - r.j * s->x.samples;
        const real push = tap.weight * s->signals[(size_t)step * s->channels + tap.channel];
        if (push != 0 && moving_material(s, i, r.j)) {
            r.out[i] += push;
        }
    }
}

INLINE void add_squares(double *sums, const real *u, int n) {
    int i = 0;
    for (; i + LANES <= n; i += LANES) {
        const Wide v = __builtin_convertvector(*(const Vector *)(u + i), Wide);
        *(Wide *)(sums + i) += v * v;
    }
    for (; i < n; i++) {
        sums[i] += (double)u[i] * u[i];
    }
}

INLINE void step_row(const Sweep *s, int j, int step) {
    const real *now = s->state[step % 2];
    const size_t pitch = s->pitch;
    const size_t nx = s->x.samples;
    const Row r = {
        .u = now + j * pitch,
        .south = now + lower_neighbour(&s->y, j) * pitch,
        .north = now + upper_neighbour(&s->y, j) * pitch,
        .out = (real *)s->state[1 - step % 2] + j * pitch,
        .j = j,
    };
    if (is_pinned(&s->y, j)) {
        memset(r.out, 0, nx * sizeof(real));
    } else {
        step_runs(s, r);
        add_taps(s, r, step);
    }
    for (int k = s->first_probe[j]; k < s->first_probe[j + 1]; k++) {
        s->records[(size_t)step * s->first_probe[s->y.samples] + k] = r.out[s->probes[k] - j * nx];
    }
    if (s->squares) {
        add_squares(s->squares + j * nx, r.out, nx);
    }
}

// Each step trails the one before it by a row, so the rows in use stay in the cache.
FUNCTION void sweep(const Sweep *s, Trapezoid t) {
    for (int front = t.lo; front < t.hi + 2 * t.steps; front++) {
        for (int k = 0; k < t.steps; k++) {
            const int j = front - k;
            if (j < t.lo + k * t.lo_drift || j >= t.hi + k * t.hi_drift) {
                continue;
            }
            step_row(s, j < 0 ? j + s->y.samples : j, t.first_step + k);
        }
    }
}
