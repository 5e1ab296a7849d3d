// Up to DEPTH steps of any part of the membrane: walls, media, absorbers, sources and probes.
//
// A block holds a tile and its halo in shared memory. Each step covers one ring of the halo fewer.
// The few cells that need more than their material are gathered into a list, so that they fill whole warps.
#include "tile.cuh"

// Returns the place of a cell of the tile itself in an array of the membrane.
INLINE int place_of(const Tile &tile, int cell, int pitch) {
    return (tile.y + cell / WIDTH - DEPTH) * pitch + tile.x + cell % WIDTH - DEPTH;
}

// Reads a tile and as much of its halo as the steps need, and lists the special cells.
INLINE void load_tile(const MembraneArguments &p, const Tile &tile, real state[2][CELLS], Cell *cells,
                      unsigned short *specials, int *special_count) {
#pragma unroll 1
    for (int k = threadIdx.x; k < CELLS; k += TILE_THREADS) {
        const Place at(p, tile, k);
        cells[k] = {0, NEVER, false};
        if (at.ring > p.steps) {
            continue;
        }
        state[0][k] = p.now[at.j * p.pitch + at.i];
        state[1][k] = p.before[at.j * p.pitch + at.i];
        const unsigned material = material_at(p, at.i, at.j);
        const bool special = at.is_special(p) || (p.any_cut && is_cut(p.materials[material]));
        cells[k] = {material, (unsigned)at.ring, special};
        if (special) {
            const int slot = atomicAdd(special_count, 1);
            specials[slot] = k;
        }
    }
}

// Steps the cells of the innermost rings that need only their material. next holds their past.
INLINE void step_ordinary(const MembraneArguments &p, const Cell *cells, int rings, const real *now, real *next) {
#pragma unroll
    for (int turn = 0; turn < TURNS; turn++) {
        const int k = turn * TILE_THREADS + threadIdx.x;
        if (k >= CELLS) {
            break;
        }
        const Cell cell = cells[k];
        if (cell.ring >= rings || cell.special) {
            continue;
        }
        const Material c = p.materials[cell.material];
        const real *u = now + k;
        const real lap = (((u[1] + u[-1]) + u[WIDTH]) + u[-WIDTH]) - c.centre * *u;
        const real moved = ((2 * *u - c.drag * next[k]) + c.k * lap) * c.gain;
        next[k] = c.gain == 0 ? 0 : moved;
    }
}

INLINE void add_squares(const MembraneArguments &p, const Tile &tile, const Cell *cells, const real *u) {
    for (int k = threadIdx.x; k < CELLS; k += TILE_THREADS) {
        if (cells[k].ring == 0) {
            p.squares[place_of(tile, k, p.x.samples)] += (double)u[k] * u[k];
        }
    }
}

INLINE void store_tile(const MembraneArguments &p, const Tile &tile, const Cell *cells, const real state[2][CELLS]) {
    for (int k = threadIdx.x; k < CELLS; k += TILE_THREADS) {
        if (cells[k].ring != 0) {
            continue;
        }
        p.new_now[place_of(tile, k, p.pitch)] = state[p.steps % 2][k];
        p.new_before[place_of(tile, k, p.pitch)] = state[1 - p.steps % 2][k];
    }
}

INLINE void store_memory(const MembraneArguments &p, const Extra &e) {
    each_layer(p, e.i, e.j, [&](int axis, int, int place, int stride) {
        for (int m = 0; m < 3; m++) {
            p.new_memory[place + m * stride] = e.memory[axis][m];
        }
    });
}

KERNEL __launch_bounds__(TILE_THREADS, 3) tiles(MembraneArguments p) {
    __shared__ real state[2][CELLS];
    __shared__ Cell cells[CELLS];
    __shared__ unsigned short specials[CELLS];
    __shared__ int special_count;
    Extra extras[TURNS];
    const Tile tile = p.tiles ? p.tiles[blockIdx.x] : Tile{int(blockIdx.x) * TILE_WIDTH, int(blockIdx.y) * TILE_HEIGHT};

    if (threadIdx.x == 0) {
        special_count = 0;
    }
    __syncthreads();
    load_tile(p, tile, state, cells, specials, &special_count);
    __syncthreads();
    const int turns = (special_count + TILE_THREADS - 1 - threadIdx.x) / TILE_THREADS; // this thread's special cells
#pragma unroll 1
    for (int turn = 0; turn < turns; turn++) {
        describe(p, tile, specials[turn * TILE_THREADS + threadIdx.x], extras[turn]);
    }

    for (int step = 0; step < p.steps; step++) {
        const real *now = state[step % 2];
        real *next = state[1 - step % 2];
        const int rings = p.steps - step;
#pragma unroll 1
        for (int turn = 0; turn < turns; turn++) {
            Extra &e = extras[turn];
            const int k = e.cell;
            if (cells[k].ring >= rings) {
                continue;
            }
            next[k] = special_step(p, e, p.materials[cells[k].material], now + k, next[k], step);
            if (e.probe >= 0) {
                p.records[step * p.first_probe[p.y.samples] + e.probe] = next[k];
            }
        }
        step_ordinary(p, cells, rings, now, next);
        __syncthreads();
        if (p.squares) {
            add_squares(p, tile, cells, next);
        }
    }

    store_tile(p, tile, cells, state);
    for (int turn = 0; turn < turns; turn++) {
        const Extra &e = extras[turn];
        if (cells[e.cell].ring == 0) {
            store_memory(p, e);
        }
    }
}
