// Each kernel takes one of these structs. Go includes this file too, so the two cannot disagree on a layout.
// Package backend gives the meaning of the fields.
#pragma once

#ifdef __CUDACC__
typedef REAL real;
struct __align__(2 * sizeof(real)) Complex {
    real re, im;
};

struct __align__(16) Material {
    real k, centre, drag, gain;
    real cut[4];
};

struct __align__(2 * sizeof(real)) Absorption {
    real keep[3], take[3];
};
#define POINTER(type) type *
#else
#define POINTER(type) unsigned long long
#endif

// Arrays

enum { BLOCK_X = 32, BLOCK_Y = 8 }; // threads of a kernel with one for each sample

typedef struct {
    int x, y, nx, ny;
} Region;

typedef struct {
    int y, lo, hi;
    double value;
} Span;

typedef struct {
    Region region;
    int x_factors, y_factors; // their places in a shared list
} Blob;

typedef struct {
    POINTER(real) out;
    POINTER(const real) a;
    POINTER(const real) b;
    int nx, pitch;
    Region region;
    double scale;
    int stride, axis, periodic;
    int count; // of blobs or indices
    POINTER(const Blob) blobs;
    POINTER(const Span) spans;
    POINTER(const double) factors;
    POINTER(const int) indices;
    POINTER(double) values;
} ArrayArguments;

// Balls of charge

enum { CORE_END = 40, BOYS_ROWS = 8, BOYS_TERMS = 10 };

typedef struct {
    double x, y, strength, sharpness, core;
} Ball;

typedef struct {
    POINTER(real) out;
    POINTER(const real) base;
    POINTER(const Ball) balls;
    POINTER(const double) boys; // the table of F₀ for a value, and of F₁ for a slope
    Region region;
    int pitch, count, derivative;
} BallArguments;

// The membrane

enum { PINNED, MIRRORED, WRAPPED };
enum { WEST, EAST, SOUTH, NORTH };
enum { ENERGY_BANDS = 16 };

// A launch takes up to DEPTH steps, and so reads a halo of that width.
enum { DEPTH_FLOAT32 = 12, DEPTH_FLOAT64 = 8 };
enum { STRIP_SPAN = 128, STRIPS_PER_BLOCK = 2 }; // samples across a strip, halo included
// A tile is as wide as a strip, and has so many rows, halo included. They fit the 48 KB that any GPU can share.
enum { TILE_SPAN_FLOAT32 = 80, TILE_SPAN_FLOAT64 = 47 };
enum { TILE_WARPS_FLOAT32 = 16, TILE_WARPS_FLOAT64 = 8 };

typedef struct {
    int samples, low, high, low_pad, high_pad;
} MembraneAxis;

typedef struct {
    int sample, channel;
    double weight;
} Tap;

typedef struct {
    int x, y, end_y, material, awkward;
} Strip;

typedef struct {
    int x, y;
} Tile;

typedef struct {
    MembraneAxis x, y;
    int pitch, memory_stride_x, memory_stride_y;
    POINTER(real) now;
    POINTER(real) before;
    POINTER(real) memory;
    POINTER(real) new_now;    // disturb reads its displacement here,
    POINTER(real) new_before; // and its velocity here
    POINTER(real) new_memory;
    POINTER(const Material) materials;
    POINTER(const real) stiffness; // of each material: its k, or 0 if it is held, or −1 if it needs more than that
    POINTER(const int) index;
    POINTER(const Absorption) absorber; // the layers across x, and then those across y

    int any_cut; // whether any material has a cut link
    int steps, strip_count, channels;
    POINTER(const Strip) strips;
    POINTER(const Tile) tiles; // or null, for all
    POINTER(const Tap) taps;
    POINTER(const int) probes;
    POINTER(const int) first_tap;
    POINTER(const int) first_probe;
    POINTER(unsigned) driven; // a bit for each place of an array that has a tap or a probe, or null if none has
    POINTER(const double) signals;
    POINTER(double) records;
    POINTER(double) squares;
    Region region;
} MembraneArguments;

