// What the membrane's kernels share. They are compiled without fused multiply-adds.
#pragma once
#include "sample.cuh"

constexpr int DEPTH = sizeof(real) == 4 ? DEPTH_FLOAT32 : DEPTH_FLOAT64;
constexpr int STRIP_WIDTH = STRIP_SPAN - 2 * DEPTH;

INLINE int wrap(int i, int n) { return (i % n + n) % n; }

INLINE int lower_neighbour(const MembraneAxis &a, int i) {
    if (i > 0) {
        return i - 1;
    }
    return a.low == WRAPPED ? a.samples - 1 : 1;
}

INLINE int upper_neighbour(const MembraneAxis &a, int i) {
    if (i < a.samples - 1) {
        return i + 1;
    }
    return a.high == WRAPPED ? 0 : i - 1;
}

INLINE bool is_pinned(const MembraneAxis &a, int i) {
    return (i == 0 && a.low == PINNED) || (i == a.samples - 1 && a.high == PINNED);
}

INLINE int material_at(const MembraneArguments &p, int i, int j) { return p.index ? p.index[j * p.x.samples + i] : 0; }

INLINE bool is_cut(const Material &c) { return (c.cut[0] != 0) | (c.cut[1] != 0) | (c.cut[2] != 0) | (c.cut[3] != 0); }

INLINE real link_weight(const Material &c, int link) { return 1 - c.cut[link]; }

INLINE real laplacian(const Material &c, real u, real west, real east, real south, real north) {
    const real sides = link_weight(c, EAST) * east + link_weight(c, WEST) * west;
    return ((sides + link_weight(c, NORTH) * north) + link_weight(c, SOUTH) * south) - c.centre * u;
}

INLINE bool is_held(const MembraneArguments &p, int i, int j) {
    return is_pinned(p.x, i) || is_pinned(p.y, j) || p.materials[material_at(p, i, j)].gain == 0;
}
