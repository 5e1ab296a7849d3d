// The step of any samples of a membrane: on a side, in an absorber, at a wall, or where the material changes.

typedef struct {
    real k, centre, drag, gain;
    real weights[4];
    int32_t cut; // whether any weight is not 1
} Material;

// The row that takes a step, with its neighbours. out holds its past and receives its future.
typedef struct {
    const real *u, *south, *north;
    real *out;
    int j;
} Row;

INLINE int lower_neighbour(const MembraneAxis *a, int i) {
    if (i > 0) {
        return i - 1;
    }
    return a->low == WRAPPED ? a->samples - 1 : 1;
}

INLINE int upper_neighbour(const MembraneAxis *a, int i) {
    if (i < a->samples - 1) {
        return i + 1;
    }
    return a->high == WRAPPED ? 0 : i - 1;
}

INLINE int is_pinned(const MembraneAxis *a, int i) {
    return (i == 0 && a->low == PINNED) || (i == a->samples - 1 && a->high == PINNED);
}

// Returns the place of sample i among the absorbing layers of its axis, or −1.
INLINE int layer_of(const MembraneAxis *a, int i) {
    const int beyond = i - (a->samples - a->high_pad);
    if (i < a->low_pad) {
        return i;
    }
    return beyond >= 0 ? a->low_pad + beyond : -1;
}

// Returns the material of a sample, or null if the sample is held.
INLINE const Material *moving_material(const Sweep *s, int i, int j) {
    if (is_pinned(&s->x, i)) {
        return NULL;
    }
    const Material *c = (const Material *)s->materials + (s->index ? s->index[(size_t)j * s->x.samples + i] : 0);
    return c->gain == 0 ? NULL : c;
}

INLINE Vector splat(real v) { return v - (Vector){0}; }

// Writes the first lanes of a vector, and leaves the memory after them as it was.
INLINE void store_first(real *p, Vector v, int lanes) {
    const Mask wanted = lane_numbers() < lanes;
    if (lanes < LANES) {
        v = (Vector)(((Mask)v & wanted) | ((Mask)load_unaligned(p) & ~wanted));
    }
    memcpy(p, &v, sizeof v);
}

// Updates the memory of some samples that start at i, for their layer across an axis.
// Returns their terms of the Laplacian.
INLINE Vector absorb(const Sweep *s, const int axis, int i, int j, int lanes, Vector down, Vector up) {
    const int layer = axis ? layer_of(&s->y, j) : layer_of(&s->x, i);
    const int stride = axis ? s->memory_stride_y : s->memory_stride_x;
    const real *table = (const real *)s->absorber + (axis ? s->x.low_pad + s->x.high_pad : 0) + layer;
    const int place = axis ? 3 * s->y.samples * s->memory_stride_x + 3 * layer * stride + i : 3 * j * stride + layer;
    real *memory = (real *)s->memory + place;
    Vector m[3];
    UNROLL
    for (int k = 0; k < 3; k++) {
        const real *keep = table + k * s->absorber_stride;
        const real *take = keep + 3 * s->absorber_stride;
        const Vector drive = k == 0 ? down : k == 1 ? up : (up - down) + (m[1] - m[0]);
        m[k] = (axis ? splat(*keep) : load_unaligned(keep)) * load_unaligned(memory + k * stride) +
               (axis ? splat(*take) : load_unaligned(take)) * drive;
        store_first(memory + k * stride, m[k], lanes);
    }
    return (m[1] - m[0]) + m[2];
}

// A weight of 1 changes no bit, so it is left out unless the material is cut.
INLINE Vector weighted(const Material *c, int link, Vector v, const int cut) { return cut ? c->weights[link] * v : v; }

// Steps up to a vector of samples of one material, which all lie in the same absorbers, if any.
INLINE void step_general(const Sweep *s, Row r, int i, int lanes, const Material *c, Vector west, Vector east,
                         const int cut) {
    const Vector u = load_unaligned(r.u + i);
    const Vector south = load_unaligned(r.south + i);
    const Vector north = load_unaligned(r.north + i);
    const Vector sides = weighted(c, EAST, east, cut) + weighted(c, WEST, west, cut);
    Vector lap = ((sides + weighted(c, NORTH, north, cut)) + weighted(c, SOUTH, south, cut)) - c->centre * u;
    if (layer_of(&s->x, i) >= 0) {
        lap += absorb(s, 0, i, r.j, lanes, weighted(c, WEST, u - west, cut), weighted(c, EAST, east - u, cut));
    }
    if (layer_of(&s->y, r.j) >= 0) {
        lap += absorb(s, 1, i, r.j, lanes, weighted(c, SOUTH, u - south, cut), weighted(c, NORTH, north - u, cut));
    }
    store_first(r.out + i, (((u + u) - c->drag * load_unaligned(r.out + i)) + c->k * lap) * c->gain, lanes);
}

INLINE int absorbs(const Sweep *s, int i, int j) { return layer_of(&s->x, i) >= 0 || layer_of(&s->y, j) >= 0; }

INLINE real neighbour_sum(const Material *c, real west, real east, real south, real north) {
    const real *w = c->weights;
    if (!c->cut) {
        return ((east + west) + north) + south;
    }
    return ((w[EAST] * east + w[WEST] * west) + w[NORTH] * north) + w[SOUTH] * south;
}

INLINE void step_mixed(const Sweep *s, Row r, int lo, int hi) {
    for (int i = lo; i < hi; i++) {
        const Material *c = moving_material(s, i, r.j);
        const real u = r.u[i];
        const real west = r.u[lower_neighbour(&s->x, i)];
        const real east = r.u[upper_neighbour(&s->x, i)];
        if (!c) {
            r.out[i] = 0;
        } else if (absorbs(s, i, r.j)) {
            step_general(s, r, i, 1, c, splat(west), splat(east), 1);
        } else {
            const real lap = neighbour_sum(c, west, east, r.south[i], r.north[i]) - c->centre * u;
            r.out[i] = ((2 * u - c->drag * r.out[i]) + c->k * lap) * c->gain;
        }
    }
}
