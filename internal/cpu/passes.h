// The three passes of a spectral solve.
//
// A row pass takes 2·LANES rows, half as real parts and half as imaginary parts. A column pass takes LANES
// columns. Between them the data turn, one square of LANES × LANES at a time, so both read contiguous memory.
#ifndef __clang__
#pragma GCC optimize("fp-contract=fast")
#endif
#include "fft.h"

INLINE void zero_edges(const SpectralAxis *a, Complex *x, int slope) {
    if (a->low_vanishes[slope]) x[0] = (Complex){0};
    if (a->high_vanishes[slope]) x[a->samples - 1] = (Complex){0};
}

// Returns z times its factor in a phase. Without a quarter shift, those of phase 0 are all 1.
INLINE Complex turned(const SpectralAxis *a, int phase, int j, Complex z, const int quarter, const int backward) {
    const Factor turn = ((const Factor *)a->turn[phase])[j];
    return phase || quarter ? times(z, backward ? conjugate(turn) : turn) : z;
}

// Sets place j of both phases, from a sample and the one that lies a whole length beyond it.
INLINE void fold_sample(const SpectralAxis *a, Complex *y[2], int j, Complex near, Complex beyond, const int quarter) {
    if (quarter) beyond = over_i(beyond);
    y[0][j] = turned(a, 0, j, add(near, beyond), quarter, 0);
    y[1][j] = turned(a, 1, j, sub(near, beyond), quarter, 0);
}

INLINE void fold_line(const SpectralAxis *a, const Complex *x, Complex *y[2], const int quarter) {
    const int n = a->length, samples = a->samples;
    const real sign = a->high_sign;
    fold_sample(a, y, 0, x[0], samples > n ? x[n] : (Complex){0}, quarter);
    if (sign == 0) {
        for (int j = 1; j < n; j++) fold_sample(a, y, j, j < samples ? x[j] : (Complex){0}, (Complex){0}, quarter);
        return;
    }
    for (int j = 1; 2 * j <= n; j++) {
        const Complex low = x[j], high = x[n - j];
        fold_sample(a, y, j, low, scaled(high, sign), quarter);
        fold_sample(a, y, n - j, high, scaled(low, sign), quarter);
    }
}

// Sets y[0] and y[1] to the inputs of the two phases of a line that is not periodic. y[0] may be x.
FUNCTION void fold(const SpectralAxis *a, Complex *x, Complex *y[2]) {
    x[0] = scaled(x[0], a->low_weight);
    x[a->samples - 1] = scaled(x[a->samples - 1], a->high_weight);
    if (a->quarter) fold_line(a, x, y, 1);
    else fold_line(a, x, y, 0);
}

INLINE void unfold_line(const SpectralAxis *a, Complex *x, Complex *y[2], const int quarter) {
    for (int j = a->samples - 1; j >= 0; j--) {
        const int k = j < a->length ? j : 0;
        x[j] = add(turned(a, 0, j, y[0][k], quarter, 1), turned(a, 1, j, y[1][k], quarter, 1));
    }
}

// Sums the outputs of the two phases. y[0] may be x.
FUNCTION void unfold(const SpectralAxis *a, Complex *x, Complex *y[2]) {
    if (a->quarter) unfold_line(a, x, y, 1);
    else unfold_line(a, x, y, 0);
}

// Returns the bin that holds the opposite wavenumber. With a quarter shift, that is in the other phase.
INLINE int opposite_bin(const SpectralAxis *a, int phase, int bin) {
    if (a->quarter || phase) return a->length - 1 - bin;
    return bin ? a->length - bin : 0;
}

// Returns the number of bins of a phase with k ≥ 0.
INLINE int kept_bins(const SpectralAxis *a, int phase) { return (2 * a->length - 2 * phase - a->quarter) / 4 + 1; }

INLINE Complex *group_start(const Solve *s, int group) { return (Complex *)s->work + (size_t)group * s->work_pitch; }

