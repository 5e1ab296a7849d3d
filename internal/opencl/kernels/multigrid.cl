// Conjugate gradients and their multigrid preconditioner. The Go in package cpu defines each kernel.

// The kernels of the preconditioner are first given a level, and these arrays of all levels.
#define LEVEL \
    Level l, global float *east, global float *north, global float *leak, global float *inverse, global float *r

typedef struct {
    int sample;
    float east, north, leak;
} Node;

// Each group takes a span, of the solution if that is given, and otherwise of the network.
KERNEL set_spans(LEVEL, global const Span *spans, global const double *columns, global double *solution) {
    const Span s = spans[ROW];
    for (int i = s.lo + ITEM; i < s.hi; i += GROUP) {
        const int k = s.y * l.nx + i;
        if (solution) {
            solution[k] = s.value;
            continue;
        }
        east[k] = columns ? s.value * columns[i] : s.value;
        north[k] = columns ? s.value * columns[l.nx + i] : s.value;
        leak[k] = 0;
    }
}

KERNEL set_nodes(LEVEL, global const Node *nodes, int count) {
    if (PLACE < count) {
        const Node n = nodes[PLACE];
        east[n.sample] = n.east;
        north[n.sample] = n.north;
        leak[n.sample] = n.leak;
    }
}

KERNEL coarsen(LEVEL, Level fine, float resistance, float rim) {
    if (COLUMN >= l.nx) {
        return;
    }
    float to_east = 0, to_north = 0, lost = 0, strongest = 0;
    const int right = min(2 * COLUMN + 1, fine.nx - 1);
    const int top = min(2 * ROW + 1, fine.ny - 1);
    for (int j = 2 * ROW; j <= top; j++) {
        for (int i = 2 * COLUMN; i <= right; i++) {
            const Site s = site_at(fine, i, j);
            lost += leak[s.here];
            strongest = fmax(strongest, fmax(fmax(east[s.here], east[s.west]), fmax(north[s.here], north[s.south])));
            to_east += i == right && l.nx > 1 ? east[s.here] : 0;
            to_north += j == top && l.ny > 1 ? north[s.here] : 0;
        }
    }
    const int here = site_at(l, COLUMN, ROW).here;
    east[here] = to_east * 0.5f + (to_east > 0 && (ROW == 0 || ROW == l.ny - 1) ? rim : 0);
    north[here] = to_north * 0.5f + (to_north > 0 && (COLUMN == 0 || COLUMN == l.nx - 1) ? rim : 0);
    leak[here] = strongest > 0 ? lost / (1 + lost * resistance / strongest) : lost;
}

KERNEL invert(LEVEL) {
    if (COLUMN < l.nx) {
        const Site s = site_at(l, COLUMN, ROW);
        const float diagonal = east[s.here] + east[s.west] + north[s.here] + north[s.south] + leak[s.here];
        inverse[s.here] = diagonal > 0 ? 1 / diagonal : 0;
    }
}

#define RESIDUAL(s, z) (r[s.here] - (OUTFLOW(s, east, north, z) + leak[s.here] * z[s.here]))

// Takes a Jacobi step from z or, if that is null, from zero.
KERNEL relax(LEVEL, global float *next, global const float *z, float weight) {
    if (COLUMN < l.nx) {
        const Site s = site_at(l, COLUMN, ROW);
        const float gain = weight * inverse[s.here];
        next[s.here] = z ? z[s.here] + gain * RESIDUAL(s, z) : gain * r[s.here];
    }
}

// Sets r to the sums of what z leaves of it on the level before.
KERNEL sum_residuals(LEVEL, Level fine, global const float *z) {
    if (COLUMN >= l.nx) {
        return;
    }
    float sum = 0;
    for (int j = 2 * ROW; j < min(2 * ROW + 2, fine.ny); j++) {
        for (int i = 2 * COLUMN; i < min(2 * COLUMN + 2, fine.nx); i++) {
            const Site s = site_at(fine, i, j);
            sum += RESIDUAL(s, z);
        }
    }
    r[site_at(l, COLUMN, ROW).here] = sum;
}

KERNEL correct(LEVEL, Level coarse, global float *smoothed, global const float *z) {
    if (COLUMN < l.nx) {
        smoothed[site_at(l, COLUMN, ROW).here] += z[site_at(coarse, COLUMN / 2, ROW / 2).here];
    }
}

// In the next four kernels, each group takes a row of the finest level, and leaves a sum over it.
#define EACH_IN_ROW(k) for (int k = ROW * l.nx + ITEM; k < (ROW + 1) * l.nx; k += GROUP)

// If there is a source, the residual holds it.
KERNEL load(LEVEL, global double *sums, global double *residual, int has_source, global const double *weights,
            double background) {
    local double terms[GROUP];
    double sum = 0;
    EACH_IN_ROW(k) {
        const double source = (has_source ? residual[k] : 0) + background;
        residual[k] = inverse[k] != 0 ? weights[k - ROW * l.nx] * weights[l.nx + ROW] * source : 0;
        sum += residual[k];
    }
    add_up(sums + ROW, sum, terms);
}

// Gives the scalar product of the residual and z or, if that is null, itself.
KERNEL align(LEVEL, global double *sums, global const double *residual, global const float *z) {
    local double terms[GROUP];
    double sum = 0;
    EACH_IN_ROW(k) { sum += residual[k] * (z ? z[k] : residual[k]); }
    add_up(sums + ROW, sum, terms);
}

KERNEL multiply(LEVEL, global double *sums, global const double *direction, global double *product) {
    local double terms[GROUP];
    double sum = 0;
    EACH_IN_ROW(k) {
        const Site s = site_at(l, k - ROW * l.nx, ROW);
        product[k] = OUTFLOW(s, east, north, direction);
        sum += product[k] * direction[k];
    }
    add_up(sums + ROW, sum, terms);
}

KERNEL advance(LEVEL, global double *sums, global double *solution, global double *residual,
               global const double *direction, global const double *product, double alpha) {
    local double terms[GROUP];
    double sum = 0;
    EACH_IN_ROW(k) {
        const double left = residual[k] - alpha * product[k];
        solution[k] += alpha * direction[k];
        residual[k] = left;
        r[k] = left;
        sum += left * left;
    }
    add_up(sums + ROW, sum, terms);
}

KERNEL turn(LEVEL, global double *direction, global const float *z, double beta) {
    const int k = ROW * l.nx + COLUMN;
    if (COLUMN < l.nx) {
        direction[k] = z[k] + beta * direction[k];
    }
}

// Adds values to some samples of a vector or, if that is null, of an array of all levels. Or else it reads them.
KERNEL visit(global double *vector, global float *levels, global const int *samples, int count, global double *values,
             int add) {
    if (PLACE >= count) {
        return;
    }
    const int k = samples[PLACE];
    if (!add) {
        values[PLACE] = vector ? vector[k] : levels[k];
    } else if (vector) {
        vector[k] += values[PLACE];
    } else {
        levels[k] += (float)values[PLACE];
    }
}
