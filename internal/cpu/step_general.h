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

// The coefficients of an absorber in each lane.
typedef struct {
    Vector keep[3], take[3];
    Mask inside;
} Layer;

// The memory of row j in the absorbers across x, and in one across y, as backend.MembraneLayout lays it out.
INLINE real *memory_across_x(const Sweep *s, ptrdiff_t j) { return (real *)s->memory + 3 * j * s->memory_stride_x; }

INLINE real *memory_across_y(const Sweep *s, ptrdiff_t layer) {
    return memory_across_x(s, s->y.samples) + 3 * layer * s->memory_stride_y;
}

// Returns the place of row j, which must absorb, among the layers across y.
INLINE int layer_of_row(const MembraneAxis *y, int j) {
    return j < y->low_pad ? j : j - (y->samples - y->high_pad - y->low_pad);
}

// Updates the memory of some lanes from the rise along their links, and adds their layer's term to lap.
INLINE Vector absorb(Vector lap, const Layer *l, Mask lanes, real *memory, ptrdiff_t stride, Vector down, Vector up) {
    Vector m[3];
    UNROLL
    for (int k = 0; k < 3; k++) {
        const Vector drive = k == 0 ? down : k == 1 ? up : (up - down) + (m[1] - m[0]);
        const Vector old = load_unaligned(memory + k * stride);
        m[k] = l->keep[k] * old + l->take[k] * drive;
        const Vector kept = blend(lanes, m[k], old);
        memcpy(memory + k * stride, &kept, sizeof kept);
    }
    return blend(lanes, lap + ((m[1] - m[0]) + m[2]), lap);
}

// A weight of 1 changes no bit, so it is left out unless the run is cut.
INLINE Vector weighted(const Material *c, int link, Vector v, int traits) {
    return traits & CUT ? c->weights[link] * v : v;
}

INLINE void step_general(const Sweep *s, Row r, int lo, int hi, const Material *c, int traits, int damped,
                         const int faint) {
    const MembraneAxis x = s->x;
    const Mask moving = traits & EDGED ? c->moving : ~(Mask){0};
    const ptrdiff_t stride_x = s->memory_stride_x, stride_y = s->memory_stride_y;
    const int row_layer = traits & ROW_LAYER ? layer_of_row(&s->y, r.j) : 0;
    const Layer *const layers[2] = {s->layers[WEST], s->layers[EAST]};
    const Layer *across_y = (const Layer *)s->layers[SOUTH] + row_layer;
    real *memory_x = memory_across_x(s, r.j);
    real *memory_y = memory_across_y(s, row_layer);
    for (size_t i = lo; i < hi; i += LANES) {
        const Vector u = at(r.u, i);
        const Vector south = at(r.south, i);
        const Vector north = at(r.north, i);
        Vector west = shifted(r.u + i, -1);
        Vector east = shifted(r.u + i, 1);
        if (traits & AT_END) {
            west = blend(first_lanes(1 - i), splat(r.u[lower_neighbour(&x, 0)]), west);
            east = blend(first_lanes(x.samples - 1 - i), east, splat(r.u[upper_neighbour(&x, x.samples - 1)]));
        }
        const Vector sides = weighted(c, EAST, east, traits) + weighted(c, WEST, west, traits);
        const Vector around = (sides + weighted(c, NORTH, north, traits)) + weighted(c, SOUTH, south, traits);
        Vector lap = around - product(c->centre, u, faint);
        if (traits & (LOW_LAYER | HIGH_LAYER)) {
            const Vector down = weighted(c, WEST, u - west, traits);
            const Vector up = weighted(c, EAST, east - u, traits);
            if (traits & LOW_LAYER) {
                const Layer *l = layers[WEST] + i / LANES;
                lap = absorb(lap, l, moving & l->inside, memory_x + i, stride_x, down, up);
            }
            if (traits & HIGH_LAYER) {
                const Layer *l = layers[EAST] + i / LANES;
                const int domain = x.samples - x.low_pad - x.high_pad;
                lap = absorb(lap, l, moving & l->inside, memory_x + i - domain, stride_x, down, up);
            }
        }
        if (traits & ROW_LAYER) {
            const Vector down = weighted(c, SOUTH, u - south, traits);
            const Vector up = weighted(c, NORTH, north - u, traits);
            lap = absorb(lap, across_y, moving, memory_y + i, stride_y, down, up);
        }
        const Vector next = leap(u, at(r.out, i), lap, c, damped, faint);
        *(Mask *)(r.out + i) = (Mask)next & moving;
    }
}
