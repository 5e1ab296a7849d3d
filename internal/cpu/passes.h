// The three passes of a spectral solve.
//
// A row pass takes 2·LANES rows, half as real parts and half as imaginary parts. A column pass takes LANES
// columns. Between them the data turn, one square of LANES × LANES at a time, so both read contiguous memory.
#ifndef __clang__
#pragma GCC optimize("fp-contract=fast")
#endif
#include "fft.h"
#include "fold.h"
#include "bins.h"

FUNCTION void rows_forward(const Solve *s, int part, void *scratch) {
    const int first = part * 2 * LANES;
    const int pitch = s->pitch / LANES;
    Complex *x = scratch;
    Complex *bins[2] = {x, x + s->line};
    for (int half = 0; half < 2; half++) {
        const int row = first + half * LANES;
        const Vector *source = (const Vector *)s->source + (size_t)row * pitch;
        for (int i = 0; i < s->x.samples; i += LANES) {
            turn_square(&x[i].re + half, 2, LANES, source + i / LANES, pitch, s->y.samples - row);
        }
    }
    if (s->x.phases == 2) {
        fold(&s->x, x, bins);
    }
    for (int phase = 0; phase < s->x.phases; phase++) {
        forward(&s->x, bins[phase]);
        for (int group = 0; group < s->groups_per_phase; group++) {
            Complex a[LANES], b[LANES];
            Complex *rows = group_start(s, phase * s->groups_per_phase + group) + first;
            prefetch_rows(rows + SQUARES_AHEAD * s->work_pitch);
            for (int k = 0; k < LANES; k++) {
                separate(s, bins[phase], phase, group * LANES + k, &a[k], &b[k]);
            }
            turn_complex(rows, a);
            turn_complex(rows + LANES, b);
        }
    }
}

FUNCTION void differentiate(const SpectralAxis *a, int phase, Complex *bins) {
    const real *slope = a->slope[phase];
    for (int m = 0; m < a->length; m++) {
        bins[a->position[m]] = scaled(times_i(bins[a->position[m]]), slope[m]);
    }
}

INLINE void clear_row(const Solve *s, int row, int pitch) {
    memset((Vector *)s->target + (size_t)row * pitch, 0, pitch * sizeof(Vector));
}

FUNCTION void rows_backward(const Solve *s, int part, void *scratch) {
    const int first = part * 2 * LANES;
    const int pitch = s->pitch / LANES;
    Complex *x = scratch;
    Complex *bins[2] = {x, x + s->line};
    for (int phase = 0; phase < s->x.phases; phase++) {
        for (int group = 0; group < s->groups_per_phase; group++) {
            Complex a[LANES], b[LANES];
            Complex *rows = group_start(s, phase * s->groups_per_phase + group) + first;
            prefetch_rows(rows + SQUARES_AHEAD * s->work_pitch);
            turn_complex(a, rows);
            turn_complex(b, rows + LANES);
            for (int k = 0; k < LANES; k++) {
                combine(s, bins, phase, group * LANES + k, a[k], b[k]);
            }
        }
    }
    for (int phase = 0; phase < s->x.phases; phase++) {
        if (s->derivative == SLOPE_X) {
            differentiate(&s->x, phase, bins[phase]);
        }
        backward(&s->x, bins[phase]);
    }
    if (s->x.phases == 2) {
        unfold(&s->x, x, bins);
    }
    zero_edges(&s->x, x, s->derivative == SLOPE_X);
    const int slope_y = s->derivative == SLOPE_Y;
    const int last = s->y.samples - 1;
    for (int half = 0; half < 2; half++) {
        const int row = first + half * LANES;
        Vector *target = (Vector *)s->target + (size_t)row * pitch;
        for (int i = 0; i < s->x.samples; i += LANES) {
            turn_square(target + i / LANES, pitch, s->y.samples - row, &x[i].re + half, 2, LANES);
        }
    }
    if (first == 0 && s->y.low_vanishes[slope_y]) {
        clear_row(s, 0, pitch);
    }
    if (last < first + 2 * LANES && s->y.high_vanishes[slope_y]) {
        clear_row(s, last, pitch);
    }
}

// Returns scale/k2, or 0 for the mean.
INLINE Vector inverse(Vector k2, real scale) { return (Vector)((Mask)(scale / k2) & (k2 != 0)); }

// Multiplies a phase of a column's spectrum by the Green's function: 1/(kx² + ky²), or a table in open space.
FUNCTION void multiply(const Solve *s, int group, int phase, Complex *bins) {
    const int n = s->y.length;
    const real scale = s->scale;
    const real *ky2 = s->y.k2[phase];
    const Complex kx2 = ((const Complex *)s->kx2)[group];
    for (int m = 0; m < kept_bins(&s->y, phase) || (s->y.quarter && m < n); m++) {
        Vector re, im;
        if (s->green) {
            re = ((const Vector *)s->green)[(size_t)group * (n + 1) + 2 * m + phase] * scale;
            im = re;
        } else {
            re = inverse(kx2.re + ky2[m], scale);
            im = s->bins_per_column == 2 ? inverse(kx2.im + ky2[m], scale) : re;
        }
        Complex *z = &bins[s->y.position[m]];
        Complex *opposite = &bins[s->y.position[opposite_bin(&s->y, phase, m)]];
        *z = (Complex){z->re * re, z->im * im};
        if (!s->y.quarter && opposite != z) {
            *opposite = (Complex){opposite->re * re, opposite->im * im};
        }
    }
}

FUNCTION void columns(const Solve *s, int group, void *scratch) {
    const SpectralAxis *y = &s->y;
    Complex *x = group_start(s, group);
    const int fits = y->size <= y->samples; // whether a transform has room in the column itself
    Complex *bins[2] = {fits ? x : scratch, (Complex *)scratch + s->line};
    if (y->phases == 2) {
        fold(y, x, bins);
    } else if (!fits) {
        memcpy(bins[0], x, y->samples * sizeof *x);
    }
    for (int phase = 0; phase < y->phases; phase++) {
        forward(y, bins[phase]);
        multiply(s, group, phase, bins[phase]);
        if (s->derivative == SLOPE_Y) {
            differentiate(y, phase, bins[phase]);
        }
        backward(y, bins[phase]);
    }
    if (y->phases == 2) {
        unfold(y, x, bins);
    } else if (!fits) {
        memcpy(x, bins[0], y->samples * sizeof *x);
    }
}

// Follows rows_forward to give |s(kx, ky)|², with k = 0 in the centre. Since s is real, −k has the power of k.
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
            if (k > 0) {
                opposite[nx / 2 - k] = power;
            }
            if (nx / 2 + k < nx) {
                row[nx / 2 + k] = power;
            }
        }
    }
}
