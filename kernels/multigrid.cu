// Conjugate gradients and their multigrid preconditioner. The Go in package cpu defines each kernel.
#include "sample.cuh"

struct Site {
    int here, east, west, north, south;

    INLINE Site(const Level &l, int i, int j)
        : here(j * l.nx + i), east(i + 1 < l.nx ? here + 1 : here - i), west(i > 0 ? here - 1 : here + l.nx - 1),
          north(j + 1 < l.ny ? here + l.nx : i), south(j > 0 ? here - l.nx : (l.ny - 1) * l.nx + i) {}
};

// Returns the flux from a sample to its neighbours.
template <class T> INLINE T outflow(const Level &l, Site s, T u, T east, T west, T north, T south) {
    return (l.east[s.here] * (u - east) + l.east[s.west] * (u - west)) + (l.north[s.here] * (u - north) + l.north[s.south] * (u - south));
}

template <class T> INLINE T outflow(const Level &l, Site s, const T *u) {
    return outflow(l, s, u[s.here], u[s.east], u[s.west], u[s.north], u[s.south]);
}

INLINE Sample sample_of(const Level &l) { return Sample({0, 0, l.nx, l.ny}); }
INLINE int list_index() { return (blockIdx.x * BLOCK_Y + threadIdx.y) * BLOCK_X + threadIdx.x; }

// Each block takes a span.
KERNEL set_spans(MultigridArguments p) {
    const Span s = p.spans[blockIdx.x];
    for (int k = s.y * p.level.nx + s.lo + threadIdx.y * BLOCK_X + threadIdx.x; k < s.y * p.level.nx + s.hi; k += BLOCK_X * BLOCK_Y) {
        if (p.vector) p.vector[k] = s.value;
        else p.level.east[k] = p.level.north[k] = s.value, p.level.leak[k] = 0;
    }
}

KERNEL set_nodes(MultigridArguments p) {
    if (list_index() >= p.count) return;
    const Node n = p.nodes[list_index()];
    p.level.east[n.sample] = n.east, p.level.north[n.sample] = n.north, p.level.leak[n.sample] = n.leak;
}

KERNEL coarsen(MultigridArguments p) {
    const Level &fine = p.level, &l = p.coarse;
    const Sample s = sample_of(l);
    if (!s.inside) return;
    float east = 0, north = 0, leak = 0, strongest = 0;
    const int right = min(2 * s.i + 1, fine.nx - 1), top = min(2 * s.j + 1, fine.ny - 1);
    for (int j = 2 * s.j; j <= top; j++) {
        for (int i = 2 * s.i; i <= right; i++) {
            const Site f(fine, i, j);
            leak += fine.leak[f.here];
            strongest = max(max(strongest, max(fine.east[f.here], fine.east[f.west])), max(fine.north[f.here], fine.north[f.south]));
            if (i == right && l.nx > 1) east += fine.east[f.here];
            if (j == top && l.ny > 1) north += fine.north[f.here];
        }
    }
    if (strongest > 0) leak /= 1 + leak * p.weight / strongest;
    l.east[s.at(l.nx)] = east / 2, l.north[s.at(l.nx)] = north / 2, l.leak[s.at(l.nx)] = leak;
}

KERNEL invert(MultigridArguments p) {
    const Level &l = p.level;
    const Sample s = sample_of(l);
    if (!s.inside) return;
    const Site k(l, s.i, s.j);
    const float diagonal = l.east[k.here] + l.east[k.west] + l.north[k.here] + l.north[k.south] + l.leak[k.here];
    l.inverse[k.here] = diagonal > 0 ? 1 / diagonal : 0;
}

