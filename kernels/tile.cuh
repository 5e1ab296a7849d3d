// The cells of a tile, and the step of those that need more than their material: the cells on a side or in an
// absorber, and those with a cut link, a tap or a probe.
#pragma once
#include "membrane.cuh"

constexpr int TILE_WIDTH = STRIP_WIDTH / TILES_PER_STRIP;
constexpr int WIDTH = TILE_WIDTH + 2 * DEPTH;
constexpr int CELLS = WIDTH * (TILE_HEIGHT + 2 * DEPTH);
constexpr int TURNS = (CELLS + TILE_THREADS - 1) / TILE_THREADS; // cells a thread
constexpr int NEVER = 127;                                       // the ring of a cell that lies outside the membrane

struct Cell {
    unsigned material : 24;
    unsigned ring : 7;    // 0 in the tile, 1 next to it, and so on
    unsigned special : 1; // whether it needs more than the update of its material
};

// What only a special cell needs. It is indexed at run time, which keeps it out of the registers.
struct __align__(16) Extra {
    int west, east, south, north; // the offsets of its neighbours in the tile
    int layer[2];                 // of the absorber across each axis, or −1
    int tap, probe;               // the first of each on this sample, or −1
    int i, j, cell;
    bool held, cut;
    real memory[2][3];
};

// Returns the place of sample i among the absorbing layers of its axis, or −1.
INLINE int layer_of(const MembraneAxis &a, int i) {
    const int beyond = i - (a.samples - a.high_pad);
    if (i < a.low_pad) {
        return i;
    }
    return beyond >= 0 ? a.low_pad + beyond : -1;
}

// Calls visit(axis, layer, place, stride) for each absorbing layer that a sample is in, with the place of its memory.
template <class Visit>
INLINE void each_layer(const MembraneArguments &p, int i, int j, Visit visit) {
    const int x = layer_of(p.x, i), y = layer_of(p.y, j);
    if (x >= 0) {
        visit(0, x, 3 * j * p.memory_stride_x + x, p.memory_stride_x);
    }
    if (y >= 0) {
        const int layer = p.x.low_pad + p.x.high_pad + y;
        const int place = 3 * (p.y.samples * p.memory_stride_x + y * p.memory_stride_y) + i;
        visit(1, layer, place, p.memory_stride_y);
    }
}

// Updates the memory of a sample in a layer from the rise along its links, and returns its term of the Laplacian.
INLINE real absorb(const MembraneArguments &p, int layer, real memory[3], real down, real up) {
    auto update = [&](int k, real drive) {
        const real *keep = p.absorber + k * p.absorber_stride + layer;
        const real *take = keep + 3 * p.absorber_stride;
        memory[k] = *keep * memory[k] + *take * drive;
        return memory[k];
    };
    const real stretch = update(1, up) - update(0, down);
    return stretch + update(2, (up - down) + stretch);
}

// Returns the first entry of a row of a sorted list that lies on a sample, or −1.
template <class Key>
INLINE int find(const int *first, int j, int sample, Key key) {
    int lo = first[j], hi = first[j + 1];
    while (lo < hi) {
        const int mid = (lo + hi) / 2;
        if (key(mid) < sample) {
            lo = mid + 1;
        } else {
            hi = mid;
        }
    }
    return lo < first[j + 1] && key(lo) == sample ? lo : -1;
}

INLINE bool on_side(const MembraneAxis &a, int i) { return a.low != WRAPPED && (i == 0 || i == a.samples - 1); }

INLINE real special_step(const MembraneArguments &p, Extra &e, const Material &c, const real *u, real past, int step) {
    if (e.held) {
        return 0;
    }
    const real west = u[e.west], east = u[e.east], south = u[e.south], north = u[e.north];
    real lap = (((east + west) + north) + south) - c.centre * *u;
    real rise[4] = {*u - west, east - *u, *u - south, north - *u};
    if (e.cut) {
        lap = laplacian(c, *u, west, east, south, north);
#pragma unroll
        for (int link = 0; link < 4; link++) {
            rise[link] *= link_weight(c, link);
        }
    }
    if (e.layer[0] >= 0) {
        lap += absorb(p, e.layer[0], e.memory[0], rise[WEST], rise[EAST]);
    }
    if (e.layer[1] >= 0) {
        lap += absorb(p, e.layer[1], e.memory[1], rise[SOUTH], rise[NORTH]);
    }
    real next = ((2 * *u - c.drag * past) + c.k * lap) * c.gain;
    for (int k = e.tap; k >= 0 && k < p.first_tap[e.j + 1] && p.taps[k].sample == p.taps[e.tap].sample; k++) {
        const real push = p.taps[k].weight * p.signals[step * p.channels + p.taps[k].channel];
        if (push != 0) {
            next += push;
        }
    }
    return next;
}

// Finds the sample at an offset into a tile of some size, and returns its ring.
INLINE int locate(const MembraneAxis &a, int origin, int size, int offset, int &i) {
    i = origin + offset;
    const int ring = max(0, max(-offset, i + 1 - min(origin + size, a.samples)));
    if (i >= 0 && i < a.samples) {
        return ring;
    }
    if (a.low != WRAPPED) {
        return NEVER;
    }
    i = wrap(i, a.samples);
    return ring;
}

// A cell of a tile, as a sample of the membrane.
struct Place {
    int i, j, ring;

    INLINE Place(const MembraneArguments &p, Tile tile, int cell) {
        const int ring_x = locate(p.x, tile.x, TILE_WIDTH, cell % WIDTH - DEPTH, i);
        const int ring_y = locate(p.y, tile.y, TILE_HEIGHT, cell / WIDTH - DEPTH, j);
        ring = max(ring_x, ring_y);
    }

    INLINE int tap(const MembraneArguments &p) const {
        return find(p.first_tap, j, j * p.x.samples + i, [&](int t) { return p.taps[t].sample; });
    }

    INLINE int probe(const MembraneArguments &p) const {
        return ring ? -1 : find(p.first_probe, j, j * p.x.samples + i, [&](int t) { return p.probes[t]; });
    }

    INLINE bool is_special(const MembraneArguments &p) const {
        return on_side(p.x, i) || on_side(p.y, j) || layer_of(p.x, i) >= 0 || layer_of(p.y, j) >= 0 || tap(p) >= 0 ||
               probe(p) >= 0;
    }
};

INLINE void describe(const MembraneArguments &p, Tile tile, int cell, Extra &e) {
    const Place at(p, tile, cell);
    const int i = at.i, j = at.j;
    e.i = i;
    e.j = j;
    e.cell = cell;
    e.tap = at.tap(p);
    e.probe = at.probe(p);
    e.held = is_held(p, i, j);
    e.cut = is_cut(p.materials[material_at(p, i, j)]);
    e.west = on_side(p.x, i) && i == 0 ? 1 : -1;
    e.east = on_side(p.x, i) && i > 0 ? -1 : 1;
    e.south = on_side(p.y, j) && j == 0 ? WIDTH : -WIDTH;
    e.north = on_side(p.y, j) && j > 0 ? -WIDTH : WIDTH;
    e.layer[1] = -1;
    e.layer[0] = -1;
    each_layer(p, i, j, [&](int axis, int layer, int place, int stride) {
        e.layer[axis] = layer;
        for (int m = 0; m < 3; m++) {
            e.memory[axis][m] = p.memory[place + m * stride];
        }
    });
}
