// Where the cells of a tile lie, in the membrane and in shared memory.
#pragma once
#include "row.cuh"

constexpr int TILE_SPAN = sizeof(real) == 4 ? TILE_SPAN_FLOAT32 : TILE_SPAN_FLOAT64;
constexpr int TILE_HEIGHT = TILE_SPAN - 2 * DEPTH;
constexpr int TILE_THREADS = 32 * TILE_WARPS;
constexpr int CELLS = STRIP_SPAN * TILE_SPAN; // halo included
constexpr int NEVER = 31;                     // the ring of a cell that lies outside the membrane

// A row or a column of a tile's cells.
struct Line {
    int at;   // its place in the membrane
    int ring; // 0 in the tile, 1 next to it, and so on

    Line() = default;

    INLINE Line(const MembraneAxis &a, int origin, int size, int cell) : at(origin + cell - DEPTH) {
        ring = max(0, max(origin - at, at + 1 - min(origin + size, a.samples)));
        if (at >= 0 && at < a.samples) {
            return;
        }
        ring = a.low == WRAPPED ? min(ring, NEVER - 1) : NEVER;
        at = a.low == WRAPPED ? wrap(at, a.samples) : 0;
    }
};

INLINE Line column_of(const MembraneArguments &p, Tile tile, int x) { return Line(p.x, tile.x, STRIP_WIDTH, x); }
INLINE Line row_of(const MembraneArguments &p, Tile tile, int y) { return Line(p.y, tile.y, TILE_HEIGHT, y); }

// The present values of a tile's cells. Each row is turned a little further, so that a column spreads over the banks.
struct Board {
    Row rows[TILE_SPAN][32];

    INLINE Row &row(int lane, int y) { return rows[y][(lane + y) & 31]; }
    INLINE real &cell(int x, int y) { return ((real *)rows[y])[(x + PER_LANE * y) & (STRIP_SPAN - 1)]; }
};
