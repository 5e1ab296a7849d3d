// The loops of conjugate gradients and of their V-cycle, over the rows [lo, hi). multigrid.go defines each.
// None depends on the working precision.

#define EACH_SAMPLE _Pragma("omp simd")
#define SUM_SAMPLES _Pragma("omp simd reduction(+ : sum)")

INLINE size_t row_start(const Level *l, int j) {
    while (j < 0) {
        j += l->ny;
    }
    while (j >= l->ny) {
        j -= l->ny;
    }
    return (size_t)j * l->nx;
}

typedef struct {
    const float *east, *north, *south;
} Links;

INLINE Links links_of(const Level *l, int j) {
    return (Links){l->east + row_start(l, j), l->north + row_start(l, j), l->north + row_start(l, j - 1)};
}

// The flux from sample i of a row u to its neighbours. It is a macro to serve both float and double.
#define OUTFLOW(c, below, u, above, left, i, right)                      \
    ((c.east[i] * (u[i] - u[right]) + c.east[left] * (u[i] - u[left])) + \
     (c.north[i] * (u[i] - above[i]) + c.south[i] * (u[i] - below[i])))

// Sets out to one of two things: row j after a Jacobi step, or its residual.
INLINE void relax_row(const Level *l, int j, float *out, const float *below, const float *z, const float *above,
                      float weight, const int residual) {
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
    RELAX(last, 0, last > 0);
    EACH_SAMPLE
    for (int i = 1; i < last; i++) {
        RELAX(i - 1, i, i + 1);
    }
    if (last > 0) {
        RELAX(last - 1, last, 0);
    }
#undef RELAX
}

// A smoother makes one pass over memory: each of its stages trails the one before by a row, and keeps only its
// last three rows. The early stages repeat a few rows of the neighbouring bands, so that bands are independent.
INLINE float *stage_row(const Level *l, float *scratch, int stage, int j) {
    return scratch + (size_t)(3 * stage + (j + 3 * SMOOTHING_STEPS) % 3) * l->nx;
}

// Returns whether a stage has reached the first row that the band from lo needs of it.
INLINE int has_begun(int stage, int front, int lo) { return front - stage >= lo - SMOOTHING_STEPS + stage; }

INLINE void relax_stage(const Level *l, float *scratch, int stage, int j, float *out, float weight,
                        const int residual) {
    relax_row(l, j, out, stage_row(l, scratch, stage - 1, j - 1), stage_row(l, scratch, stage - 1, j),
              stage_row(l, scratch, stage - 1, j + 1), weight, residual);
}

INLINE void restrict_row(const Level *l, const Level *coarse, int j, const float *residual) {
    float *sums = coarse->r + row_start(coarse, j / 2);
    const int pairs = l->nx / 2;
    if (j % 2 == 0) {
        memset(sums, 0, coarse->nx * sizeof(float));
    }
    EACH_SAMPLE
    for (int i = 0; i < pairs; i++) {
        sums[i] += residual[2 * i] + residual[2 * i + 1];
    }
    if (l->nx % 2) {
        sums[pairs] += residual[2 * pairs];
    }
}

// Smooths from zero into spare, and restricts the residual. lo is even.
FUNCTION void descend(const Multigrid *m, int lo, int hi, float *scratch) {
    const Level *l = &m->level;
    const int nx = l->nx;
    const float weight = m->weights[0];
    for (int front = lo - SMOOTHING_STEPS; front < hi + SMOOTHING_STEPS; front++) {
        const float *inverse = l->inverse + row_start(l, front);
        const float *r = l->r + row_start(l, front);
        float *first = stage_row(l, scratch, 0, front);
        EACH_SAMPLE
        for (int i = 0; i < nx; i++) {
            first[i] = weight * inverse[i] * r[i];
        }
        for (int stage = 1; stage < SMOOTHING_STEPS && has_begun(stage, front, lo); stage++) {
            const int j = front - stage;
            relax_stage(l, scratch, stage, j, stage_row(l, scratch, stage, j), m->weights[stage], 0);
        }
        const int j = front - SMOOTHING_STEPS;
        if (j < lo) {
            continue;
        }
        float *residual = stage_row(l, scratch, SMOOTHING_STEPS, j);
        memcpy(l->spare + row_start(l, j), stage_row(l, scratch, SMOOTHING_STEPS - 1, j), nx * sizeof(float));
        relax_stage(l, scratch, SMOOTHING_STEPS, j, residual, 0, 1);
        restrict_row(l, &m->coarse, j, residual);
    }
}

