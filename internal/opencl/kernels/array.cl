// Arithmetic on whole arrays, and the reductions that bring a frame to the host.
// Each kernel is first given an array, the region to work on, and the distance between rows.
#define ARRAY global real *array, Region r, int pitch

typedef struct {
    Region region;
    int x_factors, y_factors; // their places in a shared list
} Blob;

KERNEL paint(ARRAY, global const real *base, global const Blob *blobs, global const wide *factors, int count) {
    if (COLUMN >= r.nx) {
        return;
    }
    wide sum = widen(0);
    for (int k = 0; k < count; k++) {
        const Blob b = blobs[k];
        const int i = COLUMN - b.region.x;
        const int j = ROW - b.region.y;
        if (i >= 0 && i < b.region.nx && j >= 0 && j < b.region.ny) {
            sum = plus(sum, times(factors[b.x_factors + i], factors[b.y_factors + j]));
        }
    }
    const int here = ROW * pitch + COLUMN;
    array[here] = narrow(plus(widen(base ? base[here] : 0), sum));
}

KERNEL subtract(ARRAY, global const real *a, global const real *b, wide scale) {
    const int here = ROW * pitch + COLUMN;
    if (COLUMN < r.nx) {
        array[here] = narrow(times(widen(a[here] - (b ? b[here] : 0)), scale));
    }
}

// Each group takes a span.
KERNEL fill(ARRAY, global const Span *spans) {
    const Span span = spans[ROW];
    for (int i = span.lo + ITEM; i < span.hi; i += GROUP) {
        array[span.y * pitch + i] = narrow(span.value);
    }
}

KERNEL slope(ARRAY, global const real *of, int axis, int periodic, wide half_scale) {
    if (COLUMN >= r.nx) {
        return;
    }
    global const real *u = of + ROW * pitch + COLUMN;
    const int k = axis ? ROW : COLUMN;
    const int n = axis ? r.ny : r.nx;
    const int apart = axis ? pitch : 1;
    const bool at_start = !periodic && k == 0;
    const bool at_end = !periodic && k == n - 1;
    const int ahead = at_end ? -2 : k < n - 1 ? 1 : -k;
    const int behind = at_start ? 2 : k > 0 ? -1 : n - 1;
    const wide first = times(widen(at_start ? 4 : 1), widen(u[ahead * apart] - *u));
    const wide second = times(widen(at_end ? 4 : 1), widen(u[behind * apart] - *u));
    array[ROW * pitch + COLUMN] = narrow(times(minus(first, second), half_scale));
}

KERNEL magnitude(ARRAY, global const real *x, global const real *y) {
    if (COLUMN >= r.nx) {
        return;
    }
    const int here = ROW * pitch + COLUMN;
    const real a = fabs(x[here]);
    const real b = fabs(y[here]);
    const real larger = a < b ? b : a;
    const real smaller = a < b ? a : b;
    const wide ratio = over(widen(smaller), widen(larger));
    const wide size = times(widen(larger), root(plus(widen(1), times(ratio, ratio))));
    array[here] = larger == 0 || isinf(larger) ? larger + smaller : narrow(size);
}

// Copies values, which hold the rows of the region with no gaps, into the array.
KERNEL store(ARRAY, global const wide *values, wide scale) {
    if (COLUMN < r.nx) {
        array[(r.y + ROW) * pitch + COLUMN] = narrow(times(values[ROW * r.nx + COLUMN], scale));
    }
}

KERNEL shrink(ARRAY, global wide *values, int stride) {
    const int nx = (r.nx + stride - 1) / stride;
    if (COLUMN >= nx) {
        return;
    }
    const int left = max(0, COLUMN * stride - stride / 2);
    const int right = min(r.nx, COLUMN * stride + stride / 2 + 1);
    const int bottom = max(0, ROW * stride - stride / 2);
    const int top = min(r.ny, ROW * stride + stride / 2 + 1);
    wide sum = widen(-0.0f); // which keeps the sign of a lone zero
    for (int i = left; i < right; i++) {
        wide column = widen(-0.0f);
        for (int j = bottom; j < top; j++) {
            column = plus(column, widen(array[(r.y + j) * pitch + r.x + i]));
        }
        sum = plus(sum, column);
    }
    values[ROW * nx + COLUMN] = stride == 1 ? sum : over(sum, times(widen(right - left), widen(top - bottom)));
}

KERNEL gather(ARRAY, global wide *values, global const int *indices, int count) {
    if (PLACE < count) {
        values[PLACE] = widen(array[indices[PLACE] / r.nx * pitch + indices[PLACE] % r.nx]);
    }
}

// Each group takes one row of one blob. values gets r.ny sums a blob.
KERNEL project(ARRAY, global wide *values, global const Blob *blobs, global const wide *factors) {
    local wide terms[GROUP];
    const Blob b = blobs[GROUP_COLUMN];
    const int count = ROW < b.region.ny ? b.region.nx : 0;
    wide sum = widen(0);
    for (int i = ITEM; i < count; i += GROUP) {
        sum = plus(sum, times(factors[b.x_factors + i], widen(array[(b.region.y + ROW) * pitch + b.region.x + i])));
    }
    add_up(values + GROUP_COLUMN * r.ny + ROW, sum, terms);
}

// A range holds the least and the greatest finite value, and the number of others.
INLINE real4 joined(real4 a, real4 b) { return (real4)(fmin(a.x, b.x), fmax(a.y, b.y), a.z + b.z, 0); }

// Each group gives the range of a row.
KERNEL range(ARRAY, global wide *values) {
    local real4 parts[GROUP];
    real4 all = (real4)(INFINITY, -INFINITY, 0, 0);
    for (int i = ITEM; i < r.nx; i += GROUP) {
        const real v = array[(r.y + ROW) * pitch + r.x + i];
        all = joined(all, isfinite(v) ? (real4)(v, v, 0, 0) : (real4)(INFINITY, -INFINITY, 1, 0));
    }
    parts[ITEM] = all;
    WAIT();
    if (ITEM == 0) {
        for (int k = 1; k < min(GROUP, r.nx); k++) {
            all = joined(all, parts[k]);
        }
        values[3 * ROW] = widen(all.x);
        values[3 * ROW + 1] = widen(all.y);
        values[3 * ROW + 2] = widen(all.z);
    }
}
