// The vectors among which modes are sought. The Go in package cpu defines each kernel.

// Each kernel is first given these. The springs are four arrays, one after another, and so are the vectors.
#define BASIS Level l, global const double *springs, global double *vectors
enum { MASSES, EAST_LINKS, NORTH_LINKS, LEAKS };
#define NUMBERED(arrays, level, k) (arrays + (size_t)(k) * level.nx * level.ny)

// Returns A·u at a sample.
INLINE double force(Level l, global const double *springs, global const double *u, int sample) {
    const Site s = site_at(l, sample % l.nx, sample / l.nx);
    global const double *east = NUMBERED(springs, l, EAST_LINKS);
    global const double *north = NUMBERED(springs, l, NORTH_LINKS);
    return OUTFLOW(s, east, north, u) + NUMBERED(springs, l, LEAKS)[sample] * u[sample];
}

KERNEL randomise(BASIS, int k) {
    const int here = ROW * l.nx + COLUMN;
    if (COLUMN >= l.nx || springs[here] == 0) {
        return;
    }
    ulong z = ((ulong)(k + 1) << 32 | here) * 0x9e3779b97f4a7c15UL;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9UL;
    z = (z ^ z >> 27) * 0x94d049bb133111ebUL;
    NUMBERED(vectors, l, k)[here] = ((z >> 11) * 0x1p-52 - 1) / sqrt(springs[here]);
}

typedef struct {
    int lo, hi;
    double share;
} Blend;

KERNEL refine(BASIS, Level coarse, global const double *coarse_masses, global const double *coarse_vectors, int count,
              global const Blend *columns, global const Blend *rows) {
    const int here = ROW * l.nx + COLUMN;
    if (COLUMN >= l.nx || springs[here] == 0) {
        return;
    }
    const Blend x = columns[COLUMN];
    const Blend y = rows[ROW];
    for (int k = 0; k < count; k++) {
        double sum = 0;
        double total = 0;
        for (int corner = 0; corner < 4; corner++) {
            const int at = (corner / 2 ? y.hi : y.lo) * coarse.nx + (corner % 2 ? x.hi : x.lo);
            const double weight = (corner % 2 ? x.share : 1 - x.share) * (corner / 2 ? y.share : 1 - y.share);
            sum += weight * NUMBERED(coarse_vectors, coarse, k)[at];
            total += coarse_masses[at] > 0 ? weight : 0;
        }
        NUMBERED(vectors, l, k)[here] = total > 0 ? sum / total : 0;
    }
}

KERNEL load(BASIS, int k, global float *r, double stiffness, double mass) {
    const int here = ROW * l.nx + COLUMN;
    global const double *u = NUMBERED(vectors, l, k);
    if (COLUMN < l.nx) {
        r[here] = stiffness * force(l, springs, u, here) + mass * springs[here] * u[here];
    }
}

KERNEL store(BASIS, int k, global const float *z) {
    const int here = ROW * l.nx + COLUMN;
    if (COLUMN < l.nx && springs[here] > 0) {
        NUMBERED(vectors, l, k)[here] = z[here];
    }
}

// A group weighs one vector v over one part of the samples, a stretch at a time, and each LANES of its items take the
// products with one vector u. sums gets a whole result for each part.
KERNEL products(BASIS, int first, int end, int part_size, global double2 *sums) {
    local double2 weighed[4 * GROUP];
    const int count = end - first;
    const int v = GROUP_COLUMN % count;
    const int u = (GROUP_COLUMN / count * GROUP + ITEM) / LANES;
    const int stop = min((ROW + 1) * part_size, l.nx * l.ny);
    global const double *values = NUMBERED(vectors, l, first + v);
    double2 sum = 0;
    for (int lo = ROW * part_size; lo < stop; lo += 4 * GROUP) {
        const int stretch = min(stop - lo, 4 * GROUP);
        for (int i = ITEM; i < stretch; i += GROUP) {
            weighed[i] = (double2)(springs[lo + i] * values[lo + i], force(l, springs, values, lo + i));
        }
        WAIT();
        for (int i = ITEM % LANES; u < end && i < stretch; i += LANES) {
            sum += NUMBERED(vectors, l, u)[lo + i] * weighed[i];
        }
        WAIT();
    }
    weighed[ITEM] = sum;
    WAIT();
    if (u < end && ITEM % LANES == 0) {
        for (int lane = 1; lane < LANES; lane++) {
            sum += weighed[ITEM + lane];
        }
        sums[(ROW * end + u) * count + v] = sum;
    }
}

// Each group copies LANES samples of every source, and then overwrites them.
KERNEL combine(BASIS, int count, int sources, global const double *weights) {
    local double old[MAX_VECTORS][LANES];
    const int lane = ITEM % LANES;
    const int here = ROW * LANES + lane;
    const bool inside = here < l.nx * l.ny;
    for (int u = ITEM / LANES; inside && u < sources; u += GROUP / LANES) {
        old[u][lane] = NUMBERED(vectors, l, u)[here];
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (int v = ITEM / LANES; inside && v < count; v += GROUP / LANES) {
        double sum = 0;
        for (int u = 0; u < sources; u++) {
            sum += weights[u * count + v] * old[u][lane];
        }
        NUMBERED(vectors, l, v)[here] = sum;
    }
}
