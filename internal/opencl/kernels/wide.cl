// The type wide is float64, on any device. One that has none works on its bits with integers, and rounds as IEEE 754
// says. That is slow, but it is only needed round the edges of a float32 solver, which then keeps the CPU's bits.
#if FLOAT64

typedef double wide;
INLINE wide widen(real a) { return a; }
INLINE real narrow(wide a) { return (real)a; }
INLINE wide plus(wide a, wide b) { return a + b; }
INLINE wide minus(wide a, wide b) { return a - b; }
INLINE wide times(wide a, wide b) { return a * b; }
INLINE wide over(wide a, wide b) { return a / b; }
INLINE wide root(wide a) { return sqrt(a); }

#else

typedef ulong wide;
#define SIGN 0x8000000000000000UL
#define WIDE_INFINITY 0x7ff0000000000000UL
#define NARROW_INFINITY 0x7f800000U

// The size m·2^e. If m is not exact, its last bit is set.
typedef struct {
    ulong m;
    int e;
} Size;

// Returns the size that some bits stand for, with bit 62 of m leading. The format has so many bits after the point,
// and its smallest number is 2^least.
static Size unpacked(ulong bits, int fraction, int least) {
    const int field = bits >> fraction;
    const ulong m = field ? bits - ((ulong)(field - 1) << fraction) : bits;
    const int shift = (int)clz(m) - 1;
    const Size size = {m << shift, max(field - 1, 0) + least - shift};
    return size;
}

// Returns the bits of the nearest number of a format to m·2^e, or of the even one of two.
static ulong packed(ulong m, int e, int fraction, int least, ulong infinity) {
    const int shift = clz(m);
    const int last = max(e - shift + 63 - fraction, least); // the power of two of the last place
    const int dropped = last - (e - shift);
    if (m == 0 || dropped > 64) {
        return 0;
    }
    const ulong kept = m << shift >> 1 >> (dropped - 1);
    const ulong rest = m << shift << (64 - dropped);
    const bool up = rest > SIGN || (rest == SIGN && (kept & 1));
    return min(((ulong)(last - least) << fraction) + kept + up, infinity);
}

static Size size_of(wide a) { return unpacked(a & ~SIGN, 52, -1074); }
static wide with_sign(wide of, ulong m, int e) { return (of & SIGN) | packed(m, e, 52, -1074, WIDE_INFINITY); }
static bool is_zero(wide a) { return (a & ~SIGN) == 0; }
static bool is_finite(wide a) { return (a & ~SIGN) < WIDE_INFINITY; }
static bool is_ordinary(wide a) { return is_finite(a) && !is_zero(a); }

static wide widen(float a) {
    const wide sign = (ulong)as_uint(a) << 32 & SIGN;
    if (!isfinite(a)) {
        return sign | (isnan(a) ? ~SIGN : WIDE_INFINITY);
    }
    const Size size = unpacked(as_uint(a) & 0x7fffffff, 23, -149);
    return with_sign(sign, size.m, size.e);
}

static float narrow(wide a) {
    if ((a & ~SIGN) > WIDE_INFINITY) {
        return NAN;
    }
    const Size size = size_of(a);
    return as_float((uint)((a & SIGN) >> 32 | packed(size.m, size.e, 23, -149, NARROW_INFINITY)));
}

// Returns a float32 that does the same as a when it meets a zero, an infinity or a NaN.
static float stand_in(wide a) { return is_ordinary(a) ? (a & SIGN ? -1.0f : 1.0f) : narrow(a); }

static wide plus(wide a, wide b) {
    const wide larger = (a & ~SIGN) < (b & ~SIGN) ? b : a;
    const wide smaller = a ^ b ^ larger;
    if (!is_ordinary(larger)) {
        return widen(stand_in(a) + stand_in(b));
    }
    const Size p = size_of(larger);
    const Size q = size_of(smaller);
    const int gap = clamp(p.e - q.e, 0, 63);
    const ulong aligned = q.m >> gap | (q.m >> gap << gap != q.m);
    const ulong m = (a ^ b) & SIGN ? p.m - aligned : p.m + aligned;
    return m ? with_sign(larger, m, p.e) : 0;
}

static wide minus(wide a, wide b) { return plus(a, b ^ SIGN); }

static wide times(wide a, wide b) {
    if (!is_ordinary(a) || !is_ordinary(b)) {
        return widen(stand_in(a) * stand_in(b));
    }
    const Size p = size_of(a);
    const Size q = size_of(b);
    return with_sign(a ^ b, mul_hi(p.m, q.m) | (p.m * q.m != 0), p.e + q.e + 64);
}

static wide over(wide a, wide b) {
    if (!is_ordinary(a) || !is_ordinary(b)) {
        return widen(stand_in(a) / stand_in(b));
    }
    const Size p = size_of(a);
    const Size q = size_of(b);
    ulong rest = p.m;
    ulong quotient = 0;
    for (int digit = 0; digit < 60; digit++) {
        const bool fits = rest >= q.m;
        quotient = 2 * quotient + fits;
        rest = 2 * (fits ? rest - q.m : rest);
    }
    return with_sign(a ^ b, quotient | (rest != 0), p.e - q.e - 59);
}

// a must not be negative.
static wide root(wide a) {
    if (!is_ordinary(a)) {
        return a;
    }
    const Size p = size_of(a);
    const int odd = p.e & 1;
    const ulong digits = p.m << odd;
    ulong rest = 0;
    ulong m = 0;
    for (int digit = 0; digit < 58; digit++) {
        rest = 4 * rest + (digit < 32 ? digits >> (62 - 2 * digit) & 3 : 0);
        const bool fits = rest > 4 * m;
        rest -= fits ? 4 * m + 1 : 0;
        m = 2 * m + fits;
    }
    return with_sign(0, m | (rest != 0), (p.e - odd) / 2 - 26);
}

#endif

typedef struct {
    int y, lo, hi;
    wide value;
} Span;

// Sets *sum to the sum of one term from each item of the group.
INLINE void add_up(global wide *sum, wide term, local wide *terms) {
    terms[ITEM] = term;
    WAIT();
    if (ITEM < 16) {
        for (int k = ITEM + 16; k < GROUP; k += 16) {
            terms[ITEM] = plus(terms[ITEM], terms[k]);
        }
    }
    WAIT();
    if (ITEM == 0) {
        for (int k = 1; k < 16; k++) {
            terms[0] = plus(terms[0], terms[k]);
        }
        *sum = terms[0];
    }
}
