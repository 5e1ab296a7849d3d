// The steps of the spectral solve between its FFTs. backend.SpectralAxis gives the equations.
//
// They work on a batch of lines, each with its phases one after another, that starts with line number first.
// A backward transform is the forward one of the conjugate, conjugated, so spectra on their way back are conjugated.

typedef struct {
    int samples, length, size; // size is that of the FFT
    int phases, quarter;       // quarter says whether the phases are shifted by a quarter of a bin
    float low_weight, high_weight, high_sign;
} Axis;

// Where the complex lines of an array are. Two rows of a real array are the two parts of one line.
typedef struct {
    int line, sample, part; // the distances between each of these
    int parts;              // how many there are, of all lines together
} Strides;

#define BATCH global real2 *lines, Axis a, int first

// Returns sample j of a line that has been continued to twice its length.
INLINE real2 continued(global const real *array, Strides s, Axis a, int line, int j) {
    const bool beyond = j >= a.samples;
    if (beyond && a.high_sign == 0) {
        return 0;
    }
    global const real *at = array + (size_t)line * s.line + (beyond ? 2 * a.length - j : j) * s.sample;
    const real weight = beyond ? a.high_sign : j == 0 ? a.low_weight : j == a.samples - 1 ? a.high_weight : 1;
    return (real2)(at[0], 2 * line + 1 < s.parts ? at[s.part] : 0) * weight;
}

// Sets each phase of a line to y[j] = (x[j] + e^(−2πiθ)·x[n+j])·e^(−2πiθj/n).
KERNEL fold(BATCH, global const real *array, Strides s, global const real2 *turns) {
    const int j = COLUMN;
    const int n = a.length;
    if (j >= n) {
        return;
    }
    const real2 x = continued(array, s, a, first + ROW, j);
    if (a.phases == 1) {
        lines[ROW * a.size + j] = x;
        return;
    }
    const real2 later = continued(array, s, a, first + ROW, n + j);
    for (int phase = 0; phase < 2; phase++) {
        global const real2 *turn = turns + phase * (n + 1);
        lines[(2 * ROW + phase) * a.size + j] = product(x + product(turn[n], later), turn[j]);
    }
}

// Adds up the phases of a line. Symmetry makes it vanish at the first and last sample, and in the first and last part,
// if those four flags say so.
KERNEL unfold(BATCH, global real *array, Strides s, global const real2 *turns, int4 vanishes) {
    const int j = COLUMN;
    const int n = a.length;
    if (j >= a.samples) {
        return;
    }
    global const real2 *element = lines + ROW * a.phases * a.size + (j < n ? j : 0);
    real2 v = element[0];
    if (a.phases == 2) {
        v = product(v, turns[j]) + product(element[a.size], turns[n + 1 + j]);
    }
    const bool on_end = (j == 0 && vanishes.x) || (j == a.samples - 1 && vanishes.y);
    global real *at = array + (size_t)(first + ROW) * s.line + j * s.sample;
    EACH(k, 2) {
        const int part = 2 * (first + ROW) + k;
        const bool zero = on_end || (part == 0 && vanishes.z) || (part == s.parts - 1 && vanishes.w);
        if (part < s.parts) {
            at[k * s.part] = zero ? 0 : k ? 0 - v.y : v.x;
        }
    }
}

// The columns are the bins of the rows with k ≥ 0, phase by phase. Returns the phase of one, and its bin.
INLINE int2 bin_of(Axis x, int column) {
    const int per_phase = x.length / 2 + 1;
    return column < per_phase ? (int2)(0, column) : (int2)(1, column - per_phase);
}

// Returns four times the frequency of a bin, in cycles a line.
INLINE int quarters(Axis a, int2 bin) { return 4 * bin.y + 2 * bin.x + a.quarter; }

// Moves the spectra of so many pairs of rows to the columns, or back. Two real rows a and b travel as z = a + ib:
//
//     A(k) = (Z(k) + Z*(−k))/2        B(k) = (Z(k) − Z*(−k))/2i
//
// A group takes a few bins of many lines, so that it reads and writes whole stretches of memory.
KERNEL transpose(BATCH, int count, global real4 *columns, int pitch, int rows, int back) {
    const int column = GROUP_COLUMN * TRANSPOSED_BINS + ITEM % TRANSPOSED_BINS;
    const int line = PLACE / TRANSPOSED_BINS;
    const int2 bin = bin_of(a, column);
    if (line >= count || bin.x >= a.phases || quarters(a, bin) > 2 * a.length) {
        return;
    }
    const int opposite = a.quarter || bin.x ? a.length - 1 - bin.y : bin.y ? a.length - bin.y : 0;
    global real2 *ahead = lines + (line * a.phases + bin.x) * a.size + bin.y;
    global real2 *behind = lines + (line * a.phases + (bin.x ^ a.quarter)) * a.size + opposite;
    global real4 *pair = columns + (size_t)column * (pitch / 2) + first + line;
    if (!back) {
        const real2 z = *ahead * (real)0.5f;
        const real2 mirrored = conjugate(*behind) * (real)0.5f;
        *pair = (real4)(z + mirrored, times_i(mirrored - z));
        return;
    }
    const real4 v = *pair;
    const real2 second = 2 * (first + line) + 1 < rows ? times_i(v.zw) : (real2)0;
    *behind = v.xy - second;
    *ahead = conjugate(v.xy + second);
}

// Multiplies the spectra of columns by the Green's function, and by ik for a slope. The wavenumbers of a bin are
// k², and k for a slope. In open space the Green's function is a table over |kx| and |ky|.
KERNEL multiply(BATCH, Axis x, global const real2 *x_wavenumbers, global const real2 *y_wavenumbers,
                global const real *green, int derivative, real scale) {
    const int n = a.length;
    if (COLUMN >= n) {
        return;
    }
    const int2 across = bin_of(x, first + ROW);
    const real2 kx = x_wavenumbers[across.x * x.length + across.y];
    for (int phase = 0; phase < a.phases; phase++) {
        const real2 ky = y_wavenumbers[phase * n + COLUMN];
        real gain = kx.x + ky.x > 0 ? scale / (kx.x + ky.x) : 0;
        if (green) {
            const int j = 2 * COLUMN + phase;
            gain = green[min(2 * across.y + across.x, x.length) * (n + 1) + min(j, 2 * n - j)] * scale;
        }
        global real2 *element = lines + (ROW * a.phases + phase) * a.size + COLUMN;
        const real2 v = *element * gain;
        *element = conjugate(derivative == VALUE ? v : times_i(v) * (derivative == SLOPE_X ? kx.y : ky.y));
    }
}

// Stores |spectrum·scale|², with k = 0 in the centre. Since the source is real, −k has the power of k.
KERNEL power(BATCH, global real *array, int pitch, int nx, real scale) {
    const int ny = a.length;
    const int k = first + ROW;
    if (COLUMN >= ny) {
        return;
    }
    const real2 v = lines[ROW * a.size + COLUMN] * scale;
    const real squared = v.x * v.x + v.y * v.y;
    if (k > 0) {
        array[(ny / 2 - COLUMN + ny) % ny * pitch + nx / 2 - k] = squared;
    }
    if (nx / 2 + k < nx) {
        array[(ny / 2 + COLUMN) % ny * pitch + nx / 2 + k] = squared;
    }
}
