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
#include "membrane.cuh"

constexpr int PER_LANE = STRIP_SPAN / 32;
static_assert(DEPTH % PER_LANE == 0, "a thread lies wholly inside the halo or wholly outside it");

struct __align__(16) Row { real v[PER_LANE]; };

template <bool Damped>
INLINE Row next_row(const Row &south, const Row &u, const Row &north, const Row &past, const Material &c) {
    const real left = __shfl_up_sync(~0u, u.v[PER_LANE - 1], 1), right = __shfl_down_sync(~0u, u.v[0], 1);
    Row next;
#pragma unroll
    for (int k = 0; k < PER_LANE; k++) {
        const real sides = (k + 1 < PER_LANE ? u.v[k + 1] : right) + (k > 0 ? u.v[k - 1] : left);
        // Multiplying by 2 or 4 is exact, so fusing those products changes no bit.
        const real lap = fma(real(-4), u.v[k], (sides + north.v[k]) + south.v[k]);
        next.v[k] = fma(real(2), u.v[k], Damped ? -(c.drag * past.v[k]) : -past.v[k]) + c.k * lap;
        if (Damped) next.v[k] *= c.gain;
    }
    return next;
}

// The columns of a thread in a strip that may reach past the array. Beyond a side they are the wrapped or
// mirrored samples, negated beyond a pinned side. Since east + west commutes, those evolve exactly as their originals.
struct Columns {
    int at[PER_LANE];
    unsigned negated = 0;

    INLINE Columns(const MembraneAxis &a, int first) {
#pragma unroll
        for (int k = 0; k < PER_LANE; k++) {
            int i = a.low == WRAPPED ? wrap(first + k, a.samples) : first + k;
            while (i < 0 || i >= a.samples) {
                if ((i < 0 ? a.low : a.high) == PINNED) negated ^= 1 << k;
                i = i < 0 ? -i : 2 * (a.samples - 1) - i;
            }
            at[k] = i;
        }
    }

    INLINE Row load(const real *row) const {
        Row r;
#pragma unroll
        for (int k = 0; k < PER_LANE; k++) r.v[k] = __ldg(row + at[k]);
        return r;
    }

    INLINE Row with_signs(Row r) const {
#pragma unroll
        for (int k = 0; k < PER_LANE; k++) r.v[k] = negated >> k & 1 ? -r.v[k] : r.v[k];
        return r;
    }
};

template <bool Damped, bool Edge> INLINE void stream(const MembraneArguments &p, const Strip strip, const Material c) {
    const int x = strip.x - DEPTH + PER_LANE * threadIdx.x, last = p.y.samples - 1;
    const bool writes = x >= strip.x && x < strip.x + STRIP_WIDTH && x < p.x.samples;
    const bool wrapped = p.y.low == WRAPPED;
    const Columns columns(p.x, x);
    auto load = [&](const real *array, int j) {
        if (Edge && wrapped && (j < 0 || j > last)) j = wrap(j, last + 1);
        const real *row = array + min(max(j, 0), last) * p.pitch;
        return Edge ? columns.load(row) : *(const Row *)(row + x);
    };

    // The loop takes three rows a turn, so that the rows of a level rotate by renaming, not by copying.
    Row level[DEPTH + 1][3] = {}, coming[3], coming_past[3];
    const int start = strip.y - DEPTH, stop = strip.end_y + DEPTH;
#pragma unroll
    for (int k = 0; k < 3; k++) coming[k] = load(p.now, start + k), coming_past[k] = load(p.before, start + k - 1);

    for (int turn = start; turn < stop; turn += 3) {
#pragma unroll
        for (int north = 0; north < 3; north++) {
            const int r = turn + north, south = (north + 1) % 3, middle = (north + 2) % 3;
            level[0][north] = Edge ? columns.with_signs(coming[north]) : coming[north];
            const Row oldest = Edge ? columns.with_signs(coming_past[north]) : coming_past[north];
            if (r + 3 < stop) coming[north] = load(p.now, r + 3), coming_past[north] = load(p.before, r + 2);
#pragma unroll
            for (int t = 1; t <= DEPTH; t++) {
                Row *u = level[t - 1];
                const bool bottom = Edge && !wrapped && r - t == 0, top = Edge && !wrapped && r - t == last;
                const Row &past = t == 1 ? oldest : level[t - 2][south];
                if (!bottom && !top) {
                    level[t][north] = next_row<Damped>(u[south], u[middle], u[north], past, c);
                } else if ((bottom ? p.y.low : p.y.high) == PINNED) {
                    level[t][north] = {};
                } else {
                    const Row inner = bottom ? u[north] : u[south];
                    level[t][north] = next_row<Damped>(inner, u[middle], inner, past, c);
                }
            }
            const int j = r - DEPTH;
            if (writes && j >= strip.y && j < strip.end_y) { // the last thread may spill into the row's padding
                *(Row *)(p.new_now + j * p.pitch + x) = level[DEPTH][north];
                *(Row *)(p.new_before + j * p.pitch + x) = level[DEPTH - 1][middle];
            }
        }
    }
}

INLINE void clear(const MembraneArguments &p, const Strip strip) {
    const int x = strip.x + PER_LANE * threadIdx.x;
    if (x >= strip.x + STRIP_WIDTH || x >= p.x.samples) return;
    for (int j = strip.y; j < strip.end_y; j++)
        *(Row *)(p.new_now + j * p.pitch + x) = *(Row *)(p.new_before + j * p.pitch + x) = {};
}

constexpr int BLOCKS_PER_MULTIPROCESSOR = (sizeof(real) == 4 ? 12 : 8) / STRIPS_PER_BLOCK;

extern "C" __global__ __launch_bounds__(32 * STRIPS_PER_BLOCK, BLOCKS_PER_MULTIPROCESSOR) void strips(MembraneArguments p) {
    const int k = __shfl_sync(~0u, blockIdx.x * STRIPS_PER_BLOCK + threadIdx.y, 0); // shows the compiler that a warp agrees
    if (k >= p.strip_count) return;
    const Strip strip = p.strips[k];
    const Material c = p.materials[strip.material];
    const bool damped = c.gain != 1 || c.drag != 1;
    const bool edge = strip.x < DEPTH || strip.x + STRIP_WIDTH + DEPTH > p.x.samples ||
                      strip.y < DEPTH || strip.end_y + DEPTH > p.y.samples;
    if (c.gain == 0) clear(p, strip);
    else if (edge) damped ? stream<true, true>(p, strip, c) : stream<false, true>(p, strip, c);
    else damped ? stream<true, false>(p, strip, c) : stream<false, false>(p, strip, c);
}
