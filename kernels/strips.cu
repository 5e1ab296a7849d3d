// DEPTH steps of a uniform part of the membrane, in one pass over memory.
//
// A warp streams up a strip, four samples a thread. It keeps three rows of every time level in registers,
// and each level trails the one before by a row:
//
//     row r      level 0 (just loaded)
//     row r−1    level 0   level 1 (new)
//     row r−2    level 0   level 1   level 2 (new)
//     row r−3              level 1   level 2   ...
//
// Neighbours in a row come by shuffle. Each step spoils one more sample at each side, so the strip reads a
// halo of DEPTH, and writes its middle to a second pair of arrays.
#include "row.cuh"

INLINE Row choose(bool first, const Row &a, const Row &b) {
    Row r;
#pragma unroll
    for (int k = 0; k < PER_LANE; k++) {
        r.v[k] = first ? a.v[k] : b.v[k];
    }
    return r;
}

// The columns of a thread, in a strip that may reach past the array. Beyond a side they are the wrapped or
// mirrored samples. Since east + west commutes, those evolve exactly as their originals.
template <bool Scattered>
struct Columns {
    int at[PER_LANE];
    unsigned pinned = 0; // a bit for each column on a pinned side, or beyond one

    INLINE Columns(const MembraneAxis &a, int first) {
#pragma unroll
        for (int k = 0; k < PER_LANE; k++) {
            int i = a.low == WRAPPED ? wrap(first + k, a.samples) : first + k;
            while ((i < 0 && a.low == MIRRORED) || (i >= a.samples && a.high == MIRRORED)) {
                i = i < 0 ? -i : 2 * (a.samples - 1) - i;
            }
            const bool outside = i < 0 || i >= a.samples;
            pinned |= (outside || is_pinned(a, i)) << k;
            at[k] = outside ? 0 : i;
        }
    }

    INLINE Row load(const real *array, int row_start) const {
        auto sample = [&](int k) { return array + (row_start + at[k]); };
        return Scattered ? Row{*sample(0), *sample(1), *sample(2), *sample(3)} : *(const Row *)sample(0);
    }

    INLINE Row unless_pinned(Row r) const {
#pragma unroll
        for (int k = 0; k < PER_LANE; k++) {
            r.v[k] = (pinned >> k) & 1 ? 0 : r.v[k];
        }
        return r;
    }
};

// The loop has no branches, so that the levels overlap, and pinned sides need no loop of their own, since two
// would not fit the instruction cache together.
// An awkward strip is one that meets a mirror, or wraps within a thread.
template <bool Damped, bool Awkward>
INLINE void stream(const MembraneArguments &p, const Strip strip, const Material c) {
    const int x = strip.x - DEPTH + PER_LANE * threadIdx.x;
    const int last = p.y.samples - 1;
    const bool writes = x >= strip.x && x < strip.x + STRIP_WIDTH && x < p.x.samples;
    const int start = strip.y - DEPTH;
    const int stop = strip.end_y + DEPTH;
    const Columns<Awkward> columns(p.x, x);
    const Row stiffness = columns.unless_pinned({c.k, c.k, c.k, c.k});

    // Rows past the array are read from its other end. Unless the axis wraps, the side keeps them out.
    int loaded = wrap(start - 1, last + 1);
    auto fetch = [&](Row &now, Row &past) {
        past = columns.load(p.before, loaded * p.pitch);
        loaded = loaded == last ? 0 : loaded + 1;
        now = columns.load(p.now, loaded * p.pitch);
        // The registers hold too few rows in flight, so one more waits in the cache. Any further ahead is slower.
        const int later = min(loaded + (sizeof(real) == 4 ? 2 : 1), last) * p.pitch + columns.at[0];
        prefetch(p.now + later);
        prefetch(p.before + later);
    };

    // The loop takes three rows a turn, so that the rows of a level rotate by renaming, not by copying.
    constexpr int AHEAD = sizeof(real) == 4 && !Awkward ? 3 : 1; // rows being fetched, as registers allow
    Row level[DEPTH + 1][3] = {};
    Row coming[AHEAD], coming_past[AHEAD];
#pragma unroll
    for (int k = 0; k < AHEAD; k++) {
        fetch(coming[k], coming_past[k]);
    }
    unsigned pinned = 0; // bit t is set if level t is on a pinned row
#pragma unroll 1
    for (int turn = start; turn < stop; turn += 3) {
#pragma unroll
        for (int north = 0; north < 3; north++) {
            const int r = turn + north;
            const int south = (north + 1) % 3;
            const int middle = (north + 2) % 3;
            level[0][north] = columns.unless_pinned(coming[north % AHEAD]);
            const Row oldest = columns.unless_pinned(coming_past[north % AHEAD]);
            fetch(coming[north % AHEAD], coming_past[north % AHEAD]);
            pinned = 2 * pinned + is_pinned(p.y, r);
#pragma unroll
            for (int t = 1; t <= DEPTH; t++) {
                Row *u = level[t - 1];
                if (Awkward) {
                    u[south] = choose(r == t && p.y.low == MIRRORED, u[north], u[south]);
                    u[north] = choose(r - last == t && p.y.high == MIRRORED, u[south], u[north]);
                }
                const Row &past = t == 1 ? oldest : level[t - 2][south];
                const real free = pinned & (1 << t) ? 0 : 1;
                level[t][north] = next_row<Damped>(u[south], u[middle], u[north], past, c, stiffness, free);
            }
            const int j = r - DEPTH;
            if (writes && j >= strip.y && j < strip.end_y) { // the last thread may spill into the row's padding
                *(Row *)(p.new_now + (j * p.pitch + x)) = level[DEPTH][north];
                *(Row *)(p.new_before + (j * p.pitch + x)) = level[DEPTH - 1][middle];
            }
        }
    }
}

INLINE void clear(const MembraneArguments &p, const Strip strip) {
    const int x = strip.x + PER_LANE * threadIdx.x;
    if (x >= strip.x + STRIP_WIDTH || x >= p.x.samples) {
        return;
    }
    for (int j = strip.y; j < strip.end_y; j++) {
        *(Row *)(p.new_before + j * p.pitch + x) = {};
        *(Row *)(p.new_now + j * p.pitch + x) = {};
    }
}

constexpr int BLOCKS_PER_MULTIPROCESSOR = 8 / STRIPS_PER_BLOCK; // which leaves a thread 255 registers

KERNEL __launch_bounds__(32 * STRIPS_PER_BLOCK, BLOCKS_PER_MULTIPROCESSOR) strips(MembraneArguments p) {
    // The shuffle shows the compiler that a warp agrees.
    const int k = __shfl_sync(~0u, blockIdx.x * STRIPS_PER_BLOCK + threadIdx.y, 0);
    if (k >= p.strip_count) {
        return;
    }
    const Strip strip = p.strips[k];
    const Material c = p.materials[strip.material];
    if (c.gain == 0) {
        clear(p, strip);
    } else if (c.gain == 1 && c.drag == 1) {
        if (strip.awkward) {
            stream<false, true>(p, strip, c);
        } else {
            stream<false, false>(p, strip, c);
        }
    } else {
        if (strip.awkward) {
            stream<true, true>(p, strip, c);
        } else {
            stream<true, false>(p, strip, c);
        }
    }
}
