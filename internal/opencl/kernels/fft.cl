// The forward FFT of lines whose size is a power of two, in Stockham's form, which sorts as it goes.
// roots[n + k] is exp(−2πik/n), for each power of two n. Multiplies and adds may be fused from here on.
#pragma OPENCL FP_CONTRACT ON

#define EACH(e, n) _Pragma("unroll") for (int e = 0; e < n; e++)

INLINE real2 product(real2 a, real2 b) { return (real2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
INLINE real2 conjugate(real2 a) { return (real2)(a.x, -a.y); }
INLINE real2 times_i(real2 a) { return (real2)(-a.y, a.x); }

// Takes up to four stages of radix 2 on sixteen values, which are bin k of transforms of the length done.
INLINE void butterflies(real2 v[16], int stages, int done, int k, global const real2 *roots) {
    EACH(stage, 4) {
        if (stage < stages) {
            const int span = 1 << stage;
            real2 out[16];
            EACH(e, 8) {
                const int bin = e & (span - 1);
                const real2 odd = product(v[e + 8], roots[(2 * span + bin) * done + k]);
                out[2 * e - bin] = v[e] + odd;
                out[2 * e - bin + span] = v[e] - odd;
            }
            EACH(e, 16) { v[e] = out[e]; }
        }
    }
}

// This order spreads each access over all banks of local memory.
INLINE int banked(int place) { return place ^ (place >> 4 & 31); }

// Transforms pieces of 2^log_piece elements, of which each item holds sixteen. They trade those through local memory,
// the real parts and then the imaginary. A line that is longer than a piece is dealt out to 2^log_pieces of them.
KERNEL transform(global const real2 *in, global real2 *out, global const real2 *roots, int log_piece, int log_pieces,
                 int pieces) {
    local real parts[16 * GROUP];
    const int items = 1 << (log_piece - 4);
    const int item = ITEM & (items - 1);
    const int start = 16 * (ITEM - item);
    const int piece = PLACE >> (log_piece - 4);
    const int line = piece >> log_pieces;
    const int first = (line << log_pieces << log_piece) + piece - (line << log_pieces);
    real2 v[16];
    EACH(e, 16) { v[e] = piece < pieces ? in[first + ((item + e * items) << log_pieces)] : (real2)0; }

    int stages = (log_piece - 1) % 4 + 1; // whatever the later rounds of four leave
    int done = 1;
    butterflies(v, stages, 1, 0, roots);
    for (int left = (log_piece - 1) / 4; left > 0; left--) {
        const int k = item & (done - 1);
#define TO(e) banked(start + ((item - k + (e >> stages) * items) << stages) + k + (e & ((1 << stages) - 1)) * done)
#define FROM(e) banked(start + item + e * items)
        WAIT();
        EACH(e, 16) { parts[TO(e)] = v[e].x; }
        WAIT();
        EACH(e, 16) { v[e].x = parts[FROM(e)]; }
        WAIT();
        EACH(e, 16) { parts[TO(e)] = v[e].y; }
        WAIT();
        EACH(e, 16) { v[e].y = parts[FROM(e)]; }
        done <<= stages;
        stages = 4;
        butterflies(v, 4, done, item & (done - 1), roots);
    }
    if (piece < pieces) {
        EACH(e, 16) { out[(piece << log_piece) + item + e * items] = v[e]; }
    }
}

// Joins the transforms of the length done in pairs, within lines of a size.
KERNEL join(global const real2 *in, global real2 *out, global const real2 *roots, int size, int done) {
    const int k = COLUMN & (done - 1);
    const real2 even = in[ROW * size + COLUMN];
    const real2 odd = product(in[ROW * size + COLUMN + size / 2], roots[2 * done + k]);
    out[ROW * size + 2 * COLUMN - k] = even + odd;
    out[ROW * size + 2 * COLUMN - k + done] = even - odd;
}

// Multiplies the first elements of each line, or their conjugates, by a table, and clears the rest.
KERNEL modulate(global real2 *lines, int size, global const real2 *table, int count, int conjugated) {
    global real2 *v = lines + ROW * size + COLUMN;
    if (COLUMN < count) {
        *v = product(conjugated ? conjugate(*v) : *v, table[COLUMN]);
    } else if (COLUMN < size) {
        *v = 0;
    }
}
