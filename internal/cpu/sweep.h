// Many steps of the membrane in one pass over memory. plainStep, in Go, defines a step.

// Each product is rounded before it is added.
#ifdef __clang__
#pragma clang fp contract(off)
#else
#pragma GCC optimize("fp-contract=off")
#endif

#include "step_uniform.h"
#include "step_general.h"

// Each common kind of run has a function of its own, with no branch in its loop and the registers to itself.
#define APART __attribute__((noinline)) FUNCTION
#define STEP_WITH(name, known, faint)                                                          \
    APART void name(const Sweep *s, const Row *r, int lo, const Run *run, const Material *c) { \
        step_general(s, *r, lo, run->end, c, known, run->traits & DAMPED, faint);              \
    }
STEP_WITH(step_edged, EDGED, 0)
STEP_WITH(step_cut, EDGED | CUT, 0)
STEP_WITH(step_low_layer, EDGED | LOW_LAYER, 0)
STEP_WITH(step_high_layer, EDGED | HIGH_LAYER, 0)
STEP_WITH(step_row_layer, ROW_LAYER, 0)
STEP_WITH(step_any, run->traits, 0)
STEP_WITH(step_faint, run->traits, 1)

INLINE void step_run(const Sweep *s, const Row *r, int lo, const Run *run, const real *numbers, int step) {
    const Material *c = (const Material *)(numbers + run->material);
    const int traits = run->traits & ~DAMPED;
    if (traits == 0) {
        step_plain_run(*r, lo, run->end, c, NULL, run->traits & DAMPED);
    } else if (traits == GRADED) {
        step_plain_run(*r, lo, run->end, c, (const Vector *)(numbers + run->grades), run->traits & DAMPED);
    } else if (traits == HELD) {
        if (step < 2) { // after which both times are zero
            memset(r->out + lo, 0, (run->end - lo) * sizeof(real));
        }
    } else if (is_faint(at(r->u, lo))) {
        step_faint(s, r, lo, run, c);
    } else if (traits == EDGED) {
        step_edged(s, r, lo, run, c);
    } else if ((traits & ~EDGED) == LOW_LAYER) {
        step_low_layer(s, r, lo, run, c);
    } else if ((traits & ~EDGED) == HIGH_LAYER) {
        step_high_layer(s, r, lo, run, c);
    } else if ((traits & ~EDGED) == CUT) {
        step_cut(s, r, lo, run, c);
    } else if (traits == ROW_LAYER) {
        step_row_layer(s, r, lo, run, c);
    } else {
        step_any(s, r, lo, run, c);
    }
}

// No tap is on a held sample.
INLINE void add_taps(const Sweep *s, Row r, int step) {
    for (int k = s->first_tap[r.j]; k < s->first_tap[r.j + 1]; k++) {
        const Tap tap = s->taps[k];
        const real push = tap.weight * s->signals[(size_t)step * s->channels + tap.channel];
        if (push != 0) {
            r.out[tap.sample - r.j * s->x.samples] += push;
        }
    }
}

// Both times are at hand, so the sums are visited only at every other step.
INLINE void add_squares(const Sweep *s, Row r, int step) {
    const int both = step % 2;
    if (!both && step < s->steps - 1) {
        return;
    }
    double *sums = s->squares + (size_t)r.j * s->pitch;
    for (int i = 0; i < s->x.samples; i += LANES) {
        const Wide earlier = widen(both ? at(r.u, i) : (Vector){0});
        const Wide later = widen(at(r.out, i));
        Wide *sum = (Wide *)(sums + i);
        *sum = (*sum + earlier * earlier) + later * later;
    }
}

INLINE void step_row(const Sweep *s, int j, int step) {
    const real *now = s->state[step & 1];
    const size_t pitch = s->pitch;
    const Row r = {
        .u = now + j * pitch,
        .south = now + lower_neighbour(&s->y, j) * pitch,
        .north = now + upper_neighbour(&s->y, j) * pitch,
        .out = (real *)s->state[~step & 1] + j * pitch,
        .j = j,
    };
    const Block *block = s->blocks + (unsigned)j / BLOCK_ROWS;
    const Run *run = block->runs + block->first[(unsigned)j % BLOCK_ROWS];
    const int end = s->x.samples - (step >= 2 && s->x.high == PINNED); // whose sample often has a vector to itself
    for (int lo = 0; lo < end; run++) {
        step_run(s, &r, lo, run, block->numbers, step);
        lo = run->end;
    }
    add_taps(s, r, step);
    for (int k = s->first_probe[j]; k < s->first_probe[j + 1]; k++) {
        s->records[(size_t)step * s->first_probe[s->y.samples] + k] = r.out[s->probes[k] - j * s->x.samples];
    }
    if (s->squares) {
        add_squares(s, r, step);
    }
}

// Each step takes a few rows in turn, and trails the one before it by a row, so the rows in use stay in the cache.
FUNCTION void sweep(const Sweep *s, Trapezoid t) {
    for (int front = t.lo; front < t.hi + 2 * t.steps; front += s->turn) {
        for (int k = 0; k < t.steps; k++) {
            const int lo = larger(front - k, t.lo + k * t.lo_drift);
            const int hi = smaller(front - k + s->turn, t.hi + k * t.hi_drift);
            for (int j = lo; j < hi; j++) {
                step_row(s, j < 0 ? j + s->y.samples : j, t.first_step + k);
            }
        }
    }
}
