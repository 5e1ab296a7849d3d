// Arithmetic on whole arrays, and the reductions that bring a frame to the host.
#include "sample.cuh"

KERNEL paint(ArrayArguments p) {
    const Sample s(p.region);
    if (!s.inside) {
        return;
    }
    double sum = 0;
    for (int k = 0; k < p.count; k++) {
        const Blob b = p.blobs[k];
        const unsigned i = s.i - b.region.x, j = s.j - b.region.y;
        if (i < b.region.nx && j < b.region.ny) {
            sum += p.factors[b.x_factors + i] * p.factors[b.y_factors + j];
        }
    }
    p.out[s.at(p.pitch)] = (p.a ? p.a[s.at(p.pitch)] : 0) + sum;
}

KERNEL subtract(ArrayArguments p) {
    const Sample s(p.region);
    if (!s.inside) {
        return;
    }
    const int here = s.at(p.pitch);
    p.out[here] = (p.a[here] - (p.b ? p.b[here] : 0)) * p.scale;
}

// Each warp takes a span.
KERNEL fill(ArrayArguments p) {
    const Sample s({0, 0, BLOCK_X, p.count});
    if (!s.inside) {
        return;
    }
    const Span span = p.spans[s.j];
    for (int i = span.lo + s.i; i < span.hi; i += BLOCK_X) {
        p.out[span.y * p.pitch + i] = span.value;
    }
}

KERNEL slope(ArrayArguments p) {
    const Sample s(p.region);
    if (!s.inside) {
        return;
    }
    const int here = s.at(p.pitch);
    const int k = p.axis ? s.j : s.i;
    const int n = p.axis ? p.region.ny : p.region.nx;
    const int step = p.axis ? p.pitch : 1;
    auto rise = [&](int by) { return (double)(p.a[here + by * step] - p.a[here]); };
    double twice;
    if (p.periodic || (k > 0 && k < n - 1)) {
        twice = rise(k < n - 1 ? 1 : -k) - rise(k > 0 ? -1 : n - 1);
    } else if (k == 0) {
        twice = 4 * rise(1) - rise(2);
    } else {
        twice = rise(-2) - 4 * rise(-1);
    }
    p.out[here] = twice * (p.scale / 2);
}

KERNEL magnitude(ArrayArguments p) {
    const Sample s(p.region);
    if (!s.inside) {
        return;
    }
    const int here = s.at(p.pitch);
    // The library's hypot rounds differently from the CPU's.
    const double a = fabs((double)p.a[here]);
    const double b = fabs((double)p.b[here]);
    const double larger = a < b ? b : a;
    const double smaller = a < b ? a : b;
    const double ratio = smaller / larger;
    p.out[here] = larger == 0 || isinf(larger) ? larger + smaller : larger * sqrt(1 + ratio * ratio);
}

// Copies values, which hold the rows of the region with no gaps, into the array.
KERNEL store(ArrayArguments p) {
    const Sample s(p.region);
    if (s.inside) {
        p.out[s.at(p.pitch)] = p.values[(s.j - p.region.y) * p.nx + s.i] * p.scale;
    }
}

KERNEL shrink(ArrayArguments p) {
    const Region r = p.region;
    const int nx = (r.nx + p.stride - 1) / p.stride;
    const int ny = (r.ny + p.stride - 1) / p.stride;
    const int reach = p.stride / 2;
    const Sample s({0, 0, nx, ny});
    if (!s.inside) {
        return;
    }
    const int left = max(0, s.i * p.stride - reach);
    const int right = min(r.nx, s.i * p.stride + reach + 1);
    const int bottom = max(0, s.j * p.stride - reach);
    const int top = min(r.ny, s.j * p.stride + reach + 1);
    double sum = -0.0; // which keeps the sign of a lone zero
    for (int i = left; i < right; i++) {
        double column = -0.0;
        for (int j = bottom; j < top; j++) {
            column += p.a[(r.y + j) * p.pitch + r.x + i];
        }
        sum += column;
    }
    p.values[s.at(nx)] = sum / ((right - left) * (top - bottom));
}

KERNEL gather(ArrayArguments p) {
    const Sample s({0, 0, p.count, 1});
    if (!s.inside) {
        return;
    }
    const int index = p.indices[s.i];
    p.values[s.i] = p.a[index / p.nx * p.pitch + index % p.nx];
}

template <class Join>
INLINE double across_warp(double v, Join join) {
    for (int gap = 16; gap > 0; gap /= 2) {
        v = join(v, __shfl_xor_sync(~0u, v, gap));
    }
    return v;
}

// Block column k takes blob k, and each warp one of its rows. values gets region.ny sums a blob.
KERNEL project(ArrayArguments p) {
    const Blob b = p.blobs[blockIdx.x];
    const int j = blockIdx.y * BLOCK_Y + threadIdx.y;
    if (j >= b.region.ny) {
        return;
    }
    const real *row = p.a + (b.region.y + j) * p.pitch + b.region.x;
    double sum = 0;
    for (int i = threadIdx.x; i < b.region.nx; i += BLOCK_X) {
        sum += p.factors[b.x_factors + i] * row[i];
    }
    sum = across_warp(sum, [](double a, double b) { return a + b; });
    if (threadIdx.x == 0) {
        p.values[blockIdx.x * p.region.ny + j] = sum;
    }
}

// Each warp takes a row, and gives its least and greatest finite value and the number of others.
KERNEL range(ArrayArguments p) {
    const Sample s(p.region);
    if (s.j >= p.region.y + p.region.ny) {
        return;
    }
    real least = INFINITY, greatest = -INFINITY;
    int others = 0;
#pragma unroll 8
    for (int i = s.i; i < p.region.x + p.region.nx; i += BLOCK_X) {
        const real v = p.a[s.j * p.pitch + i];
        if (isfinite(v)) {
            least = min(least, v);
            greatest = max(greatest, v);
        } else {
            others++;
        }
    }
    const double row[3] = {across_warp(least, [](double a, double b) { return min(a, b); }),
                           across_warp(greatest, [](double a, double b) { return max(a, b); }),
                           across_warp(others, [](double a, double b) { return a + b; })};
    if (threadIdx.x == 0) {
        for (int k = 0; k < 3; k++) {
            p.values[3 * (s.j - p.region.y) + k] = row[k];
        }
    }
}
