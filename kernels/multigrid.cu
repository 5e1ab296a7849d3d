// Conjugate gradients and their multigrid preconditioner. The Go in package cpu defines each kernel.
#include "level.cuh"
#include "smoother.cuh"

// Returns the flux from a sample to its neighbours.
INLINE double outflow(const Level &l, Site s, const double *u) {
    auto drop = [&](int to) { return u[s.here] - u[to]; };
    const double along_x = l.east[s.here] * drop(s.east) + l.east[s.west] * drop(s.west);
    const double along_y = l.north[s.here] * drop(s.north) + l.north[s.south] * drop(s.south);
    return along_x + along_y;
}

INLINE int list_index() { return (blockIdx.x * BLOCK_Y + threadIdx.y) * BLOCK_X + threadIdx.x; }

// Each block takes a span. The weights, if there are any, are the factors of the columns.
KERNEL set_spans(MultigridArguments p) {
    const Span s = p.spans[blockIdx.x];
    const int first = s.y * p.level.nx + s.lo + threadIdx.y * BLOCK_X + threadIdx.x;
    for (int k = first; k < s.y * p.level.nx + s.hi; k += BLOCK_X * BLOCK_Y) {
        if (p.vector) {
            p.vector[k] = s.value;
        } else {
            const int i = k - s.y * p.level.nx;
            p.level.east[k] = p.weights ? s.value * p.weights[i] : s.value;
            p.level.north[k] = p.weights ? s.value * p.weights[p.level.nx + i] : s.value;
            p.level.leak[k] = 0;
        }
    }
}

KERNEL set_nodes(MultigridArguments p) {
    if (list_index() >= p.count) {
        return;
    }
    const Node n = p.nodes[list_index()];
    p.level.east[n.sample] = n.east;
    p.level.north[n.sample] = n.north;
    p.level.leak[n.sample] = n.leak;
}

// The scalar is the network's rim.
KERNEL coarsen(MultigridArguments p) {
    const Level &fine = p.level;
    const Level &l = p.coarse;
    const Sample s = sample_of(l);
    if (!s.inside) {
        return;
    }
    float east = 0, north = 0, leak = 0, strongest = 0;
    const int right = min(2 * s.i + 1, fine.nx - 1);
    const int top = min(2 * s.j + 1, fine.ny - 1);
    for (int j = 2 * s.j; j <= top; j++) {
        for (int i = 2 * s.i; i <= right; i++) {
            const Site f(fine, i, j);
            leak += fine.leak[f.here];
            strongest = max(strongest, max(fine.east[f.here], fine.east[f.west]));
            strongest = max(strongest, max(fine.north[f.here], fine.north[f.south]));
            if (i == right && l.nx > 1) {
                east += fine.east[f.here];
            }
            if (j == top && l.ny > 1) {
                north += fine.north[f.here];
            }
        }
    }
    if (strongest > 0) {
        leak /= 1 + leak * p.resistance / strongest;
    }
    const int here = s.at(l.nx);
    auto stiffened = [&](float link, int k, int n) {
        return link > 0 && (k == 0 || k == n - 1) ? link + float(p.scalar) : link;
    };
    l.east[here] = stiffened(east / 2, s.j, l.ny);
    l.north[here] = stiffened(north / 2, s.i, l.nx);
    l.leak[here] = leak;
}

// Inverts the diagonal, and finds the squares that are uniform.
KERNEL invert(MultigridArguments p) {
    __shared__ Square::Plane plane;
    const Level &l = p.level;
    Square square(l, plane);
    square.connect(l, MIXED);
    const float first = l.east[(blockIdx.y * l.nx + blockIdx.x) * SMOOTHED_WIDTH];
    bool alike = true;
    square.each([&](int, Square::Point &s) {
        alike &= s.east == first && s.west == first && s.north == first && s.south == first && s.leak == 0;
        if (s.own) {
            l.inverse[s.j * l.nx + s.i] = Square::inverse_of(s);
        }
    });
    const bool mixed = __syncthreads_or(!alike);
    if (threadIdx.x == 0 && threadIdx.y == 0) {
        Square::uniform(l) = mixed ? MIXED : first;
    }
}

// Smooths from zero into spare, and restricts the residual.
INLINE void descend_square(const MultigridArguments &p, const Level &l, const Level &coarse, float conductance) {
    static_assert(SMOOTHED_WIDTH % 2 == 0, "a sample of the next level lies within one square");
    __shared__ Square::Plane plane;
    Square square(l, plane);
    square.connect(l, conductance);
    square.each([&](int, Square::Point &s) { s.z = p.smoother[0] * s.inverse * s.r; });
#pragma unroll
    for (int step = 1; step < SMOOTHING_STEPS; step++) {
        square.relax(p.smoother[step]);
    }
    float left[Square::ROWS];
    square.publish();
    square.residuals(left);
    square.each([&](int k, Square::Point &s) {
        if (s.own) {
            l.spare[s.j * l.nx + s.i] = s.z;
        }
        s.z = s.own ? left[k] : 0;
    });
    square.publish();
    square.each([&](int k, Square::Point &s) {
        if (!s.own || s.i % 2 || s.j % 2) {
            return;
        }
        const float *corner = &plane[Square::row(k)][threadIdx.x];
        coarse.r[s.j / 2 * coarse.nx + s.i / 2] = corner[0] + corner[1] + corner[BLOCK_X] + corner[BLOCK_X + 1];
    });
}

