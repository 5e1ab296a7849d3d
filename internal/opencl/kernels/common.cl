// What every program starts with. The host defines REAL, GROUP and the sizes that it must agree on.
//
// A launch is a grid of work-groups, each a row of GROUP items. The host may split it between two of its rows, so a
// kernel finds its row with get_global_id(1), which counts those of the earlier parts.
#pragma OPENCL FP_CONTRACT OFF
#if FLOAT64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define JOINED(a, b) a##b
#define VECTOR(type, n) JOINED(type, n)
typedef REAL real;
typedef VECTOR(REAL, 2) real2;
typedef VECTOR(REAL, 4) real4;

#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#define INLINE static inline __attribute__((always_inline))

#define COLUMN ((int)get_global_id(0))
#define ROW ((int)get_global_id(1))
#define GROUP_COLUMN ((int)get_group_id(0))
#define ITEM ((int)get_local_id(0))
#define PLACE (ROW * GROUP + ITEM) // in a list, of which each group takes the next part
#define WAIT() barrier(CLK_LOCAL_MEM_FENCE)

enum { VALUE, SLOPE_X, SLOPE_Y };

typedef struct {
    int x, y, nx, ny;
} Region;
