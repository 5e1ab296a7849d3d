// go:build cgo

#include "kernels.h"

extern const Kernels kernels_16_float, kernels_16_double;
extern const Kernels kernels_32_float, kernels_32_double;
extern const Kernels kernels_64_float, kernels_64_double;

const Kernels *find_kernels(int vector_bytes, int real_bytes) {
#if WIDE_VECTORS
    if (vector_bytes == 64) {
        return real_bytes == 4 ? &kernels_64_float : &kernels_64_double;
    }
    if (vector_bytes == 32) {
        return real_bytes == 4 ? &kernels_32_float : &kernels_32_double;
    }
#endif
    return real_bytes == 4 ? &kernels_16_float : &kernels_16_double;
}

void run_sweep(const Kernels *kernels, const Sweep *sweep, Trapezoid rows) { kernels->sweep(sweep, rows); }

void run_pass(const Kernels *kernels, int pass, const Solve *solve, int part, void *scratch) {
    kernels->pass[pass](solve, part, scratch);
}

void run_loop(const Kernels *kernels, int loop, const Multigrid *multigrid, int lo, int hi, float *scratch) {
    kernels->loop[loop](multigrid, lo, hi, scratch);
}

void run_balls(const Kernels *kernels, const BallRow *row) { kernels->balls(row); }

void run_add_products(const Kernels *kernels, void *sums, Rows a, Rows b, int length) {
    kernels->add_products(sums, a, b, length);
}

void run_combine(const Kernels *kernels, Rows dst, Rows src, const void *weights, int length) {
    kernels->combine(dst, src, weights, length);
}
