// The step of a row of plain samples that a warp holds, four to a thread.
#pragma once
#include "membrane.cuh"

constexpr int PER_LANE = STRIP_SPAN / 32;
static_assert(DEPTH % PER_LANE == 0, "a thread lies wholly inside the halo or wholly outside it");

struct __align__(16) Row {
    real v[PER_LANE];
};

// A pinned sample is +0, and stays so if its neighbours do not pull on it. So the stiffness, which is c.k in
// any other column, is 0 in a pinned one, and free, which is 1 in any other row, is 0 in a pinned one.
template <bool Damped>
INLINE Row next_row(const Row &south, const Row &u, const Row &north, const Row &past, const Material &c,
                    const Row &stiffness, real free) {
    const real left = __shfl_up_sync(~0u, u.v[PER_LANE - 1], 1);
    const real right = __shfl_down_sync(~0u, u.v[0], 1);
    Row next;
#pragma unroll
    for (int k = 0; k < PER_LANE; k++) {
        const real sides = (k + 1 < PER_LANE ? u.v[k + 1] : right) + (k > 0 ? u.v[k - 1] : left);
        // Multiplying by 1, 2 or 4 is exact, so fusing those products changes no bit.
        const real lap = fma(real(-4), u.v[k], (sides + north.v[k]) + south.v[k]);
        next.v[k] = fma(real(2), u.v[k], Damped ? -(c.drag * past.v[k]) : -past.v[k]);
        next.v[k] = fma(free, stiffness.v[k] * lap, next.v[k]);
        if (Damped) {
            next.v[k] *= c.gain;
        }
    }
    return next;
}
