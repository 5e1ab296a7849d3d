// The rows of a multigrid's level, as stretches that are alike. Most of a row is of one dielectric, where no
// conductance need be read, or inside a conductor, where nothing need be done.

#define EACH_SAMPLE _Pragma("omp simd")

INLINE int wrapped_row(const Level *l, int j) {
    while (j < 0) {
        j += l->ny;
    }
    while (j >= l->ny) {
        j -= l->ny;
    }
    return j;
}

INLINE size_t row_start(const Level *l, int j) { return (size_t)wrapped_row(l, j) * l->nx; }

INLINE int whole_groups(int samples) { return (samples + GROUP - 1) & -GROUP; }

INLINE Stretch *stretches_of(const Level *l, int j) {
    return l->stretches + (size_t)wrapped_row(l, j) * (whole_groups(l->nx) / GROUP);
}

typedef struct {
    const float *east, *north, *south;
} Links;

INLINE Links links_of(const Level *l, int j) {
    return (Links){l->east + row_start(l, j), l->north + row_start(l, j), l->north + row_start(l, j - 1)};
}

INLINE float inverse_of(float diagonal) { return diagonal > 0 ? 1 / diagonal : 0; }

// Sets the inverse of the diagonal from lo up to hi in row j, and returns the conductance of a Stretch of them.
INLINE float survey_group(const Level *l, int j, int lo, int hi) {
    const Links c = links_of(l, j);
    const float *leak = l->leak + row_start(l, j);
    float *inverse = l->inverse + row_start(l, j);
    const float first = c.east[lo];
    int differs = lo == 0 && c.east[l->nx - 1] != first;
    _Pragma("omp simd reduction(| : differs)")
    for (int i = lo; i < hi; i++) {
        differs |= (c.east[i] != first) | (c.north[i] != first) | (c.south[i] != first) | (leak[i] != 0);
    }
    if (!differs && (lo == 0 || c.east[lo - 1] == first)) {
        const float same = inverse_of(4 * first);
        EACH_SAMPLE
        for (int i = lo; i < hi; i++) {
            inverse[i] = same;
        }
        return first;
    }
    for (int i = lo; i < hi; i++) {
        inverse[i] = inverse_of(c.east[i] + c.east[i > 0 ? i - 1 : l->nx - 1] + c.north[i] + c.south[i] + leak[i]);
    }
    return UNEVEN;
}

// Sets the inverse of the diagonal, and the stretches.
FUNCTION void survey(const Multigrid *m, int lo, int hi, float *scratch) {
    const Level *l = &m->level;
    for (int j = lo; j < hi; j++) {
        Stretch *s = stretches_of(l, j);
        for (int i = 0; i < l->nx; i += GROUP) {
            const int end = smaller(i + GROUP, l->nx);
            const float conductance = survey_group(l, j, i, end);
            if (i > 0 && conductance != s->conductance) {
                s++;
            }
            *s = (Stretch){end, conductance};
        }
    }
}

// A place in the list of a row's stretches.
typedef struct {
    int lo;
    const Stretch *is;
} Walk;

// Passes over a stretch that takes no part. No two such are neighbours.
INLINE Walk past_idle(const Level *l, int lo, const Stretch *s) {
    return lo < l->nx && s->conductance == 0 ? (Walk){s->end, s + 1} : (Walk){lo, s};
}

#define EACH_STRETCH(w, l, j) \
    for (Walk w = past_idle(l, 0, stretches_of(l, j)); w.lo < (l)->nx; w = past_idle(l, w.is->end, w.is + 1))