// Separates a column's values for the rows that travelled as real parts (a) and as imaginary parts (b).
INLINE void separate(const Solve *s, const Complex *bins, int phase, int column, Complex *a, Complex *b) {
    const SpectralAxis *x = &s->x;
    const int bin = column * s->bins_per_column, kept = kept_bins(x, phase);
    if (bin >= kept) {
        *a = *b = (Complex){0};
        return;
    }
    Complex z = bins[x->position[bin]], w = {0};
    if (x->low_sign == 0) {
        w = bins[x->position[opposite_bin(x, phase, bin)]];
        *a = scaled((Complex){z.re + w.re, z.im - w.im}, 0.5);
        *b = scaled((Complex){z.im + w.im, w.re - z.re}, 0.5);
        return;
    }
    if (s->bins_per_column == 2 && bin + 1 < kept) w = bins[x->position[bin + 1]];
    if (x->low_sign < 0) z = times_i(z), w = times_i(w);
    *a = (Complex){z.re, w.re};
    *b = (Complex){z.im, w.im};
}

INLINE void set_bin(const SpectralAxis *x, Complex *bins[2], int phase, int bin, Complex z, Complex opposite) {
    if (bin >= kept_bins(x, phase)) return;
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
        if (x->low_sign < 0) z = over_i(z);
        set_bin(x, bins, phase, column * s->bins_per_column + k, z, scaled(z, x->low_sign));
    }
}

// Transposes a square of vectors. The steps are in vectors.
INLINE void turn_square(Vector *to, ptrdiff_t to_step, int to_count, const Vector *from, ptrdiff_t from_step, int from_count) {
    Vector v[LANES];
    UNROLL for (int k = 0; k < LANES; k++) v[k] = k < from_count ? from[k * from_step] : (Vector){0};
    transpose(v);
    UNROLL for (int k = 0; k < LANES; k++) if (k < to_count) to[k * to_step] = v[k];
}

// Transposes the real parts and the imaginary parts of LANES complex vectors.
INLINE void turn_complex(Complex *to, const Complex *from) {
    turn_square(&to->re, 2, LANES, &from->re, 2, LANES);
    turn_square(&to->im, 2, LANES, &from->im, 2, LANES);
}

enum { SQUARES_AHEAD = 2 }; // how early the work array is fetched

INLINE void prefetch_rows(const Complex *rows) {
    UNROLL for (int k = 0; k < 2 * LANES; k++) {
        __builtin_prefetch(&rows[k].re, 0, 2);
        if (VECTOR_BYTES == 64) __builtin_prefetch(&rows[k].im, 0, 2);
    }
}

FUNCTION void rows_forward(const Solve *s, int part, void *scratch) {
    const int first = part * 2 * LANES, pitch = s->pitch / LANES;
    Complex *x = scratch, *bins[2] = {x, x + s->line};
    for (int half = 0; half < 2; half++) {
        const int row = first + half * LANES;
        const Vector *source = (const Vector *)s->source + (size_t)row * pitch;
        for (int i = 0; i < s->x.samples; i += LANES)
            turn_square(&x[i].re + half, 2, LANES, source + i / LANES, pitch, s->y.samples - row);
    }
    if (s->x.phases == 2) fold(&s->x, x, bins);
    for (int phase = 0; phase < s->x.phases; phase++) {
        forward(&s->x, bins[phase]);
        for (int group = 0; group < s->groups_per_phase; group++) {
            Complex a[LANES], b[LANES], *rows = group_start(s, phase * s->groups_per_phase + group) + first;
            prefetch_rows(rows + SQUARES_AHEAD * s->work_pitch);
            for (int k = 0; k < LANES; k++) separate(s, bins[phase], phase, group * LANES + k, &a[k], &b[k]);
            turn_complex(rows, a);
            turn_complex(rows + LANES, b);
        }
    }
}

FUNCTION void differentiate(const SpectralAxis *a, int phase, Complex *bins) {
    const real *slope = a->slope[phase];
    for (int m = 0; m < a->length; m++) bins[a->position[m]] = scaled(times_i(bins[a->position[m]]), slope[m]);
}

