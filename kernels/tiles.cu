// Up to DEPTH steps of any part of the membrane: walls, media, absorbers, sources and probes.
//
// A block holds a tile and its halo in registers, a patch to each thread, and each step spoils one more ring of the
// halo. Warps trade their outer rows through a board in shared memory. The few special cells are dealt out afresh,
// so that they fill whole warps, and are stepped on that board.
#include "patch.cuh"

// The board's memory first serves to deal out the special cells.
union Shared {
    Board board;
    struct {
        int count;
        unsigned short cells[CELLS];
    } deal;
};

// Gives each thread its share of the tile's special cells. Returns how many the tile has.
INLINE int deal_specials(const MembraneArguments &p, Tile tile, unsigned cells, Shared &shared, Special *specials) {
    const int thread = 32 * threadIdx.y + threadIdx.x;
    if (thread == 0) {
        shared.deal.count = 0;
    }
    if (!__syncthreads_or(cells)) {
        return 0;
    }
    int slot = cells ? atomicAdd(&shared.deal.count, __popc(cells)) : 0;
    for (; cells; cells &= cells - 1) {
        const int bit = __ffs(cells) - 1;
        const int x = PER_LANE * threadIdx.x + bit % PER_LANE;
        const int y = ROWS * threadIdx.y + bit / PER_LANE;
        shared.deal.cells[slot] = STRIP_SPAN * y + x;
        slot++;
    }
    __syncthreads();
    const int count = shared.deal.count;
#pragma unroll 1
    for (int k = thread; k < count; k += TILE_THREADS) {
        const int cell = shared.deal.cells[k];
        describe(p, tile, cell % STRIP_SPAN, cell / STRIP_SPAN, specials[k / TILE_THREADS]);
    }
    __syncthreads();
    return count;
}

template <bool Damped, bool Summing>
INLINE void step_tile(const MembraneArguments &p) {
    __shared__ Shared shared;
    Board &board = shared.board;
    const Tile in_grid = {int(blockIdx.x) * STRIP_WIDTH, int(blockIdx.y) * TILE_HEIGHT};
    const Tile tile = p.tiles ? p.tiles[blockIdx.x] : in_grid;
    const Place at(p, tile);
    Patch patch(p, at);

    Special specials[ROWS * PER_LANE];
    const int count = deal_specials(p, tile, patch.special, shared, specials);
    const int share = (count + TILE_THREADS - 1 - 32 * threadIdx.y - threadIdx.x) / TILE_THREADS;
    auto each_special = [&](auto visit) {
#pragma unroll 1
        for (int k = 0; k < share; k++) {
            visit(specials[k]);
        }
    };
    // A special cell reads its neighbours from the board.
    const unsigned beside = __shfl_up_sync(~0u, patch.special, 1) | __shfl_down_sync(~0u, patch.special, 1);
    const bool is_read = (patch.special | beside) != 0;

    // The patch's own cells do not wrap.
    const int i = tile.x + PER_LANE * threadIdx.x - DEPTH;
    const int j = tile.y + ROWS * threadIdx.y - DEPTH;
    auto square_at = [&](int r, int k) -> double & { return p.squares[(j + r) * p.x.samples + i + k]; };
    double squares[ROWS][PER_LANE];
    if (Summing) {
        each_cell([&](int r, int k) { squares[r][k] = at.own & cell_at(r, k) ? square_at(r, k) : 0; });
    }

    const Material first = p.materials[0];
    patch.publish(board, is_read);
    __syncthreads();
#pragma unroll 1
    for (int step = 0; step < p.steps; step++) {
        each_special([&](Special &s) { step_special(p, s, board, step); });
        patch.step<Damped>(board, first);
        __syncthreads();
        patch.publish(board, is_read);
        __syncthreads();
        if (count > 0) {
#pragma unroll 4
            for (int k = 0; k < share; k++) {
                const Special::Result result = specials[k].result;
                board.cell(result.place) = result.value;
            }
            __syncthreads();
        }
        if (patch.special) {
            patch.collect(board);
        }
        if (Summing) {
            each_cell([&](int r, int k) { squares[r][k] += (double)patch.now[r].v[k] * patch.now[r].v[k]; });
        }
    }

    each_row([&](int r) {
        if (at.own & cell_at(r, 0)) { // the last thread may spill into the row's padding
            *(Row *)(p.new_now + ((j + r) * p.pitch + i)) = patch.now[r];
            *(Row *)(p.new_before + ((j + r) * p.pitch + i)) = patch.past[r];
        }
    });
    each_special([&](const Special &s) { store_memory(p, s); });
    if (Summing) {
        each_cell([&](int r, int k) {
            if (at.own & cell_at(r, k)) {
                square_at(r, k) = squares[r][k];
            }
        });
    }
}

KERNEL __launch_bounds__(TILE_THREADS, 1) tiles(MembraneArguments p) { step_tile<false, false>(p); }

// This one is for a membrane whose first material is damped.
KERNEL __launch_bounds__(TILE_THREADS, 1) damped_tiles(MembraneArguments p) { step_tile<true, false>(p); }

// This one also adds the square of each step to a sum.
KERNEL __launch_bounds__(TILE_THREADS, 1) summing_tiles(MembraneArguments p) { step_tile<true, true>(p); }
