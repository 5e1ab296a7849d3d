// The cells of a tile that need more than a stiffness: those on a mirror, in an absorber or beside a wall,
// those with a damping of their own, and those with a tap or a probe.
#pragma once
#include "tile.cuh"

// A thread keeps a list of these. It is indexed at run time, which keeps it out of the registers.
struct Special {
    struct Facts {
        unsigned x : 7, y : 7, ring : 5;
        unsigned mirrored : 4; // a bit for each link that leads to the opposite neighbour
        unsigned held : 1, cut : 1, tapped : 1, probed : 1;
    } facts;
    int material;
    short2 layer;            // of the absorber across each axis, or −1
    int tap, end_tap, probe; // only if it is tapped or probed
    real past, next;
    real memory[2][3];
};

// Returns the place of sample i among the absorbing layers of its axis, or −1.
INLINE int layer_of(const MembraneAxis &a, int i) {
    const int beyond = i - (a.samples - a.high_pad);
    if (i < a.low_pad) {
        return i;
    }
    return beyond >= 0 ? a.low_pad + beyond : -1;
}

// Calls visit(axis, layer, place, stride) for each absorbing layer that a sample is in, with the place of its memory.
template <class Visit>
INLINE void each_layer(const MembraneArguments &p, int i, int j, Visit visit) {
    const int x = layer_of(p.x, i), y = layer_of(p.y, j);
    if (x >= 0) {
        visit(0, x, 3 * j * p.memory_stride_x + x, p.memory_stride_x);
    }
    if (y >= 0) {
        const int layer = p.x.low_pad + p.x.high_pad + y;
        const int place = 3 * (p.y.samples * p.memory_stride_x + y * p.memory_stride_y) + i;
        visit(1, layer, place, p.memory_stride_y);
    }
}

// Returns a bit for each end of an axis that sample i lies on, if that end is a mirror.
INLINE int mirrors_at(const MembraneAxis &a, int i) {
    return (i == 0 && a.low == MIRRORED) | (i == a.samples - 1 && a.high == MIRRORED) << 1;
}

// Reports whether all the cells of a row or a column are special.
INLINE bool is_special(const MembraneAxis &a, int i) { return mirrors_at(a, i) || layer_of(a, i) >= 0; }

INLINE int sample_of(const Tap &tap) { return tap.sample; }
INLINE int sample_of(int probe) { return probe; }

// Returns the first entry of row j of a sorted list that lies on a sample or after it.
template <class Entry>
INLINE int first_from(const Entry *list, const int *first, int j, int sample) {
    int lo = first[j], hi = first[j + 1];
    while (lo < hi) {
        const int mid = (lo + hi) / 2;
        if (sample_of(list[mid]) < sample) {
            lo = mid + 1;
        } else {
            hi = mid;
        }
    }
    return lo;
}

// Returns the first entry of row j of a sorted list that lies on a sample, or −1.
template <class Entry>
INLINE int find(const Entry *list, const int *first, int j, int sample) {
    const int k = first_from(list, first, j, sample);
    return k < first[j + 1] && sample_of(list[k]) == sample ? k : -1;
}

INLINE void describe(const MembraneArguments &p, Tile tile, int x, int y, Special &s) {
    const Line column = column_of(p, tile, x), row = row_of(p, tile, y);
    const int i = column.at, j = row.at;
    const int sample = j * p.x.samples + i;
    const int ring = max(column.ring, row.ring);
    s.past = p.before[j * p.pitch + i];
    s.material = material_at(p, i, j);
    short layers[2] = {-1, -1};
    each_layer(p, i, j, [&](int axis, int layer, int place, int stride) {
        layers[axis] = layer;
        for (int m = 0; m < 3; m++) {
            s.memory[axis][m] = p.memory[place + m * stride];
        }
    });
    s.layer = {layers[0], layers[1]};
    const int tap = find(p.taps, p.first_tap, j, sample);
    if (tap >= 0) {
        s.tap = tap;
        s.end_tap = first_from(p.taps, p.first_tap, j, sample + 1);
    }
    const int probe = ring == 0 ? find(p.probes, p.first_probe, j, sample) : -1;
    if (probe >= 0) {
        s.probe = probe;
    }
    Special::Facts facts = {};
    facts.x = x;
    facts.y = y;
    facts.ring = ring;
    facts.mirrored = mirrors_at(p.x, i) << WEST | mirrors_at(p.y, j) << SOUTH;
    facts.held = is_held(p, i, j);
    facts.cut = is_cut(p.materials[s.material]);
    facts.tapped = tap >= 0;
    facts.probed = probe >= 0;
    s.facts = facts;
}

