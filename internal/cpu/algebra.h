// The dense arithmetic of a basis, in tiles that stay in registers. basis.go defines each function.

enum { TILE_LONG = 4, TILE_SHORT = 3 }; // twelve sums, and what they are made from, fit in sixteen registers

// A tile that hangs over the last row repeats it.
INLINE int within_rows(Rows r, int k) { return k < r.count ? k : r.count - 1; }

INLINE Vector *row_of(Rows r, int k) { return (Vector *)((real *)r.values + within_rows(r, k) * r.stride); }

INLINE real sum_lanes(Vector v) {
    UNROLL
    for (int gap = LANES / 2; gap > 0; gap /= 2) {
        v += shuffle(v, v, lane_numbers() ^ gap);
    }
    return v[0];
}

INLINE void add_tile_of_products(real *sums, Rows a, int u, Rows b, int v, int length) {
    Vector tile[TILE_LONG][TILE_SHORT] = {0};
    for (int s = 0; s < length / LANES; s++) {
        UNROLL
        for (int k = 0; k < TILE_LONG * TILE_SHORT; k++) {
            const int i = k / TILE_SHORT, j = k % TILE_SHORT;
            tile[i][j] += row_of(a, u + i)[s] * row_of(b, v + j)[s];
        }
    }
    UNROLL
    for (int k = 0; k < TILE_LONG * TILE_SHORT; k++) {
        const int i = k / TILE_SHORT, j = k % TILE_SHORT;
        if (u + i < a.count && v + j < b.count) {
            sums[(u + i) * b.count + v + j] += sum_lanes(tile[i][j]);
        }
    }
}

FUNCTION void add_products(void *sums, Rows a, Rows b, int length) {
    for (int u = 0; u < a.count; u += TILE_LONG) {
        for (int v = 0; v < b.count; v += TILE_SHORT) {
            add_tile_of_products(sums, a, u, b, v, length);
        }
    }
}

enum { TILE_ROWS = 6, TILE_VECTORS = 2 };

// Sets the rows of dst from v on, at the vectors from s on.
INLINE void combine_tile(Rows dst, int v, Rows src, const real *weights, int s) {
    Vector tile[TILE_ROWS][TILE_VECTORS] = {0};
    const Vector *from = row_of(src, 0) + s;
    for (int u = 0; u < src.count; u++) {
        UNROLL
        for (int k = 0; k < TILE_ROWS * TILE_VECTORS; k++) {
            const int i = k / TILE_VECTORS, j = k % TILE_VECTORS;
            tile[i][j] += weights[within_rows(dst, v + i)] * from[j];
        }
        from += src.stride / LANES;
        weights += dst.count;
    }
    UNROLL
    for (int k = 0; k < TILE_ROWS * TILE_VECTORS; k++) {
        const int i = k / TILE_VECTORS, j = k % TILE_VECTORS;
        row_of(dst, v + i)[s + j] = tile[i][j];
    }
}

FUNCTION void combine_rows(Rows dst, Rows src, const void *weights, int length) {
    for (int v = 0; v < dst.count; v += TILE_ROWS) {
        for (int s = 0; s < length / LANES; s += TILE_VECTORS) {
            combine_tile(dst, v, src, weights, s);
        }
    }
}