// The spectral solve

enum { ROWS_FORWARD, COLUMNS, ROWS_BACKWARD, COLUMNS_POWER };
enum { VALUE, SLOPE_X, SLOPE_Y };
enum { PER_THREAD = 16 }; // elements of a line that a thread keeps in registers
enum { MAX_THREADS_FLOAT32 = 1024, MAX_THREADS_FLOAT64 = 512, LONG_THREADS = 256 };

typedef struct {
    int samples, length, phases;
    int quarter;             // whether the phases are shifted by a quarter of a bin
    int low_sign, high_sign; // of the mirrors, or 0
    float low_weight, high_weight;
    int low_vanishes, high_vanishes;
    int log_size;                // of the FFT
    int chirped;                 // whether that is longer than length, for Bluestein's algorithm
    int full;                    // whether every element of the FFT is a sample
    POINTER(const Complex) turn; // length + 1 for each phase
    POINTER(const Complex) chirp;
    POINTER(const Complex) filter;
} SpectralAxis;

typedef struct {
    SpectralAxis axis, across; // the one that is transformed, and the other
    int open;
    int bins_per_column, columns_per_phase;
    int log_lanes; // a block transforms several lines side by side
    int lines;
    int ahead; // how many lines later those are that a pass may start to fetch
    int pitch, work_pitch, derivative;
    double scale;
    POINTER(const real) source;
    POINTER(real) target;
    POINTER(Complex) work;   // column by column
    POINTER(Complex) result; // of the column pass; the same as work if that has one phase
    POINTER(const Complex) kx2;
    POINTER(const real) green;
    POINTER(const Complex) roots; // roots[n + k] = exp(−2πik/n), for each power of two n
    POINTER(Complex) scratch;     // two lines for each block of a long kernel
} SpectralArguments;

// Multigrid

// A smoother works on a square of BLOCK_X samples, of which each of its steps spoils a ring.
enum { SMOOTHING_STEPS = 3, SMOOTHED_WIDTH = BLOCK_X - 2 * SMOOTHING_STEPS };

typedef struct {
    int sample;
    float east, north, leak;
} Node;

typedef struct {
    int nx, ny;
    POINTER(float) east;
    POINTER(float) north;
    POINTER(float) leak;
    POINTER(float) inverse;
    POINTER(float) r;
    POINTER(float) z;
    POINTER(float) spare;
    POINTER(float) uniform; // for each square that a block smooths: its one conductance, or MIXED
} Level;

typedef struct {
    Level level, coarse;
    POINTER(const Level) smallest; // count of them: all that fit in one square
    POINTER(double) solution;
    POINTER(double) residual;
    POINTER(double) direction;
    POINTER(double) product;
    POINTER(double) vector; // whichever of those a list refers to, or else
    POINTER(float) levels;  // the array of all levels that it does
    POINTER(const real) array;
    POINTER(const double) weights;
    POINTER(const Span) spans;
    POINTER(const Node) nodes;
    POINTER(const int) samples;
    POINTER(double) values;
    double scalar;
    float resistance, smoother[SMOOTHING_STEPS];
    int pitch, count;
} MultigridArguments;

// The basis in which modes are sought

enum { MAX_VECTORS = 400 };
enum { PRODUCT_PARTS = 64, PRODUCT_SAMPLES = 1024 }; // partial sums, and samples that a block weighs at a time
enum { COMBINED_SAMPLES = 8 };                       // of each vector, that one block combines

typedef struct {
    int lo, hi;
    double share;
} Blend;

typedef struct {
    int nx, ny;
    POINTER(const double) mass;
    POINTER(const double) east;
    POINTER(const double) north;
    POINTER(const double) leak;
    POINTER(double) vectors; // one after another
} Basis;

typedef struct {
    Basis basis, coarse;
    int first, end; // the vectors that are set, or whose products are taken
    int sources;    // of a combination
    double stiffness, mass;
    POINTER(float) level; // r or z
    POINTER(const Blend) x;
    POINTER(const Blend) y;
    POINTER(double) values;
} BasisArguments;
