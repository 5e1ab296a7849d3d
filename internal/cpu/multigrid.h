// The loops of conjugate gradients and of their V-cycle, over the rows [lo, hi). multigrid.go defines each.
// None depends on the working precision.

#include "stretches.h"

#define SUM_SAMPLES _Pragma("omp simd reduction(+ : sum)")

// The flux from sample i of a row u to its neighbours, and the same where every conductance is 1.
// They are macros to serve both float and double.
#define OUTFLOW(c, below, u, above, left, i, right)                      \
    ((c.east[i] * (u[i] - u[right]) + c.east[left] * (u[i] - u[left])) + \
     (c.north[i] * (u[i] - above[i]) + c.south[i] * (u[i] - below[i])))
#define DROPS(below, u, above, i) (((u[i] - u[i + 1]) + (u[i] - u[i - 1])) + ((u[i] - above[i]) + (u[i] - below[i])))

// A smoother makes one pass over memory: each of its stages trails the one before by a row, and keeps only its
// last three rows. The early stages repeat a few rows of the neighbouring bands, so that bands are independent.
// These rows are of whole groups, so a loop that fills one may run past the last sample.
INLINE float *stage_row(const Level *l, float *scratch, int stage, int j) {
    return scratch + (size_t)(3 * stage + (j + 3 * SMOOTHING_STEPS) % 3) * whole_groups(l->nx);
}

// Idle samples are read, though through no conductance, so they must not keep an overflow of an earlier solve.
INLINE void clear_stages(const Level *l, float *scratch) {
    memset(scratch, 0, 3 * SMOOTHING_STEPS * whole_groups(l->nx) * sizeof(float));
}

// Returns whether a stage has reached the first row that the band from lo needs of it.
INLINE int has_begun(int stage, int front, int lo) { return front - stage >= lo - SMOOTHING_STEPS + stage; }

// Sets row j of a stage to one of two things: that of the stage before after a Jacobi step, or its residual.
INLINE void relax_stage(const Level *l, float *scratch, int stage, int j, float weight, const int residual) {
    const float *below = stage_row(l, scratch, stage - 1, j - 1);
    const float *z = stage_row(l, scratch, stage - 1, j);
    const float *above = stage_row(l, scratch, stage - 1, j + 1);
    float *out = stage_row(l, scratch, stage, j);
    const Links c = links_of(l, j);
    const size_t start = row_start(l, j);
    const float *leak = l->leak + start;
    const float *inverse = l->inverse + start;
    const float *r = l->r + start;
    const int last = l->nx - 1;
#define RELAX(left, i, right)                                                                     \
    do {                                                                                          \
        const float miss = r[i] - (OUTFLOW(c, below, z, above, left, i, right) + leak[i] * z[i]); \
        out[i] = residual ? miss : z[i] + weight * inverse[i] * miss;                             \
    } while (0)
    EACH_STRETCH(w, l, j) {
        const float conductance = w.is->conductance;
        const int end = whole_groups(w.is->end);
        if (conductance == UNEVEN) {
            EACH_SAMPLE
            for (int i = w.lo; i < end; i++) {
                RELAX(i - 1, i, i + 1);
            }
        } else {
            const float share = weight * inverse_of(4 * conductance);
            EACH_SAMPLE
            for (int i = w.lo; i < end; i++) {
                const float miss = r[i] - conductance * DROPS(below, z, above, i);
                out[i] = residual ? miss : z[i] + share * miss;
            }
        }
        // The two ends of a row are each other's neighbours.
        if (w.lo == 0) {
            RELAX(last, 0, last > 0);
        }
        if (end > last && last > 0) {
            RELAX(last - 1, last, 0);
        }
    }
#undef RELAX
}

INLINE void copy_row(const Level *l, int j, float *array, const float *row) {
    EACH_STRETCH(w, l, j) { memcpy(array + row_start(l, j) + w.lo, row + w.lo, (w.is->end - w.lo) * sizeof(float)); }
}

// Takes a Jacobi step from zero.
INLINE void start_row(const Level *l, int j, float *out, float weight) {
    const float *inverse = l->inverse + row_start(l, j);
    const float *r = l->r + row_start(l, j);
    EACH_STRETCH(w, l, j) {
        const int end = whole_groups(w.is->end);
        if (w.is->conductance == UNEVEN) {
            EACH_SAMPLE
            for (int i = w.lo; i < end; i++) {
                out[i] = weight * inverse[i] * r[i];
            }
        } else {
            const float share = weight * inverse_of(4 * w.is->conductance);
            EACH_SAMPLE
            for (int i = w.lo; i < end; i++) {
                out[i] = share * r[i];
            }
        }
    }
}

INLINE void restrict_row(const Level *l, const Level *coarse, int j, const float *residual) {
    float *sums = coarse->r + row_start(coarse, j / 2);
    if (j % 2 == 0) {
        memset(sums, 0, coarse->nx * sizeof(float));
    }
    EACH_STRETCH(w, l, j) {
        const int pairs = w.is->end / 2;
        EACH_SAMPLE
        for (int i = w.lo / 2; i < pairs; i++) {
            sums[i] += residual[2 * i] + residual[2 * i + 1];
        }
        if (w.is->end % 2) {
            sums[pairs] += residual[2 * pairs];
        }
    }
}

