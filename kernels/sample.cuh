// Indexing for kernels with one thread for each sample of a region.
#pragma once
#include "arguments.h"

#define KERNEL extern "C" __global__ void
#define INLINE __device__ __forceinline__

INLINE void prefetch(const void *p) { asm volatile("prefetch.global.L2 [%0];" ::"l"(p)); }

struct Sample {
    int i, j;
    bool inside;

    INLINE explicit Sample(Region r)
        : i(r.x + blockIdx.x * BLOCK_X + threadIdx.x), j(r.y + blockIdx.y * BLOCK_Y + threadIdx.y),
          inside(i < r.x + r.nx && j < r.y + r.ny) {}

    // The largest array has fewer than 2³¹ samples.
    INLINE int at(int pitch) const { return j * pitch + i; }
};
