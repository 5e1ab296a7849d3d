// Compiles every kernel for one REAL and one VECTOR_BYTES.
#include "kernels.h"

#if VECTOR_BYTES == 16 || WIDE_VECTORS

#include "unaligned_stack.h"
#include "vector.h"
#include "passes.h"
#include "multigrid.h"
#include "algebra.h"
#include "sweep.h" // which turns fused multiply-adds off from here on
#include "balls.h"

#define JOIN(bytes, type) kernels_##bytes##_##type
#define VARIANT(bytes, type) JOIN(bytes, type)

const Kernels VARIANT(VECTOR_BYTES, REAL) = {
    sweep,
    {rows_forward, columns, rows_backward, columns_power},
    {survey, descend, ascend, multiply_direction, advance, align, turn_direction},
    sum_balls,
    add_products,
    combine_rows,
};

#endif
