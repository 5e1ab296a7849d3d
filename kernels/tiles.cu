// Up to DEPTH steps of any part of the membrane: walls, media, absorbers, sources and probes.
//
// A block holds a tile and its halo in shared memory. Each step covers one ring of the halo fewer.
// The few cells that need more than their material are gathered into a list, so that they fill whole warps.
#include "membrane.cuh"

constexpr int TILE_WIDTH = STRIP_WIDTH / TILES_PER_STRIP;
constexpr int WIDTH = TILE_WIDTH + 2 * DEPTH, CELLS = WIDTH * (TILE_HEIGHT + 2 * DEPTH);
constexpr int TURNS = (CELLS + TILE_THREADS - 1) / TILE_THREADS; // cells a thread
constexpr int NEVER = 255;

struct __align__(4) Cell {
    unsigned short material;
    unsigned char ring; // 0 in the tile, 1 next to it, and so on
    bool special;       // whether it needs more than the update of its material
};

// What only a special cell needs. It is indexed at run time, which keeps it out of the registers.
struct __align__(16) Extra {
    int west, east, south, north; // the offsets of its neighbours in the tile
    int layer[2];                 // of the absorber across each axis, or −1
    int tap, probe;               // the first of each on this sample, or −1
    int i, j, cell;
    bool held;
    real memory[2][3];
};

INLINE int layer_of(const MembraneAxis &a, int i) {
    const int beyond = i - (a.samples - a.high_pad);
    return i < a.low_pad ? i : beyond >= 0 ? a.low_pad + beyond : -1;
}

// Calls visit(axis, layer, place, stride) for each absorbing layer that a sample is in, with the place of its memory.
template <class Visit> INLINE void each_layer(const MembraneArguments &p, int i, int j, Visit visit) {
    const int x = layer_of(p.x, i), y = layer_of(p.y, j);
    if (x >= 0) visit(0, x, 3 * j * p.memory_stride_x + x, p.memory_stride_x);
    if (y >= 0) visit(1, p.x.low_pad + p.x.high_pad + y, 3 * (p.y.samples * p.memory_stride_x + y * p.memory_stride_y) + i, p.memory_stride_y);
}

INLINE real absorb(const MembraneArguments &p, int layer, real memory[3], real lower, real u, real upper) {
    auto update = [&](int k, real drive) {
        const real *keep = p.absorber + k * p.absorber_stride + layer, *take = keep + 3 * p.absorber_stride;
        return memory[k] = *keep * memory[k] + *take * drive;
    };
    const real down = u - lower, up = upper - u, stretch = update(1, up) - update(0, down);
    return stretch + update(2, (up - down) + stretch);
}

// Returns the first entry of a row of a sorted list that lies on a sample, or −1.
template <class Key> INLINE int find(const int *first, int j, int sample, Key key) {
    int lo = first[j], hi = first[j + 1];
    while (lo < hi) {
        const int mid = (lo + hi) / 2;
        if (key(mid) < sample) lo = mid + 1;
        else hi = mid;
    }
    return lo < first[j + 1] && key(lo) == sample ? lo : -1;
}

INLINE bool on_side(const MembraneAxis &a, int i) { return a.low != WRAPPED && (i == 0 || i == a.samples - 1); }

INLINE real special_step(const MembraneArguments &p, Extra &e, const Material c, const real *u, real past, int step) {
    if (e.held) return 0;
    const real west = u[e.west], east = u[e.east], south = u[e.south], north = u[e.north];
    real lap = (((east + west) + north) + south) - c.centre * *u;
    if (e.layer[0] >= 0) lap += absorb(p, e.layer[0], e.memory[0], west, *u, east);
    if (e.layer[1] >= 0) lap += absorb(p, e.layer[1], e.memory[1], south, *u, north);
    real next = ((2 * *u - c.drag * past) + c.k * lap) * c.gain;
    for (int k = e.tap; k >= 0 && k < p.first_tap[e.j + 1] && p.taps[k].sample == p.taps[e.tap].sample; k++) {
        const real push = p.taps[k].weight * p.signals[step * p.channels + p.taps[k].channel];
        if (push != 0) next += push;
    }
    return next;
}

// Finds the sample at an offset into a tile of some size, and returns its ring.
INLINE int locate(const MembraneAxis &a, int origin, int size, int offset, int &i) {
    i = origin + offset;
    const int ring = max(0, max(-offset, i + 1 - min(origin + size, a.samples)));
    if (i >= 0 && i < a.samples) return ring;
    if (a.low != WRAPPED) return NEVER;
    i = wrap(i, a.samples);
    return ring;
}

// A cell of a tile, as a sample of the membrane.
struct Place {
    int i, j, ring;

    INLINE Place(const MembraneArguments &p, Tile tile, int cell) {
        ring = max(locate(p.x, tile.x, TILE_WIDTH, cell % WIDTH - DEPTH, i), locate(p.y, tile.y, TILE_HEIGHT, cell / WIDTH - DEPTH, j));
    }

    INLINE int tap(const MembraneArguments &p) const {
        return find(p.first_tap, j, j * p.x.samples + i, [&](int t) { return p.taps[t].sample; });
    }