// Updates the memory of a sample in a layer from the rise along its links, and returns its term of the Laplacian.
INLINE real absorb(const MembraneArguments &p, int layer, real memory[3], real down, real up) {
    auto update = [&](int k, real drive) {
        const real *keep = p.absorber + k * p.absorber_stride + layer;
        const real *take = keep + 3 * p.absorber_stride;
        memory[k] = __ldg(keep) * memory[k] + __ldg(take) * drive;
        return memory[k];
    };
    const real stretch = update(1, up) - update(0, down);
    return stretch + update(2, (up - down) + stretch);
}

INLINE real next_value(const MembraneArguments &p, Special &s, Board &board, int step) {
    const Special::Facts f = s.facts;
    if (f.held) {
        return 0;
    }
    auto outwards = [&](int link) { return f.mirrored & (1 << link) ? -1 : 1; };
    const real u = board.cell(f.x, f.y);
    const real west = board.cell(f.x - outwards(WEST), f.y);
    const real east = board.cell(f.x + outwards(EAST), f.y);
    const real south = board.cell(f.x, f.y - outwards(SOUTH));
    const real north = board.cell(f.x, f.y + outwards(NORTH));
    const Material c = p.materials[s.material];
    const short2 layer = s.layer;
    const real past = s.past;
    s.past = u;

    real lap = (((east + west) + north) + south) - c.centre * u;
    real rise[4] = {u - west, east - u, u - south, north - u};
    if (f.cut) {
        lap = laplacian(c, u, west, east, south, north);
#pragma unroll
        for (int link = 0; link < 4; link++) {
            rise[link] *= link_weight(c, link);
        }
    }
    if (layer.x >= 0) {
        lap += absorb(p, layer.x, s.memory[0], rise[WEST], rise[EAST]);
    }
    if (layer.y >= 0) {
        lap += absorb(p, layer.y, s.memory[1], rise[SOUTH], rise[NORTH]);
    }
    real next = ((2 * u - c.drag * past) + c.k * lap) * c.gain;
    if (!f.tapped) {
        return next;
    }
#pragma unroll 1
    for (int k = s.tap; k < s.end_tap; k++) {
        const real push = p.taps[k].weight * p.signals[step * p.channels + p.taps[k].channel];
        if (push != 0) {
            next += push;
        }
    }
    return next;
}

// Works out the next value of a cell, unless it lies so far out that the remaining steps do not need it.
INLINE void step_special(const MembraneArguments &p, Special &s, Board &board, int step) {
    const Special::Facts f = s.facts;
    if (f.ring >= p.steps - step) {
        return;
    }
    const real next = next_value(p, s, board, step);
    s.next = next;
    if (f.probed) {
        p.records[step * p.first_probe[p.y.samples] + s.probe] = next;
    }
}

INLINE void store_memory(const MembraneArguments &p, Tile tile, const Special &s) {
    const Special::Facts f = s.facts;
    if (f.ring != 0) {
        return;
    }
    each_layer(p, tile.x + f.x - DEPTH, tile.y + f.y - DEPTH, [&](int axis, int, int place, int stride) {
        for (int m = 0; m < 3; m++) {
            p.new_memory[place + m * stride] = s.memory[axis][m];
        }
    });
}
