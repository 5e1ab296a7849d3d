// The part of a tile that one thread keeps in registers: a few rows of four cells. A warp spans the tile.
// A set of a patch's cells is a word with a bit for each.
#pragma once
#include "special.cuh"

constexpr int ROWS = (TILE_SPAN + TILE_WARPS - 1) / TILE_WARPS;
static_assert(ROWS * PER_LANE <= 32 && PER_LANE == 4, "a word has four bits for each row of a patch");

constexpr unsigned ALL_CELLS = ~0u >> (32 - ROWS * PER_LANE);
INLINE unsigned cells_of_row(int r) { return 0xfu << (PER_LANE * r); }
INLINE unsigned cells_of_column(int k) { return 0x11111111u << k; }
INLINE unsigned cell_at(int r, int k) { return 1u << (PER_LANE * r + k); }

// Calls visit(r) for each row of a patch. The loop is unrolled, so r may index registers.
template <class Visit>
INLINE void each_row(Visit visit) {
#pragma unroll
    for (int r = 0; r < ROWS; r++) {
        visit(r);
    }
}

template <class Visit>
INLINE void each_cell(Visit visit) {
    each_row([&](int r) {
#pragma unroll
        for (int k = 0; k < PER_LANE; k++) {
            visit(r, k);
        }
    });
}

// Reports whether row r of a patch is on the board. The last warp's last row may lie past the halo.
INLINE bool on_board(int r) { return ROWS * (TILE_WARPS - 1) + r < TILE_SPAN || threadIdx.y < TILE_WARPS - 1; }

// Where a thread's patch lies in the membrane.
struct Place {
    int i[PER_LANE], j[ROWS];
    unsigned pinned = 0;         // the cells on a pinned side, or beyond any side
    unsigned special = 0;        // on a mirror or in an absorber
    unsigned needed = ALL_CELLS; // near enough to the tile for their first step to matter
    unsigned own = ALL_CELLS;    // in the tile itself

    INLINE Place(const MembraneArguments &p, Tile tile) {
        auto mark = [&](const MembraneAxis &a, Line line, unsigned cells) {
            pinned |= line.ring == NEVER || is_pinned(a, line.at) ? cells : 0;
            special |= is_special(a, line.at) ? cells : 0;
            needed &= line.ring >= p.steps ? ~cells : ~0u;
            own &= line.ring > 0 ? ~cells : ~0u;
            return line.at;
        };
#pragma unroll
        for (int k = 0; k < PER_LANE; k++) {
            i[k] = mark(p.x, column_of(p, tile, PER_LANE * threadIdx.x + k), cells_of_column(k));
        }
        each_row([&](int r) { j[r] = mark(p.y, row_of(p, tile, ROWS * threadIdx.y + r), cells_of_row(r)); });
    }

    // Reports whether a row can be read as one vector, as it can unless a side runs through it.
    INLINE bool is_whole() const {
        const bool follow = i[0] % PER_LANE == 0 && i[PER_LANE - 1] == i[0] + PER_LANE - 1;
        return follow || (i[0] | i[1] | i[2] | i[3]) == 0; // which is beyond a side, where any values will do
    }

    // Returns the cells that have a tap or a probe.
    INLINE unsigned driven(const MembraneArguments &p) const {
        unsigned cells = 0;
        if (p.driven && is_whole()) {
            each_row([&](int r) { cells |= (driven_from(p, i[0], j[r]) & 0xf) << (PER_LANE * r); });
        } else if (p.driven) {
            each_cell([&](int r, int k) { cells |= driven_from(p, i[k], j[r]) & 1 ? cell_at(r, k) : 0; });
        }
        return cells;
    }
};

struct Patch {
    Row now[ROWS], past[ROWS], stiffness[ROWS];
    unsigned special; // the cells that the stiffness does not describe. What is worked out here for them is replaced

    INLINE Patch(const MembraneArguments &p, const Place &at) {
        if (at.is_whole()) {
            each_row([&](int r) {
                now[r] = *(const Row *)(p.now + at.j[r] * p.pitch + at.i[0]);
                past[r] = *(const Row *)(p.before + at.j[r] * p.pitch + at.i[0]);
            });
        } else {
            each_cell([&](int r, int k) {
                now[r].v[k] = p.now[at.j[r] * p.pitch + at.i[k]];
                past[r].v[k] = p.before[at.j[r] * p.pitch + at.i[k]];
            });
        }
        if (p.index) {
            each_cell([&](int r, int k) { stiffness[r].v[k] = p.stiffness[p.index[at.j[r] * p.x.samples + at.i[k]]]; });
        } else {
            each_cell([&](int r, int k) { stiffness[r].v[k] = p.stiffness[0]; });
        }
        special = at.special | at.driven(p);
        each_cell([&](int r, int k) {
            real &own = stiffness[r].v[k];
            own = at.pinned & cell_at(r, k) ? 0 : own;
            // With no stiffness a held cell stays 0, but would not become so.
            const bool stirs = own == 0 && (now[r].v[k] != 0 || past[r].v[k] != 0);
            special |= own < 0 || stirs ? cell_at(r, k) : 0;
        });
        special &= at.needed;
    }

    template <bool Damped>
    INLINE void step(Board &board, const Material &c) {
        const int bottom = ROWS * threadIdx.y;
        const Row above = board.row(threadIdx.x, min(bottom + ROWS, TILE_SPAN - 1));
        Row south = board.row(threadIdx.x, max(bottom - 1, 0));
        each_row([&](int r) {
            const Row u = now[r];
            now[r] = next_row<Damped>(south, u, r + 1 < ROWS ? now[r + 1] : above, past[r], c, stiffness[r], 1);
            past[r] = u;
            south = u;
        });
    }

    // Writes the first and the last row, which the next warps need, or else all of them.
    INLINE void publish(Board &board, bool all) const {
        each_row([&](int r) {
            if (on_board(r) && (all || r == 0 || r == ROWS - 1)) {
                board.row(threadIdx.x, ROWS * threadIdx.y + r) = now[r];
            }
        });
    }

    INLINE void collect(Board &board) {
        each_row([&](int r) {
            if (on_board(r)) {
                now[r] = board.row(threadIdx.x, ROWS * threadIdx.y + r);
            }
        });
    }
};
