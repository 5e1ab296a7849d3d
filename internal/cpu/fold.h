// Turns a line that is not periodic into the two phases of its transform, and back.
// backend.SpectralAxis gives the equations.

INLINE void zero_edges(const SpectralAxis *a, Complex *x, int slope) {
    if (a->low_vanishes[slope]) {
        x[0] = (Complex){0};
    }
    if (a->high_vanishes[slope]) {
        x[a->samples - 1] = (Complex){0};
    }
}

// Returns z times its factor in a phase. Without a quarter shift, those of phase 0 are all 1.
INLINE Complex turned(const SpectralAxis *a, int phase, int j, Complex z, const int quarter, const int backward) {
    const Factor turn = ((const Factor *)a->turn[phase])[j];
    return phase || quarter ? times(z, backward ? conjugate(turn) : turn) : z;
}

// Sets place j of both phases, from a sample and the one that lies a whole length beyond it.
INLINE void fold_sample(const SpectralAxis *a, Complex *y[2], int j, Complex near, Complex beyond, const int quarter) {
    if (quarter) {
        beyond = over_i(beyond);
    }
    y[0][j] = turned(a, 0, j, add(near, beyond), quarter, 0);
    y[1][j] = turned(a, 1, j, sub(near, beyond), quarter, 0);
}

INLINE void fold_line(const SpectralAxis *a, const Complex *x, Complex *y[2], const int quarter) {
    const int n = a->length;
    const int samples = a->samples;
    const real sign = a->high_sign;
    fold_sample(a, y, 0, x[0], samples > n ? x[n] : (Complex){0}, quarter);
    if (sign == 0) {
        for (int j = 1; j < n; j++) {
            fold_sample(a, y, j, j < samples ? x[j] : (Complex){0}, (Complex){0}, quarter);
        }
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
    if (a->quarter) {
        fold_line(a, x, y, 1);
    } else {
        fold_line(a, x, y, 0);
    }
}

INLINE void unfold_line(const SpectralAxis *a, Complex *x, Complex *y[2], const int quarter) {
    for (int j = a->samples - 1; j >= 0; j--) {
        const int k = j < a->length ? j : 0;
        x[j] = add(turned(a, 0, j, y[0][k], quarter, 1), turned(a, 1, j, y[1][k], quarter, 1));
    }
}

// Sums the outputs of the two phases. y[0] may be x.
FUNCTION void unfold(const SpectralAxis *a, Complex *x, Complex *y[2]) {
    if (a->quarter) {
        unfold_line(a, x, y, 1);
    } else {
        unfold_line(a, x, y, 0);
    }
}
