// The potential of Gaussian balls of charge, or its slope. It rounds as backend.Ball.At does.

typedef struct {
    double x, y, strength, sharpness, core;
} Ball;

// Boys's function, from the Taylor series round the nearest row of its table.
INLINE double boys(global const double *table, double u) {
    const int row = (int)(u * BOYS_ROWS + 0.5);
    const double offset = u - (double)row / BOYS_ROWS;
    double sum = 0;
    for (int k = 0; k < BOYS_TERMS; k++) {
        sum = sum * offset + table[row * BOYS_TERMS + k];
    }
    return sum;
}

KERNEL sum_balls(global real *out, Region r, int pitch, global const real *base, global const Ball *balls, int count,
                 global const double *table, int derivative) {
    if (COLUMN >= r.nx) {
        return;
    }
    double sum = 0;
    for (int k = 0; k < count; k++) {
        const Ball b = balls[k];
        const double dx = b.x - COLUMN;
        const double dy = b.y - ROW;
        const double r2 = dx * dx + dy * dy;
        const double u = r2 * b.sharpness;
        if (derivative == VALUE) {
            sum += u < CORE_END ? b.core * boys(table, u) : b.strength / sqrt(r2);
            continue;
        }
        const double push = u < CORE_END ? b.core * (2 * b.sharpness) * boys(table, u) : b.strength / (r2 * sqrt(r2));
        sum += push * (derivative == SLOPE_X ? dx : dy);
    }
    const int here = ROW * pitch + COLUMN;
    out[here] = (base ? base[here] : 0) + sum;
}
