// What the membrane's kernels share, and the two that work between steps. backend.Membrane gives the equations.

enum { PINNED, MIRRORED, WRAPPED };
enum { WEST, EAST, SOUTH, NORTH };

typedef struct {
    int samples, low, high, low_pad, high_pad;
} Axis;

typedef struct {
    Axis x, y;
    int pitch, memory_stride_x, memory_stride_y, absorber_stride;
} Layout;

typedef struct {
    real k, centre, drag, gain;
    real cut[4];
} Material;

// Each kernel is first given these. A null index is 0 everywhere.
#define MEMBRANE \
    Layout l, global const Material *materials, global const int *index, global real *now, global real *before

INLINE int lower_neighbour(Axis a, int i) { return i > 0 ? i - 1 : a.low == WRAPPED ? a.samples - 1 : 1; }
INLINE int upper_neighbour(Axis a, int i) { return i < a.samples - 1 ? i + 1 : a.high == WRAPPED ? 0 : i - 1; }
INLINE bool is_pinned(Axis a, int i) { return (i == 0 && a.low == PINNED) || (i == a.samples - 1 && a.high == PINNED); }
INLINE int material_at(Layout l, global const int *index, int i, int j) {
    return index ? index[j * l.x.samples + i] : 0;
}

INLINE bool is_held(Layout l, global const Material *materials, global const int *index, int i, int j) {
    return is_pinned(l.x, i) || is_pinned(l.y, j) || materials[material_at(l, index, i, j)].gain == 0;
}

INLINE real link_weight(Material c, int link) { return 1 - c.cut[link]; }

INLINE real laplacian(Material c, real u, real west, real east, real south, real north) {
    const real sides = link_weight(c, EAST) * east + link_weight(c, WEST) * west;
    return ((sides + link_weight(c, NORTH) * north) + link_weight(c, SOUTH) * south) - c.centre * u;
}

KERNEL disturb(MEMBRANE, Region r, global const real *displacement, global const real *velocity) {
    if (COLUMN >= r.nx) {
        return;
    }
    const int i = r.x + COLUMN;
    const int j = r.y + ROW;
    const int here = j * l.pitch + i;
    if (is_held(l, materials, index, i, j)) {
        before[here] = 0;
        now[here] = 0;
        return;
    }
    if (!displacement && !velocity) {
        return; // not even the sign of a zero changes
    }
#define AT(i, j) (!displacement || is_held(l, materials, index, i, j) ? 0 : displacement[(j) * l.pitch + (i)])
    const Material c = materials[material_at(l, index, i, j)];
    const real u = AT(i, j);
    const real west = AT(lower_neighbour(l.x, i), j);
    const real east = AT(upper_neighbour(l.x, i), j);
    const real south = AT(i, lower_neighbour(l.y, j));
    const real north = AT(i, upper_neighbour(l.y, j));
    // A device need not round a quotient of float32 correctly, but one that is rounded again from float64 is.
    const real push = narrow(over(widen(velocity ? velocity[here] : 0), widen(c.gain)));
    now[here] += u;
    before[here] += (u - push) + (c.k * laplacian(c, u, west, east, south, north)) * 0.5f;
}

INLINE real cell_share(Axis a, int i) {
    return a.low != WRAPPED && (i == a.low_pad || i == a.samples - a.high_pad - 1) ? 0.5f : 1;
}

// Returns Δu·Δprev along the link between two samples.
INLINE wide stretch(global const real *now, global const real *before, int from, int to) {
    return times(minus(widen(now[to]), widen(now[from])), minus(widen(before[to]), widen(before[from])));
}

// Each item sums twice the energy of one column of one band.
KERNEL energy(MEMBRANE, Region r, global wide *sums) {
    if (COLUMN >= r.nx) {
        return;
    }
    const int i = r.x + COLUMN;
    const real wx = cell_share(l.x, i);
    wide sum = widen(0);
    for (int j = r.y + ROW * r.ny / ENERGY_BANDS; j < r.y + (ROW + 1) * r.ny / ENERGY_BANDS; j++) {
        const Material c = materials[material_at(l, index, i, j)];
        const int here = j * l.pitch + i;
        const real wy = cell_share(l.y, j);
        const real links = link_weight(c, WEST) + link_weight(c, EAST) + link_weight(c, SOUTH) + link_weight(c, NORTH);
        const wide change = minus(widen(now[here]), widen(before[here]));
        const wide walls = times(widen(links - c.centre), times(widen(now[here]), widen(before[here])));
        wide e = times(widen(wx * wy), minus(over(times(change, change), widen(c.k)), walls));
        if (i + 1 < r.x + r.nx || l.x.high == WRAPPED) {
            const int east = j * l.pitch + upper_neighbour(l.x, i);
            e = plus(e, times(widen(wy * link_weight(c, EAST)), stretch(now, before, here, east)));
        }
        if (j + 1 < r.y + r.ny || l.y.high == WRAPPED) {
            const int north = upper_neighbour(l.y, j) * l.pitch + i;
            e = plus(e, times(widen(wx * link_weight(c, NORTH)), stretch(now, before, here, north)));
        }
        sum = plus(sum, e);
    }
    sums[ROW * r.nx + COLUMN] = sum;
}
