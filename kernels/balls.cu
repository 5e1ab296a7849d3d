// The potential of Gaussian balls of charge, or its slope. It rounds as backend.Ball.At does.
#include "sample.cuh"

// Boys's function, from the Taylor series round the nearest row of its table.
INLINE double boys(const double *table, double u) {
    const int row = (int)(u * BOYS_ROWS + 0.5);
    const double offset = u - (double)row / BOYS_ROWS;
    double sum = 0;
    for (int k = 0; k < BOYS_TERMS; k++) {
        sum = sum * offset + table[row * BOYS_TERMS + k];
    }
    return sum;
}

KERNEL sum_balls(BallArguments p) {
    const Sample s(p.region);
    if (!s.inside) {
        return;
    }
    double sum = 0;
    for (int k = 0; k < p.count; k++) {
        const Ball b = p.balls[k];
        const double dx = b.x - s.i, dy = b.y - s.j;
        const double r2 = dx * dx + dy * dy;
        const double u = r2 * b.sharpness;
        if (p.derivative == VALUE) {
            sum += u < CORE_END ? b.core * boys(p.boys, u) : b.strength / sqrt(r2);
            continue;
        }
        const double push = u < CORE_END ? b.core * (2 * b.sharpness) * boys(p.boys, u) : b.strength / (r2 * sqrt(r2));
        sum += push * (p.derivative == SLOPE_X ? dx : dy);
    }
    p.out[s.at(p.pitch)] = (p.base ? p.base[s.at(p.pitch)] : 0) + sum;
}