KERNEL relax(MultigridArguments p) {
    const Level &l = p.level;
    const Sample s = sample_of(l);
    if (!s.inside) return;
    const Site k(l, s.i, s.j);
    const float step = p.weight * l.inverse[k.here], r = l.r[k.here];
    if (p.from == ZERO) {
        l.spare[k.here] = step * r;
        return;
    }
    float z = l.z[k.here], east = l.z[k.east], west = l.z[k.west], north = l.z[k.north], south = l.z[k.south];
    if (p.from == CORRECTED) {
        auto coarse = [&](int i, int j) { return p.coarse.z[j / 2 * p.coarse.nx + i / 2]; };
        z += coarse(s.i, s.j);
        east += coarse(s.i + 1 < l.nx ? s.i + 1 : 0, s.j), west += coarse(s.i > 0 ? s.i - 1 : l.nx - 1, s.j);
        north += coarse(s.i, s.j + 1 < l.ny ? s.j + 1 : 0), south += coarse(s.i, s.j > 0 ? s.j - 1 : l.ny - 1);
    }
    l.spare[k.here] = z + step * (r - (outflow(l, k, z, east, west, north, south) + l.leak[k.here] * z));
}

KERNEL restrict_residual(MultigridArguments p) {
    const Level &l = p.level;
    const Sample s = sample_of(p.coarse);
    if (!s.inside) return;
    float sum = 0;
#pragma unroll
    for (int corner = 0; corner < 4; corner++) {
        const int i = 2 * s.i + corner % 2, j = 2 * s.j + corner / 2;
        if (i >= l.nx || j >= l.ny) continue;
        const Site k(l, i, j);
        sum += l.r[k.here] - (outflow(l, k, l.z) + l.leak[k.here] * l.z[k.here]);
    }
    p.coarse.r[s.at(p.coarse.nx)] = sum;
}

// Each block takes a row, and leaves the sum of term(i, j) over it in values.
template <class Term> INLINE void sum_rows(const MultigridArguments &p, Term term) {
    __shared__ double warps[BLOCK_Y];
    double sum = 0;
    for (int i = threadIdx.y * BLOCK_X + threadIdx.x; i < p.level.nx; i += BLOCK_X * BLOCK_Y) sum += term(i, int(blockIdx.x));
    for (int gap = BLOCK_X / 2; gap > 0; gap /= 2) sum += __shfl_xor_sync(~0u, sum, gap);
    if (threadIdx.x == 0) warps[threadIdx.y] = sum;
    __syncthreads();
    if (threadIdx.x > 0 || threadIdx.y > 0) return;
    for (int w = 1; w < BLOCK_Y; w++) sum += warps[w];
    p.values[blockIdx.x] = sum;
}

KERNEL load(MultigridArguments p) {
    sum_rows(p, [&](int i, int j) {
        const int k = j * p.level.nx + i;
        const double source = (p.array ? p.array[j * p.pitch + i] : 0) + p.scalar;
        return p.residual[k] = p.level.inverse[k] != 0 ? p.weights[i] * p.weights[p.level.nx + j] * source : 0;
    });
}

KERNEL squares(MultigridArguments p) {
    sum_rows(p, [&](int i, int j) { return p.residual[j * p.level.nx + i] * p.residual[j * p.level.nx + i]; });
}

KERNEL multiply(MultigridArguments p) {
    sum_rows(p, [&](int i, int j) {
        const Site k(p.level, i, j);
        return (p.product[k.here] = outflow(p.level, k, p.direction)) * p.direction[k.here];
    });
}

KERNEL advance(MultigridArguments p) {
    sum_rows(p, [&](int i, int j) {
        const int k = j * p.level.nx + i;
        const double left = p.residual[k] - p.scalar * p.product[k], next = p.solution[k] + p.scalar * p.direction[k];
        p.solution[k] = next, p.residual[k] = left, p.level.r[k] = left;
        return left * left;
    });
}

KERNEL align(MultigridArguments p) {
    sum_rows(p, [&](int i, int j) { return p.residual[j * p.level.nx + i] * p.level.z[j * p.level.nx + i]; });
}

KERNEL turn(MultigridArguments p) {
    const Sample s = sample_of(p.level);
    if (s.inside) p.direction[s.at(p.level.nx)] = p.level.z[s.at(p.level.nx)] + p.scalar * p.direction[s.at(p.level.nx)];
}

KERNEL gather(MultigridArguments p) {
    if (list_index() < p.count) p.values[list_index()] = p.vector[p.samples[list_index()]];
}

KERNEL add(MultigridArguments p) {
    if (list_index() < p.count) p.vector[p.samples[list_index()]] += p.values[list_index()];
}
