// The sum of the potentials of Gaussian balls, or of their slopes, along a row. It rounds as backend.Ball.At does.

typedef double Doubles __attribute__((vector_size(VECTOR_BYTES)));
enum { DOUBLES = VECTOR_BYTES / sizeof(double) };

INLINE Doubles square_root(Doubles v) {
#if VECTOR_BYTES == 64
    return _mm512_sqrt_pd(v);
#elif VECTOR_BYTES == 32
    return _mm256_sqrt_pd(v);
#elif defined(__SSE2__)
    return __builtin_ia32_sqrtpd(v);
#else
    return (Doubles){__builtin_sqrt(v[0]), __builtin_sqrt(v[1])};
#endif
}

INLINE double boys(const double *table, double u) {
    const int row = (int)(u * BOYS_ROWS + 0.5);
    const double offset = u - (double)row / BOYS_ROWS;
    double sum = 0;
    UNROLL
    for (int k = 0; k < BOYS_TERMS; k++) {
        sum = sum * offset + table[row * BOYS_TERMS + k];
    }
    return sum;
}

INLINE Doubles ball_at(const BallRow *p, const Ball *b, Doubles x, const int derivative) {
    const Doubles dx = b->x - x;
    const double dy = b->y - p->j;
    const Doubles r2 = dx * dx + dy * dy;
    const Doubles u = r2 * b->sharpness;
    Doubles v = b->strength / (derivative == VALUE ? square_root(r2) : r2 * square_root(r2));
    if (any_lane((Mask)(u < (double)CORE_END))) {
        const double core = derivative == VALUE ? b->core : b->core * (2 * b->sharpness);
        UNROLL
        for (int lane = 0; lane < DOUBLES; lane++) {
            if (u[lane] < CORE_END) {
                v[lane] = core * boys(p->boys, u[lane]);
            }
        }
    }
    return derivative == VALUE ? v : derivative == SLOPE_X ? v * dx : v * dy;
}

INLINE void sum_balls_for(const BallRow *p, const int derivative) {
    Doubles x = {0};
    for (int lane = 0; lane < DOUBLES; lane++) {
        x[lane] = lane;
    }
    for (int i = 0; i < p->nx; i += DOUBLES) {
        Doubles sum = {0};
        for (int k = 0; k < p->count; k++) {
            sum += ball_at(p, &p->balls[k], x + (double)i, derivative);
        }
        memcpy(p->sums + i, &sum, sizeof sum);
    }
}

FUNCTION void sum_balls(const BallRow *p) {
    if (p->derivative == VALUE) {
        sum_balls_for(p, VALUE);
    } else if (p->derivative == SLOPE_X) {
        sum_balls_for(p, SLOPE_X);
    } else {
        sum_balls_for(p, SLOPE_Y);
    }
}
