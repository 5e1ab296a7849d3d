// The interface between Go and the vector kernels. Package backend gives the meaning of each field.
#pragma once
#include <stdint.h>

#ifdef __x86_64__
#define WIDE_VECTORS 1
#else
#define WIDE_VECTORS 0
#endif

// A void pointer leads to numbers in the working precision.

enum { PINNED, MIRRORED, WRAPPED };
enum { WEST, EAST, SOUTH, NORTH };

// runs.go explains these.
enum {
    HELD = 1 << 0,
    DAMPED = 1 << 1,
    GRADED = 1 << 2,
    EDGED = 1 << 3,
    CUT = 1 << 4,
    AT_END = 1 << 5,
    LOW_LAYER = 1 << 6,
    HIGH_LAYER = 1 << 7,
    ROW_LAYER = 1 << 8,
};
enum { BLOCK_ROWS = 32 };

typedef struct {
    int32_t end, traits, material, grades;
} Run;

typedef struct {
    Run *runs;
    int32_t *first;
    void *numbers;
} Block;

typedef struct {
    int32_t sample, channel;
    double weight;
} Tap;

typedef struct {
    int samples, low, high, low_pad, high_pad;
} MembraneAxis;

typedef struct {
    MembraneAxis x, y;
    void *state[2]; // step s reads state[s % 2], and overwrites the other
    int pitch;
    void *memory;
    int memory_stride_x, memory_stride_y;
    void *layers[3]; // of the absorbers to the west and the east for each vector of a row, and then for each row in one
    Block *blocks;
    Tap *taps;
    int32_t *probes;
    int32_t *first_tap, *first_probe; // of each row, and one past the last row
    double *signals, *records, *squares;
    int channels, steps;
    int turn; // rows that one step takes before the next follows
} Sweep;

// Rows [lo + k·lo_drift, hi + k·hi_drift) take step first_step + k, for each k below steps.
typedef struct {
    int lo, hi, lo_drift, hi_drift, first_step, steps;
} Trapezoid;

enum { MAX_STAGES = 16 };
enum { VALUE, SLOPE_X, SLOPE_Y };

typedef struct {
    int samples, length, phases;
    int quarter;                // whether the phases are shifted by a quarter of a bin
    double low_sign, high_sign; // of the mirrors, or 0
    double low_weight, high_weight;
    int low_vanishes[2], high_vanishes[2]; // for a value, and for a slope
    void *turn[2], *k2[2], *slope[2];      // for each phase

    int size, stages; // of the FFT, which is longer than length if there is a chirp
    int radix[MAX_STAGES];
    void *twiddle[MAX_STAGES];
    int32_t *position;    // where the FFT leaves each bin
    void *chirp, *filter; // for Bluestein's algorithm, or null
} SpectralAxis;

typedef struct {
    SpectralAxis x, y;
    int bins_per_column;
    int groups_per_phase; // a group is one column for each lane of a vector
    void *work;           // group by group, a complex vector for each row
    int work_pitch;
    void *kx2;   // a complex vector for each group
    void *green; // group by group, a vector for each |ky|; or null
    void *source, *target;
    int pitch, derivative;
    double scale;
    int line; // complex vectors in each of a worker's three lines of scratch
} Solve;

enum { ROWS_FORWARD, COLUMNS, ROWS_BACKWARD, COLUMNS_POWER, PASSES };

enum { SMOOTHING_STEPS = 3 };
enum { GROUP = 16, UNEVEN = -1 };

// Some groups of samples of a row, up to end. Unless the conductance is UNEVEN, all their links have it and none leaks.
typedef struct {
    int32_t end;
    float conductance;
} Stretch;

typedef struct {
    int nx, ny;
    float *east, *north, *leak, *inverse, *r, *z, *spare;
    Stretch *stretches; // row by row, with room for one a group
} Level;

typedef struct {
    Level level, coarse;
    float weights[SMOOTHING_STEPS];
    double *solution, *residual, *direction, *product;
    double *row_sums;
    double scalar;
} Multigrid;

enum { SURVEY, DESCEND, ASCEND, MULTIPLY, ADVANCE, ALIGN, TURN, LOOPS };

enum { CORE_END = 40, BOYS_ROWS = 8, BOYS_TERMS = 10 };

typedef struct {
    double x, y, strength, sharpness, core;
} Ball;

typedef struct {
    const Ball *balls;
    const double *boys; // the table of F₀ for a value, and of F₁ for a slope
    int count, derivative, nx, j;
    double *sums;
} BallRow;

// A matrix whose rows start stride apart, each on a whole vector.
typedef struct {
    void *values;
    int64_t count, stride;
} Rows;

typedef struct {
    void (*sweep)(const Sweep *, Trapezoid);
    void (*pass[PASSES])(const Solve *, int part, void *scratch);
    void (*loop[LOOPS])(const Multigrid *, int lo, int hi, float *scratch);
    void (*balls)(const BallRow *);
    void (*add_products)(void *sums, Rows a, Rows b, int length);
    void (*combine)(Rows dst, Rows src, const void *weights, int length);
} Kernels;

const Kernels *find_kernels(int vector_bytes, int real_bytes);
void run_sweep(const Kernels *, const Sweep *, Trapezoid);
void run_pass(const Kernels *, int pass, const Solve *, int part, void *scratch);
void run_loop(const Kernels *, int loop, const Multigrid *, int lo, int hi, float *scratch);
void run_balls(const Kernels *, const BallRow *);
void run_add_products(const Kernels *, void *sums, Rows a, Rows b, int length);
void run_combine(const Kernels *, Rows dst, Rows src, const void *weights, int length);
