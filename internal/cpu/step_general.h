// The step of any run of a membrane: on a side, in an absorber, or at a wall.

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

INLINE Vector splat(real v) { return v - (Vector){0}; }

// Takes the wanted lanes from a, and the others from b.
INLINE Vector blend(Mask wanted, Vector a, Vector b) { return (Vector)(((Mask)a & wanted) | ((Mask)b & ~wanted)); }

// Returns the first n lanes. It compares reals, since SSE2 cannot compare integers as wide as a double.
INLINE Mask first_lanes(int n) { return __builtin_convertvector(lane_numbers(), Vector) < (real)n; }

// Where a vector's absorber keeps its coefficients and its memory, as backend.MembraneLayout lays them out.
typedef struct {
    const real *table;
    real *memory;
    ptrdiff_t table_stride, stride;
    int across_y; // so that all lanes have the same coefficients
} Layer;

INLINE Layer layer_across_x(const Sweep *s, int layer, int j) {
    real *memory = (real *)s->memory + (ptrdiff_t)3 * j * s->memory_stride_x + layer;
    return (Layer){(const real *)s->absorber + layer, memory, s->absorber_stride, s->memory_stride_x, 0};
}

INLINE Layer layer_across_y(const Sweep *s, int i, int j) {
    const ptrdiff_t layer = j < s->y.low_pad ? j : j - (s->y.samples - s->y.high_pad - s->y.low_pad);
    const real *table = (const real *)s->absorber + s->x.low_pad + s->x.high_pad + layer;
    real *memory = (real *)s->memory + (ptrdiff_t)3 * s->y.samples * s->memory_stride_x;
    return (Layer){table, memory + 3 * layer * s->memory_stride_y + i, s->absorber_stride, s->memory_stride_y, 1};
}

// Updates the memory of some lanes from the rise along their links, and adds their layer's term to lap.
INLINE Vector absorb(Vector lap, Layer l, Mask lanes, Vector down, Vector up) {
    Vector m[3];
    UNROLL
    for (int k = 0; k < 3; k++) {
        const real *keep = l.table + k * l.table_stride;
        const real *take = keep + 3 * l.table_stride;
        const Vector drive = k == 0 ? down : k == 1 ? up : (up - down) + (m[1] - m[0]);
        const Vector old = load_unaligned(l.memory + k * l.stride);
        m[k] = (l.across_y ? splat(*keep) : load_unaligned(keep)) * old +
               (l.across_y ? splat(*take) : load_unaligned(take)) * drive;
        const Vector kept = blend(lanes, m[k], old);
        memcpy(l.memory + k * l.stride, &kept, sizeof kept);
    }
    return blend(lanes, lap + ((m[1] - m[0]) + m[2]), lap);
}

// A weight of 1 changes no bit, so it is left out unless the run is cut.
INLINE Vector weighted(const Material *c, int link, Vector v, int traits) {
    return traits & CUT ? c->weights[link] * v : v;
}

INLINE void step_general(const Sweep *s, Row r, int lo, int hi, const Material *c, int traits) {
    const MembraneAxis *x = &s->x;
    const Mask moving = c->gain != 0;
    for (int i = lo; i < hi; i += LANES) {
        const Vector u = at(r.u, i);
        const Vector south = at(r.south, i);
        const Vector north = at(r.north, i);
        Vector west = shifted(r.u + i, -1);
        Vector east = shifted(r.u + i, 1);
        if (traits & AT_END) {
            west = blend(first_lanes(1 - i), splat(r.u[lower_neighbour(x, 0)]), west);
            east = blend(first_lanes(x->samples - 1 - i), east, splat(r.u[upper_neighbour(x, x->samples - 1)]));
        }
        const Vector sides = weighted(c, EAST, east, traits) + weighted(c, WEST, west, traits);
        const Vector around = (sides + weighted(c, NORTH, north, traits)) + weighted(c, SOUTH, south, traits);
        const int faint = __builtin_expect(is_faint(around), 0);
        Vector lap = around - product(c->centre, u, faint);
        if (traits & (LOW_LAYER | HIGH_LAYER)) {
            const Vector down = weighted(c, WEST, u - west, traits);
            const Vector up = weighted(c, EAST, east - u, traits);
            if (traits & LOW_LAYER) {
                lap = absorb(lap, layer_across_x(s, i, r.j), moving & first_lanes(x->low_pad - i), down, up);
            }
            if (traits & HIGH_LAYER) {
                const int depth = i - (x->samples - x->high_pad);
                lap = absorb(lap, layer_across_x(s, x->low_pad + depth, r.j), moving & ~first_lanes(-depth), down, up);
            }
        }
        if (traits & ROW_LAYER) {
            const Vector down = weighted(c, SOUTH, u - south, traits);
            const Vector up = weighted(c, NORTH, north - u, traits);
            lap = absorb(lap, layer_across_y(s, i, r.j), moving, down, up);
        }
        const Vector next = leap(u, at(r.out, i), lap, c, traits & DAMPED, faint);
        *(Mask *)(r.out + i) = (Mask)next & moving;
    }
}