    INLINE int probe(const MembraneArguments &p) const {
        return ring ? -1 : find(p.first_probe, j, j * p.x.samples + i, [&](int t) { return p.probes[t]; });
    }

    INLINE bool is_special(const MembraneArguments &p) const {
        return on_side(p.x, i) || on_side(p.y, j) || layer_of(p.x, i) >= 0 || layer_of(p.y, j) >= 0 || tap(p) >= 0 || probe(p) >= 0;
    }
};

INLINE void describe(const MembraneArguments &p, Tile tile, int cell, Extra &e) {
    const Place at(p, tile, cell);
    const int i = at.i, j = at.j;
    e.i = i, e.j = j, e.cell = cell, e.tap = at.tap(p), e.probe = at.probe(p), e.held = is_held(p, i, j);
    e.west = on_side(p.x, i) && i == 0 ? 1 : -1, e.east = on_side(p.x, i) && i > 0 ? -1 : 1;
    e.south = on_side(p.y, j) && j == 0 ? WIDTH : -WIDTH, e.north = on_side(p.y, j) && j > 0 ? -WIDTH : WIDTH;
    e.layer[0] = e.layer[1] = -1;
    each_layer(p, i, j, [&](int axis, int layer, int place, int stride) {
        e.layer[axis] = layer;
        for (int m = 0; m < 3; m++) e.memory[axis][m] = p.memory[place + m * stride];
    });
}

extern "C" __global__ __launch_bounds__(TILE_THREADS, 3) void tiles(MembraneArguments p) {
    __shared__ real state[2][CELLS];
    __shared__ Cell cells[CELLS];
    __shared__ unsigned short specials[CELLS];
    __shared__ int special_count;
    Extra extras[TURNS];
    const Tile tile = p.tiles ? p.tiles[blockIdx.x] : Tile{int(blockIdx.x) * TILE_WIDTH, int(blockIdx.y) * TILE_HEIGHT};
    auto own = [&](int k, int pitch) { return (tile.y + k / WIDTH - DEPTH) * pitch + tile.x + k % WIDTH - DEPTH; };

    if (threadIdx.x == 0) special_count = 0;
    __syncthreads();
#pragma unroll 1
    for (int k = threadIdx.x; k < CELLS; k += TILE_THREADS) {
        const Place at(p, tile, k);
        cells[k] = {0, NEVER, false};
        if (at.ring > p.steps) continue;
        state[0][k] = p.now[at.j * p.pitch + at.i];
        state[1][k] = p.before[at.j * p.pitch + at.i];
        cells[k] = {(unsigned short)material_at(p, at.i, at.j), (unsigned char)at.ring, at.is_special(p)};
        if (cells[k].special) specials[atomicAdd(&special_count, 1)] = k;
    }
    __syncthreads();
    const int turns = (special_count + TILE_THREADS - 1 - threadIdx.x) / TILE_THREADS; // this thread's special cells
#pragma unroll 1
    for (int turn = 0; turn < turns; turn++) describe(p, tile, specials[turn * TILE_THREADS + threadIdx.x], extras[turn]);

    for (int step = 0; step < p.steps; step++) {
        const real *now = state[step % 2];
        real *next = state[1 - step % 2];
        const int rings = p.steps - step;
#pragma unroll 1
        for (int turn = 0; turn < turns; turn++) {
            Extra &e = extras[turn];
            const int k = e.cell;
            if (cells[k].ring >= rings) continue;
            next[k] = special_step(p, e, p.materials[cells[k].material], now + k, next[k], step);
            if (e.probe >= 0) p.records[step * p.first_probe[p.y.samples] + e.probe] = next[k];
        }
#pragma unroll
        for (int turn = 0; turn < TURNS; turn++) {
            const int k = turn * TILE_THREADS + threadIdx.x;
            if (k >= CELLS) break;
            const Cell cell = cells[k];
            if (cell.ring >= rings || cell.special) continue;
            const Material c = p.materials[cell.material];
            const real *u = now + k, lap = (((u[1] + u[-1]) + u[WIDTH]) + u[-WIDTH]) - c.centre * *u;
            const real moved = ((2 * *u - c.drag * next[k]) + c.k * lap) * c.gain;
            next[k] = c.gain == 0 ? 0 : moved;
        }
        __syncthreads();
        if (!p.squares) continue;
        for (int k = threadIdx.x; k < CELLS; k += TILE_THREADS)
            if (cells[k].ring == 0) p.squares[own(k, p.x.samples)] += (double)next[k] * next[k];
    }

    for (int k = threadIdx.x; k < CELLS; k += TILE_THREADS) {
        if (cells[k].ring != 0) continue;
        p.new_now[own(k, p.pitch)] = state[p.steps % 2][k];
        p.new_before[own(k, p.pitch)] = state[1 - p.steps % 2][k];
    }
    for (int turn = 0; turn < turns; turn++) {
        const Extra &e = extras[turn];
        if (cells[e.cell].ring != 0) continue;
        each_layer(p, e.i, e.j, [&](int axis, int, int place, int stride) {
            for (int m = 0; m < 3; m++) p.new_memory[place + m * stride] = e.memory[axis][m];
        });
    }
}
