// Indexing on one level of multigrid. Its last sample along each axis is linked to the first.
#pragma once
#include "sample.cuh"

// The indices of a sample and of its neighbours.
struct Site {
    int here, east, west, north, south;

    INLINE Site(const Level &l, int i, int j) {
        here = j * l.nx + i;
        east = i + 1 < l.nx ? here + 1 : here - i;
        west = i > 0 ? here - 1 : here + l.nx - 1;
        north = j + 1 < l.ny ? here + l.nx : i;
        south = j > 0 ? here - l.nx : (l.ny - 1) * l.nx + i;
    }
};

INLINE Sample sample_of(const Level &l) { return Sample({0, 0, l.nx, l.ny}); }
