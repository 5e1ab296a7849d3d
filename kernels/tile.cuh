// Where the cells of a tile lie, in the membrane and in shared memory.
#pragma once
#include "row.cuh"

constexpr int TILE_SPAN = sizeof(real) == 4 ? TILE_SPAN_FLOAT32 : TILE_SPAN_FLOAT64;
constexpr int TILE_HEIGHT = TILE_SPAN - 2 * DEPTH;
constexpr int TILE_WARPS = sizeof(real) == 4 ? TILE_WARPS_FLOAT32 : TILE_WARPS_FLOAT64;
constexpr int TILE_THREADS = 32 * TILE_WARPS;
constexpr int CELLS = STRIP_SPAN * TILE_SPAN; // halo included
constexpr int NEVER = 999;                    // the ring of a cell that lies outside the membrane

// This is rare and long, so it is left out of line.
__device__ __noinline__ int wrapped(int i, int n) { return wrap(i, n); }

// A row or a column of a tile's cells.
struct Line {
    int at;   // its place in the membrane
    int ring; // 0 in the tile, 1 next to it, and so on

    INLINE Line(const MembraneAxis &a, int origin, int size, int cell) : at(origin + cell - DEPTH) {
        ring = max(0, max(origin - at, at + 1 - min(origin + size, a.samples)));
        if ((unsigned)at >= a.samples) {
            ring = a.low == WRAPPED ? ring : NEVER;
            at = a.low == WRAPPED ? wrapped(at, a.samples) : 0;
        }
    }
};

INLINE Line column_of(const MembraneArguments &p, Tile tile, int x) { return Line(p.x, tile.x, STRIP_WIDTH, x); }
INLINE Line row_of(const MembraneArguments &p, Tile tile, int y) { return Line(p.y, tile.y, TILE_HEIGHT, y); }

// The present values of a tile's cells. A gap after each row spreads a column over the banks.
struct __align__(16) Board {
    static constexpr int PITCH = STRIP_SPAN + 16 / sizeof(real);
    real cells[TILE_SPAN * PITCH];

    INLINE Row &row(int lane, int y) { return *(Row *)(cells + PITCH * y + PER_LANE * lane); }
    INLINE static unsigned place_of(int x, int y) { return sizeof(real) * (PITCH * y + x); }
    INLINE real &cell(unsigned place) { return *(real *)((char *)cells + place); }
};
