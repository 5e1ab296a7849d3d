// The vectors among which modes are sought. The Go in package cpu defines each kernel.
#include "level.cuh"

enum { THREADS = BLOCK_X * BLOCK_Y };

INLINE int thread_number() { return threadIdx.y * BLOCK_X + threadIdx.x; }
INLINE Sample sample_of(const Basis &b) { return Sample({0, 0, b.nx, b.ny}); }
INLINE double *vector_of(const Basis &b, int k) { return b.vectors + (size_t)k * b.nx * b.ny; }

// Returns A·u at a sample.
INLINE double force(const Basis &b, const double *u, int sample) {
    const Site s({b.nx, b.ny}, sample % b.nx, sample / b.nx);
    auto drop = [&](int to) { return u[sample] - u[to]; };
    const double along_x = b.east[sample] * drop(s.east) + b.east[s.west] * drop(s.west);
    const double along_y = b.north[sample] * drop(s.north) + b.north[s.south] * drop(s.south);
    return along_x + along_y + b.leak[sample] * u[sample];
}

KERNEL randomise(BasisArguments p) {
    const Sample s = sample_of(p.basis);
    const int here = s.at(p.basis.nx);
    if (!s.inside || p.basis.mass[here] == 0) {
        return;
    }
    unsigned long long z = ((unsigned long long)(p.first + 1) << 32 | here) * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    vector_of(p.basis, p.first)[here] = ((z >> 11) * 0x1p-52 - 1) / sqrt(p.basis.mass[here]);
}

KERNEL refine(BasisArguments p) {
    const Sample s = sample_of(p.basis);
    const int here = s.at(p.basis.nx);
    if (!s.inside || p.basis.mass[here] == 0) {
        return;
    }
    const Blend x = p.x[s.i], y = p.y[s.j];
    int at[4];
    double weight[4];
    double total = 0;
    for (int c = 0; c < 4; c++) {
        at[c] = (c / 2 ? y.hi : y.lo) * p.coarse.nx + (c % 2 ? x.hi : x.lo);
        weight[c] = (c % 2 ? x.share : 1 - x.share) * (c / 2 ? y.share : 1 - y.share);
        total += p.coarse.mass[at[c]] > 0 ? weight[c] : 0;
    }
    for (int k = 0; k < p.end; k++) {
        double sum = 0;
        for (int c = 0; c < 4; c++) {
            sum += weight[c] * vector_of(p.coarse, k)[at[c]];
        }
        vector_of(p.basis, k)[here] = total > 0 ? sum / total : 0;
    }
}

KERNEL load(BasisArguments p) {
    const Sample s = sample_of(p.basis);
    if (!s.inside) {
        return;
    }
    const int here = s.at(p.basis.nx);
    const double *u = vector_of(p.basis, p.first);
    p.level[here] = p.stiffness * force(p.basis, u, here) + p.mass * p.basis.mass[here] * u[here];
}

KERNEL store(BasisArguments p) {
    const Sample s = sample_of(p.basis);
    const int here = s.at(p.basis.nx);
    if (s.inside && p.basis.mass[here] > 0) {
        vector_of(p.basis, p.first)[here] = p.level[here];
    }
}

// Block (v, part) weighs vector first + v over every PRODUCT_PARTS-th stretch of samples, and each of its warps takes
// the products with some of the vectors. They are added to values, which holds a whole result for each part.
KERNEL products(BasisArguments p) {
    __shared__ double heavy[PRODUCT_SAMPLES], stiff[PRODUCT_SAMPLES];
    const int samples = p.basis.nx * p.basis.ny;
    const int part = blockIdx.y;
    const double *v = vector_of(p.basis, p.first + blockIdx.x);
    for (int lo = part * PRODUCT_SAMPLES; lo < samples; lo += PRODUCT_PARTS * PRODUCT_SAMPLES) {
        const int length = min(samples - lo, int(PRODUCT_SAMPLES));
        __syncthreads();
        for (int i = thread_number(); i < length; i += THREADS) {
            heavy[i] = p.basis.mass[lo + i] * v[lo + i];
            stiff[i] = force(p.basis, v, lo + i);
        }
        __syncthreads();
        for (int k = threadIdx.y; k < p.end; k += BLOCK_Y) {
            const double *u = vector_of(p.basis, k) + lo;
            double mass = 0, stiffness = 0;
            for (int i = threadIdx.x; i < length; i += BLOCK_X) {
                mass += u[i] * heavy[i];
                stiffness += u[i] * stiff[i];
            }
            for (int gap = BLOCK_X / 2; gap > 0; gap /= 2) {
                mass += __shfl_xor_sync(~0u, mass, gap);
                stiffness += __shfl_xor_sync(~0u, stiffness, gap);
            }
            if (threadIdx.x == 0) {
                double *sums = p.values + 2 * ((part * p.end + k) * (p.end - p.first) + blockIdx.x);
                sums[0] += mass;
                sums[1] += stiffness;
            }
        }
    }
}

// Each block copies a few samples of every source, and then overwrites them. values holds the weights.
KERNEL combine(BasisArguments p) {
    __shared__ double old[MAX_VECTORS][COMBINED_SAMPLES];
    const int place = thread_number() % COMBINED_SAMPLES;
    const int first = thread_number() / COMBINED_SAMPLES;
    const int here = blockIdx.x * COMBINED_SAMPLES + place;
    const bool inside = here < p.basis.nx * p.basis.ny;
    for (int u = first; inside && u < p.sources; u += THREADS / COMBINED_SAMPLES) {
        old[u][place] = vector_of(p.basis, u)[here];
    }
    __syncthreads();
    for (int v = first; inside && v < p.end; v += THREADS / COMBINED_SAMPLES) {
        double sum = 0;
        for (int u = 0; u < p.sources; u++) {
            sum += p.values[u * p.end + v] * old[u][place];
        }
        vector_of(p.basis, v)[here] = sum;
    }
}
