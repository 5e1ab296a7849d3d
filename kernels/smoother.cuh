// All the Jacobi steps of a multigrid smoother, in one launch.
#pragma once
#include "level.cuh"

// A square of a level with its halo, on which a block takes all the steps of a smoother. The estimate is
// traded through shared memory, and all else about a sample stays in its thread's registers.
struct Square {
    static constexpr int ROWS = BLOCK_X / BLOCK_Y; // for each thread
    using Plane = float[BLOCK_X][BLOCK_X];

    struct Point {
        int i, j;
        bool own; // whether it is no part of the halo
        float east, west, north, south, leak, inverse, r, z;
    };

    Point points[ROWS];
    Plane &plane;

    INLINE static int row(int k) { return threadIdx.y * ROWS + k; }

    // Finds the sample at a place in the square, along one axis, and returns whether it is the block's own.
    INLINE static bool locate(int block, int place, int n, int &i) {
        i = block * SMOOTHED_WIDTH + place - SMOOTHING_STEPS;
        const bool own = place >= SMOOTHING_STEPS && place < BLOCK_X - SMOOTHING_STEPS && i < n;
        if (i < 0 || i >= n) {
            i = (i % n + n) % n;
        }
        return own;
    }

    INLINE Square(const Level &l, Plane &plane) : plane(plane) {
        each([&](int k, Point &s) {
            s.own = locate(blockIdx.x, threadIdx.x, l.nx, s.i);
            s.own &= locate(blockIdx.y, row(k), l.ny, s.j);
            const Site at(l, s.i, s.j);
            s.east = l.east[at.here];
            s.west = l.east[at.west];
            s.north = l.north[at.here];
            s.south = l.north[at.south];
            s.leak = l.leak[at.here];
            s.inverse = l.inverse[at.here];
            s.r = l.r[at.here];
        });
    }

    template <class F>
    INLINE void each(F f) {
#pragma unroll
        for (int k = 0; k < ROWS; k++) {
            f(k, points[k]);
        }
    }

    INLINE void publish() {
        __syncthreads();
        each([&](int k, Point &s) { plane[row(k)][threadIdx.x] = s.z; });
        __syncthreads();
    }

    // Returns r − A·z, from the published z. It is meaningless on the outermost ring.
    INLINE float residual(int k, const Point &s) const {
        auto drop = [&](int dx, int dy) {
            return s.z - plane[(row(k) + dy) & (BLOCK_X - 1)][(threadIdx.x + dx) % BLOCK_X];
        };
        const float along_x = s.east * drop(1, 0) + s.west * drop(-1, 0);
        const float along_y = s.north * drop(0, 1) + s.south * drop(0, -1);
        return s.r - ((along_x + along_y) + s.leak * s.z);
    }

    INLINE void relax(float weight) {
        publish();
        each([&](int k, Point &s) { s.z += weight * s.inverse * residual(k, s); });
    }
};