// Adds the next level's z to spare, and smooths that into z.
FUNCTION void ascend(const Multigrid *m, int lo, int hi, float *scratch) {
    const Level *l = &m->level;
    const int pairs = l->nx / 2;
    for (int front = lo - SMOOTHING_STEPS; front < hi + SMOOTHING_STEPS; front++) {
        const size_t start = row_start(l, front);
        const float *z = l->spare + start;
        const float *correction = m->coarse.z + row_start(&m->coarse, start / l->nx / 2);
        float *first = stage_row(l, scratch, 0, front);
        EACH_SAMPLE
        for (int i = 0; i < pairs; i++) {
            first[2 * i] = z[2 * i] + correction[i];
            first[2 * i + 1] = z[2 * i + 1] + correction[i];
        }
        if (l->nx % 2) {
            first[2 * pairs] = z[2 * pairs] + correction[pairs];
        }
        for (int stage = 1; stage <= SMOOTHING_STEPS && has_begun(stage, front, lo); stage++) {
            const int j = front - stage;
            float *out = stage < SMOOTHING_STEPS ? stage_row(l, scratch, stage, j) : l->z + row_start(l, j);
            relax_stage(l, scratch, stage, j, out, m->weights[SMOOTHING_STEPS - stage], 0);
        }
    }
}

FUNCTION void multiply_direction(const Multigrid *m, int lo, int hi, float *scratch) {
    const Level *l = &m->level;
    const int last = l->nx - 1;
    for (int j = lo; j < hi; j++) {
        const Links c = links_of(l, j);
        const double *p = m->direction + row_start(l, j);
        const double *below = m->direction + row_start(l, j - 1);
        const double *above = m->direction + row_start(l, j + 1);
        double *q = m->product + row_start(l, j);
        const double first = OUTFLOW(c, below, p, above, last, 0, last > 0);
        q[0] = first;
        double sum = p[0] * first;
        SUM_SAMPLES
        for (int i = 1; i < last; i++) {
            const double flux = OUTFLOW(c, below, p, above, i - 1, i, i + 1);
            q[i] = flux;
            sum += p[i] * flux;
        }
        if (last > 0) {
            const double flux = OUTFLOW(c, below, p, above, last - 1, last, 0);
            q[last] = flux;
            sum += p[last] * flux;
        }
        m->row_sums[j] = sum;
    }
}

FUNCTION void advance(const Multigrid *m, int lo, int hi, float *scratch) {
    const double alpha = m->scalar;
    const double *p = m->direction;
    const double *q = m->product;
    double *x = m->solution;
    double *r = m->residual;
    float *narrow = m->level.r;
    const size_t nx = m->level.nx;
    for (size_t j = lo; j < hi; j++) {
        double sum = 0;
        SUM_SAMPLES
        for (size_t k = j * nx; k < (j + 1) * nx; k++) {
            const double left = r[k] - alpha * q[k];
            x[k] += alpha * p[k];
            r[k] = left;
            narrow[k] = left;
            sum += left * left;
        }
        m->row_sums[j] = sum;
    }
}

FUNCTION void align(const Multigrid *m, int lo, int hi, float *scratch) {
    const double *r = m->residual;
    const float *z = m->level.z;
    const size_t nx = m->level.nx;
    for (size_t j = lo; j < hi; j++) {
        double sum = 0;
        SUM_SAMPLES
        for (size_t k = j * nx; k < (j + 1) * nx; k++) {
            sum += r[k] * z[k];
        }
        m->row_sums[j] = sum;
    }
}

FUNCTION void turn_direction(const Multigrid *m, int lo, int hi, float *scratch) {
    const double beta = m->scalar;
    const float *z = m->level.z;
    const size_t nx = m->level.nx;
    double *p = m->direction;
    EACH_SAMPLE
    for (size_t k = lo * nx; k < hi * nx; k++) {
        p[k] = z[k] + beta * p[k];
    }
}
