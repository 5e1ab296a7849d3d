// The membrane between steps: disturbing it, marking its taps and probes, and measuring its energy.
#include "membrane.cuh"

KERNEL disturb(MembraneArguments p) {
    const Sample s(p.region);
    if (!s.inside) {
        return;
    }
    const int i = s.i, j = s.j;
    const int here = s.at(p.pitch);
    if (is_held(p, i, j)) {
        p.before[here] = 0;
        p.now[here] = 0;
        return;
    }
    if (!p.new_now && !p.new_before) {
        return; // not even the sign of a zero changes
    }
    auto at = [&](int i, int j) { return !p.new_now || is_held(p, i, j) ? 0 : p.new_now[j * p.pitch + i]; };
    const Material c = p.materials[material_at(p, i, j)];
    const real u = at(i, j);
    const real v = p.new_before ? p.new_before[here] : 0;
    const real west = at(lower_neighbour(p.x, i), j), east = at(upper_neighbour(p.x, i), j);
    const real south = at(i, lower_neighbour(p.y, j)), north = at(i, upper_neighbour(p.y, j));
    const real lap = laplacian(c, u, west, east, south, north);
    p.now[here] += u;
    p.before[here] += (u - v / c.gain) + (c.k * lap) * real(0.5);
}

// Each thread marks a tap and a probe, as far as there are any.
KERNEL mark_driven(MembraneArguments p) {
    auto mark = [&](int sample) {
        const int place = sample / p.x.samples * p.pitch + sample % p.x.samples;
        atomicOr(p.driven + place / 32, 1u << place % 32);
    };
    const int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k < p.first_tap[p.y.samples]) {
        mark(p.taps[k].sample);
    }
    if (k < p.first_probe[p.y.samples]) {
        mark(p.probes[k]);
    }
}

INLINE double weight(const MembraneAxis &a, int i) {
    return a.low != WRAPPED && (i == a.low_pad || i == a.samples - a.high_pad - 1) ? 0.5 : 1;
}

// Each thread sums twice the energy of one column of one band.
KERNEL energy(MembraneArguments p) {
    const Region r = p.region;
    const Sample s({0, 0, r.nx, ENERGY_BANDS});
    if (!s.inside) {
        return;
    }
    const int i = r.x + s.i;
    const double wx = weight(p.x, i);
    double sum = 0;
    for (int j = r.y + s.j * r.ny / ENERGY_BANDS; j < r.y + (s.j + 1) * r.ny / ENERGY_BANDS; j++) {
        const Material c = p.materials[material_at(p, i, j)];
        const double u = p.now[j * p.pitch + i];
        const double past = p.before[j * p.pitch + i];
        const double wy = weight(p.y, j);
        auto link = [&](int i, int j) { return (p.now[j * p.pitch + i] - u) * (p.before[j * p.pitch + i] - past); };
        const real links = link_weight(c, WEST) + link_weight(c, EAST) + link_weight(c, SOUTH) + link_weight(c, NORTH);
        double e = wx * wy * ((u - past) * (u - past) / c.k - (links - c.centre) * (u * past));
        if (i + 1 < r.x + r.nx || p.x.high == WRAPPED) {
            e += wy * link_weight(c, EAST) * link(upper_neighbour(p.x, i), j);
        }
        if (j + 1 < r.y + r.ny || p.y.high == WRAPPED) {
            e += wx * link_weight(c, NORTH) * link(i, upper_neighbour(p.y, j));
        }
        sum += e;
    }
    p.records[s.at(r.nx)] = sum;
}