// Adds the next level's z to spare, and smooths that into z.
INLINE void ascend_square(const MultigridArguments &p, const Level &l, const Level &coarse, float conductance) {
    __shared__ Square::Plane plane;
    Square square(l, plane);
    square.each(
        [&](int, Square::Point &s) { s.z = l.spare[s.j * l.nx + s.i] + coarse.z[s.j / 2 * coarse.nx + s.i / 2]; });
    square.connect(l, conductance);
#pragma unroll
    for (int step = SMOOTHING_STEPS - 1; step >= 0; step--) {
        square.relax(p.smoother[step]);
    }
    square.each([&](int, Square::Point &s) {
        if (s.own) {
            l.z[s.j * l.nx + s.i] = s.z;
        }
    });
}

KERNEL descend(MultigridArguments p) { descend_square(p, p.level, p.coarse, Square::uniform(p.level)); }

KERNEL ascend(MultigridArguments p) { ascend_square(p, p.level, p.coarse, Square::uniform(p.level)); }

// Solves the last level, which is one sample, for both halves of a cycle.
INLINE void solve_last(const Level &l) {
    if (list_index() == 0) {
        const float z = *l.inverse * *l.r;
        *l.spare = z;
        *l.z = z;
    }
}

// One block takes all the smallest levels, for which a launch would cost more than the work.
KERNEL descend_smallest(MultigridArguments p) {
    for (int k = 0; k < p.count - 1; k++) {
        const Level l = p.smallest[k], coarse = p.smallest[k + 1];
        descend_square(p, l, coarse, MIXED);
        __syncthreads();
    }
    solve_last(p.smallest[p.count - 1]);
}

KERNEL ascend_smallest(MultigridArguments p) {
    solve_last(p.smallest[p.count - 1]);
    for (int k = p.count - 2; k >= 0; k--) {
        const Level l = p.smallest[k], coarse = p.smallest[k + 1];
        __syncthreads();
        ascend_square(p, l, coarse, MIXED);
    }
}

// Each block takes a row, and leaves the sum of term(i, j) over it in values.
template <class Term>
INLINE void sum_rows(const MultigridArguments &p, Term term) {
    __shared__ double warps[BLOCK_Y];
    double sum = 0;
#pragma unroll 1 // which leaves registers for as many blocks as a multiprocessor takes
    for (int i = threadIdx.y * BLOCK_X + threadIdx.x; i < p.level.nx; i += BLOCK_X * BLOCK_Y) {
        sum += term(i, int(blockIdx.x));
    }
    for (int gap = BLOCK_X / 2; gap > 0; gap /= 2) {
        sum += __shfl_xor_sync(~0u, sum, gap);
    }
    if (threadIdx.x == 0) {
        warps[threadIdx.y] = sum;
    }
    __syncthreads();
    if (threadIdx.x > 0 || threadIdx.y > 0) {
        return;
    }
    for (int w = 1; w < BLOCK_Y; w++) {
        sum += warps[w];
    }
    p.values[blockIdx.x] = sum;
}

KERNEL load(MultigridArguments p) {
    sum_rows(p, [&](int i, int j) {
        const int k = j * p.level.nx + i;
        const double source = (p.array ? p.array[j * p.pitch + i] : 0) + p.scalar;
        const double residual = p.level.inverse[k] != 0 ? p.weights[i] * p.weights[p.level.nx + j] * source : 0;
        p.residual[k] = residual;
        return residual;
    });
}

KERNEL squares(MultigridArguments p) {
    sum_rows(p, [&](int i, int j) {
        const double residual = p.residual[j * p.level.nx + i];
        return residual * residual;
    });
}

KERNEL multiply(MultigridArguments p) {
    sum_rows(p, [&](int i, int j) {
        const Site k(p.level, i, j);
        const double product = outflow(p.level, k, p.direction);
        p.product[k.here] = product;
        return product * p.direction[k.here];
    });
}

KERNEL advance(MultigridArguments p) {
    sum_rows(p, [&](int i, int j) {
        const int k = j * p.level.nx + i;
        const double left = p.residual[k] - p.scalar * p.product[k];
        const double next = p.solution[k] + p.scalar * p.direction[k];
        p.solution[k] = next;
        p.residual[k] = left;
        p.level.r[k] = left;
        return left * left;
    });
}

KERNEL align(MultigridArguments p) {
    sum_rows(p, [&](int i, int j) {
        const int k = j * p.level.nx + i;
        return p.residual[k] * p.level.z[k];
    });
}

KERNEL turn(MultigridArguments p) {
    const Sample s = sample_of(p.level);
    if (!s.inside) {
        return;
    }
    const int k = s.at(p.level.nx);
    p.direction[k] = p.level.z[k] + p.scalar * p.direction[k];
}

KERNEL gather(MultigridArguments p) {
    if (list_index() >= p.count) {
        return;
    }
    const int sample = p.samples[list_index()];
    p.values[list_index()] = p.vector ? p.vector[sample] : p.levels[sample];
}

KERNEL add(MultigridArguments p) {
    if (list_index() >= p.count) {
        return;
    }
    const int sample = p.samples[list_index()];
    if (p.vector) {
        p.vector[sample] += p.values[list_index()];
    } else {
        p.levels[sample] += float(p.values[list_index()]);
    }
}