// Smooths from zero into spare, and restricts the residual. lo is even.
FUNCTION void descend(const Multigrid *m, int lo, int hi, float *scratch) {
    const Level *l = &m->level;
    clear_stages(l, scratch);
    for (int front = lo - SMOOTHING_STEPS; front < hi + SMOOTHING_STEPS; front++) {
        start_row(l, front, stage_row(l, scratch, 0, front), m->weights[0]);
        for (int stage = 1; stage < SMOOTHING_STEPS && has_begun(stage, front, lo); stage++) {
            relax_stage(l, scratch, stage, front - stage, m->weights[stage], 0);
        }
        const int j = front - SMOOTHING_STEPS;
        if (j < lo) {
            continue;
        }
        copy_row(l, j, l->spare, stage_row(l, scratch, SMOOTHING_STEPS - 1, j));
        relax_stage(l, scratch, SMOOTHING_STEPS, j, 0, 1);
        restrict_row(l, &m->coarse, j, stage_row(l, scratch, SMOOTHING_STEPS, j));
    }
}

// Sets out to row j of spare, with the next level's z added.
INLINE void correct_row(const Level *l, const Level *coarse, int j, float *out) {
    const float *z = l->spare + row_start(l, j);
    const float *correction = coarse->z + row_start(coarse, wrapped_row(l, j) / 2);
    EACH_STRETCH(w, l, j) {
        const int pairs = w.is->end / 2;
        EACH_SAMPLE
        for (int i = w.lo / 2; i < pairs; i++) {
            out[2 * i] = z[2 * i] + correction[i];
            out[2 * i + 1] = z[2 * i + 1] + correction[i];
        }
        if (w.is->end % 2) {
            out[2 * pairs] = z[2 * pairs] + correction[pairs];
        }
    }
}

// Adds the next level's z to spare, and smooths that into z.
FUNCTION void ascend(const Multigrid *m, int lo, int hi, float *scratch) {
    const Level *l = &m->level;
    clear_stages(l, scratch);
    for (int front = lo - SMOOTHING_STEPS; front < hi + SMOOTHING_STEPS; front++) {
        correct_row(l, &m->coarse, front, stage_row(l, scratch, 0, front));
        for (int stage = 1; stage <= SMOOTHING_STEPS && has_begun(stage, front, lo); stage++) {
            relax_stage(l, scratch, stage, front - stage, m->weights[SMOOTHING_STEPS - stage], 0);
        }
        const int j = front - SMOOTHING_STEPS;
        if (j >= lo) {
            copy_row(l, j, l->z, stage_row(l, scratch, SMOOTHING_STEPS, j));
        }
    }
}

// Sets row j of the product, and returns its scalar product with the direction.
INLINE double multiply_row(const Multigrid *m, int j) {
    const Level *l = &m->level;
    const int last = l->nx - 1;
    const Links c = links_of(l, j);
    const double *p = m->direction + row_start(l, j);
    const double *below = m->direction + row_start(l, j - 1);
    const double *above = m->direction + row_start(l, j + 1);
    double *q = m->product + row_start(l, j);
    double sum = 0;
#define SET_FLUX(i, outflow)         \
    do {                             \
        const double flux = outflow; \
        q[i] = flux;                 \
        sum += p[i] * flux;          \
    } while (0)
    SET_FLUX(0, OUTFLOW(c, below, p, above, last, 0, last > 0));
    EACH_STRETCH(w, l, j) {
        const double conductance = w.is->conductance;
        const int first = larger(w.lo, 1);
        const int end = smaller(w.is->end, last);
        if (conductance == UNEVEN) {
            SUM_SAMPLES
            for (int i = first; i < end; i++) {
                SET_FLUX(i, OUTFLOW(c, below, p, above, i - 1, i, i + 1));
            }
        } else {
            SUM_SAMPLES
            for (int i = first; i < end; i++) {
                SET_FLUX(i, conductance * DROPS(below, p, above, i));
            }
        }
    }
    if (last > 0) {
        SET_FLUX(last, OUTFLOW(c, below, p, above, last - 1, last, 0));
    }
#undef SET_FLUX
    return sum;
}

FUNCTION void multiply_direction(const Multigrid *m, int lo, int hi, float *scratch) {
    for (int j = lo; j < hi; j++) {
        m->row_sums[j] = multiply_row(m, j);
    }
}

FUNCTION void advance(const Multigrid *m, int lo, int hi, float *scratch) {
    const Level *l = &m->level;
    const double alpha = m->scalar;
    const double *p = m->direction;
    const double *q = m->product;
    double *x = m->solution;
    double *r = m->residual;
    float *narrow = l->r;
    for (int j = lo; j < hi; j++) {
        const size_t start = row_start(l, j);
        double sum = 0;
        EACH_STRETCH(w, l, j) {
            SUM_SAMPLES
            for (size_t k = start + w.lo; k < start + w.is->end; k++) {
                const double left = r[k] - alpha * q[k];
                x[k] += alpha * p[k];
                r[k] = left;
                narrow[k] = left;
                sum += left * left;
            }
        }
        m->row_sums[j] = sum;
    }
}

FUNCTION void align(const Multigrid *m, int lo, int hi, float *scratch) {
    const Level *l = &m->level;
    const double *r = m->residual;
    const float *z = l->z;
    for (int j = lo; j < hi; j++) {
        const size_t start = row_start(l, j);
        double sum = 0;
        EACH_STRETCH(w, l, j) {
            SUM_SAMPLES
            for (size_t k = start + w.lo; k < start + w.is->end; k++) {
                sum += r[k] * z[k];
            }
        }
        m->row_sums[j] = sum;
    }
}

FUNCTION void turn_direction(const Multigrid *m, int lo, int hi, float *scratch) {
    const Level *l = &m->level;
    const double beta = m->scalar;
    const float *z = l->z;
    double *p = m->direction;
    for (int j = lo; j < hi; j++) {
        const size_t start = row_start(l, j);
        EACH_STRETCH(w, l, j) {
            EACH_SAMPLE
            for (size_t k = start + w.lo; k < start + w.is->end; k++) {
                p[k] = z[k] + beta * p[k];
            }
        }
    }
}
