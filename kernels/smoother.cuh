// All the Jacobi steps of a multigrid smoother, in one launch.
#pragma once
#include "level.cuh"

// Marks a square that has a leak, or links of several conductances.
constexpr float MIXED = -1;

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

    INLINE static float &uniform(const Level &l) { return l.uniform[blockIdx.y * gridDim.x + blockIdx.x]; }

    INLINE Square(const Level &l, Plane &plane) : plane(plane) {
        each([&](int k, Point &s) {
            s.own = locate(blockIdx.x, threadIdx.x, l.nx, s.i);
            s.own &= locate(blockIdx.y, row(k), l.ny, s.j);
            s.r = l.r[s.j * l.nx + s.i];
        });
    }

    // Gives each point its links. Most squares have one conductance, which spares reading four arrays.
    INLINE void connect(const Level &l, float conductance) {
        if (conductance == MIXED) {
            each([&](int, Point &s) { read(l, s); });
            return;
        }
        Point alike = {};
        alike.east = alike.west = alike.north = alike.south = conductance;
        const float inverse = inverse_of(alike);
        each([&](int, Point &s) {
            s.east = s.west = s.north = s.south = conductance;
            s.leak = 0;
            s.inverse = inverse;
        });
    }

    INLINE static void read(const Level &l, Point &s) {
        const Site at(l, s.i, s.j);
        s.east = l.east[at.here];
        s.west = l.east[at.west];
        s.north = l.north[at.here];
        s.south = l.north[at.south];
        s.leak = l.leak[at.here];
        s.inverse = l.inverse[at.here];
    }

    INLINE static float inverse_of(const Point &s) {
        const float diagonal = s.east + s.west + s.north + s.south + s.leak;
        return diagonal > 0 ? 1 / diagonal : 0;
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

    // Sets left to r − A·z, from the published z. It is meaningless on the outermost ring.
    INLINE void residuals(float (&left)[ROWS]) {
        auto published = [&](int dx, int y) { return plane[y & (BLOCK_X - 1)][(threadIdx.x + dx) % BLOCK_X]; };
        each([&](int k, Point &s) {
            const float above = k + 1 < ROWS ? points[k + 1].z : published(0, row(ROWS));
            const float below = k > 0 ? points[k - 1].z : published(0, row(-1));
            const float along_x = s.east * (s.z - published(1, row(k))) + s.west * (s.z - published(-1, row(k)));
            const float along_y = s.north * (s.z - above) + s.south * (s.z - below);
            left[k] = s.r - ((along_x + along_y) + s.leak * s.z);
        });
    }

    INLINE void relax(float weight) {
        float left[ROWS];
        publish();
        residuals(left);
        each([&](int k, Point &s) { s.z += weight * s.inverse * left[k]; });
    }
};
