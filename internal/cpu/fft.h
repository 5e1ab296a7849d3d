// An in-place FFT of LANES sequences at once. The forward transform decimates in frequency and leaves its
// bins in digit-reversed order; the backward one starts from that order. Neither has to sort anything.

INLINE void butterfly2(Complex *a, Complex *b) {
    Complex sum = add(*a, *b);
    *b = sub(*a, *b);
    *a = sum;
}

INLINE void butterfly3(Complex v[]) {
    const real sin60 = 0.86602540378443864676;
    butterfly2(&v[1], &v[2]);
    Complex mid = sub(v[0], scaled(v[1], 0.5));
    Complex side = over_i(scaled(v[2], sin60));
    v[0] = add(v[0], v[1]);
    v[1] = add(mid, side);
    v[2] = sub(mid, side);
}

INLINE void butterfly4(Complex v[]) {
    butterfly2(&v[0], &v[2]);
    butterfly2(&v[1], &v[3]);
    Complex odd = v[2];
    Complex side = over_i(v[3]);
    v[2] = sub(v[0], v[1]);
    v[0] = add(v[0], v[1]);
    v[1] = add(odd, side);
    v[3] = sub(odd, side);
}

INLINE void butterfly5(Complex v[]) {
    const real cos72 = 0.30901699437494742410, sin72 = 0.95105651629515357212;
    const real cos144 = -0.80901699437494742410, sin144 = 0.58778525229247312917;
    butterfly2(&v[1], &v[4]);
    butterfly2(&v[2], &v[3]);
    Complex mid1 = add(add(v[0], scaled(v[1], cos72)), scaled(v[2], cos144));
    Complex mid2 = add(add(v[0], scaled(v[1], cos144)), scaled(v[2], cos72));
    Complex side1 = over_i(add(scaled(v[4], sin72), scaled(v[3], sin144)));
    Complex side2 = over_i(sub(scaled(v[4], sin144), scaled(v[3], sin72)));
    v[0] = add(v[0], add(v[1], v[2]));
    v[1] = add(mid1, side1);
    v[4] = sub(mid1, side1);
    v[2] = add(mid2, side2);
    v[3] = sub(mid2, side2);
}

INLINE void butterfly8(Complex v[]) {
    const real root_half = 0.70710678118654752440;
    Complex even[4] = {v[0], v[2], v[4], v[6]};
    Complex odd[4] = {v[1], v[3], v[5], v[7]};
    butterfly4(even);
    butterfly4(odd);
    odd[1] = scaled(add(odd[1], over_i(odd[1])), root_half);
    odd[2] = over_i(odd[2]);
    odd[3] = scaled(sub(over_i(odd[3]), odd[3]), root_half);
    UNROLL
    for (int k = 0; k < 4; k++) {
        v[k] = add(even[k], odd[k]);
        v[k + 4] = sub(even[k], odd[k]);
    }
}

// One butterfly on x[0], x[stride], ..., with its twiddle factors, if any.
// Swapping real and imaginary parts before and after turns a forward transform into a backward one.
INLINE void butterfly(Complex *x, ptrdiff_t stride, const Factor *w, const int radix, const int twiddled,
                      const int backward) {
    Complex v[8];
    UNROLL
    for (int q = 0; q < radix; q++) {
        v[q] = backward ? swapped(x[q * stride]) : x[q * stride];
        if (backward && twiddled && q > 0) {
            v[q] = times(v[q], w[q - 1]);
        }
    }
    if (radix == 2) {
        butterfly2(&v[0], &v[1]);
    }
    if (radix == 3) {
        butterfly3(v);
    }
    if (radix == 4) {
        butterfly4(v);
    }
    if (radix == 5) {
        butterfly5(v);
    }
    if (radix == 8) {
        butterfly8(v);
    }
    UNROLL
    for (int q = 0; q < radix; q++) {
        if (!backward && twiddled && q > 0) {
            v[q] = times(v[q], w[q - 1]);
        }
        x[q * stride] = backward ? swapped(v[q]) : v[q];
    }
}

INLINE void butterflies(Complex *x, int total, int n, const Factor *w, const int radix, const int backward) {
    const int stride = n / radix;
    for (Complex *block = x; block < x + total; block += n) {
        butterfly(block, stride, w, radix, 0, backward);
        for (int k = 1; k < stride; k++) {
            butterfly(block + k, stride, w + k * (radix - 1), radix, 1, backward);
        }
    }
}

// Applies a stage to each block of n among the total.
INLINE void run_stage(const SpectralAxis *a, int stage, Complex *x, int total, int n, const int backward) {
    const Factor *w = a->twiddle[stage];
    switch (a->radix[stage]) {
    case 2:
        butterflies(x, total, n, w, 2, backward);
        break;
    case 3:
        butterflies(x, total, n, w, 3, backward);
        break;
    case 4:
        butterflies(x, total, n, w, 4, backward);
        break;
    case 5:
        butterflies(x, total, n, w, 5, backward);
        break;
    case 8:
        butterflies(x, total, n, w, 8, backward);
        break;
    }
}

// Blocks are finished one by one until they fit the first-level cache, and then all together.
enum { CACHED = 16384 / sizeof(Complex) };

FUNCTION void split(const SpectralAxis *a, int stage, Complex *x, int total, int n) {
    if (stage == a->stages) {
        return;
    }
    run_stage(a, stage, x, total, n, 0);
    const int part = n / a->radix[stage];
    const int batch = total > CACHED ? part : total;
    for (int k = 0; k < total; k += batch) {
        split(a, stage + 1, x + k, batch, part);
    }
}

FUNCTION void merge(const SpectralAxis *a, int stage, Complex *x, int total, int n) {
    if (stage == a->stages) {
        return;
    }
    const int part = n / a->radix[stage];
    const int batch = total > CACHED ? part : total;
    for (int k = 0; k < total; k += batch) {
        merge(a, stage + 1, x + k, batch, part);
    }
    run_stage(a, stage, x, total, n, 1);
}

// Bluestein's algorithm: a DFT of any length is a convolution with a chirp.
INLINE void chirp_transform(const SpectralAxis *a, Complex *x, const int backward) {
    const Factor *chirp = a->chirp, *filter = a->filter;
    for (int j = 0; j < a->length; j++) {
        x[j] = times(x[j], backward ? conjugate(chirp[j]) : chirp[j]);
    }
    memset(x + a->length, 0, (a->size - a->length) * sizeof *x);
    split(a, 0, x, a->size, a->size);
    for (int j = 0; j < a->size; j++) {
        x[j] = times(x[j], backward ? conjugate(filter[j]) : filter[j]);
    }
    merge(a, 0, x, a->size, a->size);
    for (int j = 0; j < a->length; j++) {
        x[j] = times(x[j], backward ? conjugate(chirp[j]) : chirp[j]);
    }
}

// Leaves bin m in x[position[m]]. x has room for a->size elements.
FUNCTION void forward(const SpectralAxis *a, Complex *x) {
    if (a->chirp) {
        chirp_transform(a, x, 0);
    } else {
        split(a, 0, x, a->size, a->size);
    }
}

FUNCTION void backward(const SpectralAxis *a, Complex *x) {
    if (a->chirp) {
        chirp_transform(a, x, 1);
    } else {
        merge(a, 0, x, a->size, a->size);
    }
}
