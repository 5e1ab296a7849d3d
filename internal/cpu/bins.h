// Moves the spectra of rows to and from the work array, which holds them column by column.
//
// Two real rows a and b travel as one complex line, z = a + ib. Only their bins with k ≥ 0 are kept:
//
//     A(k) = (Z(k) + Z*(−k))/2        B(k) = (Z(k) − Z*(−k))/2i

// Returns the bin that holds the opposite wavenumber. With a quarter shift, that is in the other phase.
INLINE int opposite_bin(const SpectralAxis *a, int phase, int bin) {
    if (a->quarter || phase) {
        return a->length - 1 - bin;
    }
    return bin ? a->length - bin : 0;
}

// Returns the number of bins of a phase with k ≥ 0.
INLINE int kept_bins(const SpectralAxis *a, int phase) { return (2 * a->length - 2 * phase - a->quarter) / 4 + 1; }

INLINE Complex *group_start(const Solve *s, int group) { return (Complex *)s->work + (size_t)group * s->work_pitch; }

// Separates a column's values for the rows that travelled as real parts (a) and as imaginary parts (b).
INLINE void separate(const Solve *s, const Complex *bins, int phase, int column, Complex *a, Complex *b) {
    const SpectralAxis *x = &s->x;
    const int bin = column * s->bins_per_column;
    const int kept = kept_bins(x, phase);
    if (bin >= kept) {
        *a = *b = (Complex){0};
        return;
    }
    Complex z = bins[x->position[bin]];
    Complex w = {0};
    if (x->low_sign == 0) {
        w = bins[x->position[opposite_bin(x, phase, bin)]];
        *a = scaled((Complex){z.re + w.re, z.im - w.im}, 0.5);
        *b = scaled((Complex){z.im + w.im, w.re - z.re}, 0.5);
        return;
    }
    if (s->bins_per_column == 2 && bin + 1 < kept) {
        w = bins[x->position[bin + 1]];
    }
    if (x->low_sign < 0) {
        z = times_i(z);
        w = times_i(w);
    }
    *a = (Complex){z.re, w.re};
    *b = (Complex){z.im, w.im};
}

INLINE void set_bin(const SpectralAxis *x, Complex *bins[2], int phase, int bin, Complex z, Complex opposite) {
    if (bin >= kept_bins(x, phase)) {
        return;
    }
    bins[phase ^ x->quarter][x->position[opposite_bin(x, phase, bin)]] = opposite;
    bins[phase][x->position[bin]] = z;
}

// Undoes separate, and restores the bins with k < 0 as well.
INLINE void combine(const Solve *s, Complex *bins[2], int phase, int column, Complex a, Complex b) {
    const SpectralAxis *x = &s->x;
    if (x->low_sign == 0) {
        set_bin(x, bins, phase, column, add(a, times_i(b)), (Complex){a.re + b.im, b.re - a.im});
        return;
    }
    for (int k = 0; k < s->bins_per_column; k++) {
        Complex z = k ? (Complex){a.im, b.im} : (Complex){a.re, b.re};
        if (x->low_sign < 0) {
            z = over_i(z);
        }
        set_bin(x, bins, phase, column * s->bins_per_column + k, z, scaled(z, x->low_sign));
    }
}

// Transposes a square of vectors. The steps are in vectors.
INLINE void turn_square(Vector *to, ptrdiff_t to_step, int to_count, const Vector *from, ptrdiff_t from_step,
                        int from_count) {
    Vector v[LANES];
    UNROLL
    for (int k = 0; k < LANES; k++) {
        v[k] = k < from_count ? from[k * from_step] : (Vector){0};
    }
    transpose(v);
    UNROLL
    for (int k = 0; k < LANES; k++) {
        if (k < to_count) {
            to[k * to_step] = v[k];
        }
    }
}

// Transposes the real parts and the imaginary parts of LANES complex vectors.
INLINE void turn_complex(Complex *to, const Complex *from) {
    turn_square(&to->re, 2, LANES, &from->re, 2, LANES);
    turn_square(&to->im, 2, LANES, &from->im, 2, LANES);
}

enum { SQUARES_AHEAD = 2 }; // how early the work array is fetched

INLINE void prefetch_rows(const Complex *rows) {
    UNROLL
    for (int k = 0; k < 2 * LANES; k++) {
        __builtin_prefetch(&rows[k].re, 0, 2);
        if (VECTOR_BYTES == 64) {
            __builtin_prefetch(&rows[k].im, 0, 2);
        }
    }
}