FUNCTION void rows_backward(const Solve *s, int part, void *scratch) {
    const int first = part * 2 * LANES, pitch = s->pitch / LANES;
    Complex *x = scratch, *bins[2] = {x, x + s->line};
    for (int phase = 0; phase < s->x.phases; phase++) {
        for (int group = 0; group < s->groups_per_phase; group++) {
            Complex a[LANES], b[LANES], *rows = group_start(s, phase * s->groups_per_phase + group) + first;
            prefetch_rows(rows + SQUARES_AHEAD * s->work_pitch);
            turn_complex(a, rows);
            turn_complex(b, rows + LANES);
            for (int k = 0; k < LANES; k++) combine(s, bins, phase, group * LANES + k, a[k], b[k]);
        }
    }
    for (int phase = 0; phase < s->x.phases; phase++) {
        if (s->derivative == SLOPE_X) differentiate(&s->x, phase, bins[phase]);
        backward(&s->x, bins[phase]);
    }
    if (s->x.phases == 2) unfold(&s->x, x, bins);
    zero_edges(&s->x, x, s->derivative == SLOPE_X);
    const int slope_y = s->derivative == SLOPE_Y, last = s->y.samples - 1;
    for (int half = 0; half < 2; half++) {
        const int row = first + half * LANES;
        Vector *target = (Vector *)s->target + (size_t)row * pitch;
        for (int i = 0; i < s->x.samples; i += LANES)
            turn_square(target + i / LANES, pitch, s->y.samples - row, &x[i].re + half, 2, LANES);
    }
    if (first == 0 && s->y.low_vanishes[slope_y]) memset(s->target, 0, pitch * sizeof(Vector));
    if (last < first + 2 * LANES && s->y.high_vanishes[slope_y])
        memset((Vector *)s->target + (size_t)last * pitch, 0, pitch * sizeof(Vector));
}

// Returns scale/k2, or 0 for the mean.
INLINE Vector inverse(Vector k2, real scale) { return (Vector)((Mask)(scale / k2) & (k2 != 0)); }

FUNCTION void multiply(const Solve *s, int group, int phase, Complex *bins) {
    const int n = s->y.length;
    const real scale = s->scale, *ky2 = s->y.k2[phase];
    const Complex kx2 = ((const Complex *)s->kx2)[group];
    for (int m = 0; m < kept_bins(&s->y, phase) || (s->y.quarter && m < n); m++) {
        Vector re, im;
        if (s->green) {
            re = im = ((const Vector *)s->green)[(size_t)group * (n + 1) + 2 * m + phase] * scale;
        } else {
            re = inverse(kx2.re + ky2[m], scale);
            im = s->bins_per_column == 2 ? inverse(kx2.im + ky2[m], scale) : re;
        }
        Complex *z = &bins[s->y.position[m]], *opposite = &bins[s->y.position[opposite_bin(&s->y, phase, m)]];
        *z = (Complex){z->re * re, z->im * im};
        if (!s->y.quarter && opposite != z) *opposite = (Complex){opposite->re * re, opposite->im * im};
    }
}

FUNCTION void columns(const Solve *s, int group, void *scratch) {
    const SpectralAxis *y = &s->y;
    Complex *x = group_start(s, group);
    const int fits = y->size <= y->samples; // whether a transform has room in the column itself
    Complex *bins[2] = {fits ? x : scratch, (Complex *)scratch + s->line};
    if (y->phases == 2) fold(y, x, bins);
    else if (!fits) memcpy(bins[0], x, y->samples * sizeof *x);
    for (int phase = 0; phase < y->phases; phase++) {
        forward(y, bins[phase]);
        multiply(s, group, phase, bins[phase]);
        if (s->derivative == SLOPE_Y) differentiate(y, phase, bins[phase]);
        backward(y, bins[phase]);
    }
    if (y->phases == 2) unfold(y, x, bins);
    else if (!fits) memcpy(x, bins[0], y->samples * sizeof *x);
}

FUNCTION void columns_power(const Solve *s, int group, void *scratch) {
    const int nx = s->x.length, ny = s->y.length;
    Complex *bins = memcpy(scratch, group_start(s, group), ny * sizeof *bins);
    forward(&s->y, bins);
    for (int m = 0; m < ny; m++) {
        const Complex *z = &bins[s->y.position[m]];
        real *row = (real *)s->target + (size_t)((ny / 2 + m) % ny) * s->pitch;
        real *opposite = (real *)s->target + (size_t)((ny / 2 + ny - m) % ny) * s->pitch;
        for (int lane = 0, k = group * LANES; lane < LANES && k <= nx / 2; lane++, k++) {
            const double re = z->re[lane], im = z->im[lane];
            const real power = (re * re + im * im) * s->scale;
            if (k > 0) opposite[nx / 2 - k] = power;
            if (nx / 2 + k < nx) row[nx / 2 + k] = power;
        }
    }
}
