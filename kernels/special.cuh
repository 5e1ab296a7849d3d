// The cells of a tile that need more than a stiffness: those on a mirror, in an absorber or beside a wall,
// those with a damping of their own, and those with a tap or a probe.
#pragma once
#include "tile.cuh"

constexpr unsigned short NO_LAYER = 0xffff;

// A thread keeps a list of these. It is indexed at run time, which keeps it out of the registers.
// The parts are grouped by when they are read, so that each takes one load.
struct Special {
    struct __align__(16) Facts {
        unsigned short here, west, east, south, north; // places on the board
        unsigned short layer;                          // of its first absorber
        unsigned material : 24;
        unsigned steps : 5;    // that the tile needs of it
        unsigned across_y : 1; // whether that absorber is
        unsigned pinned : 1;
        unsigned rare : 1; // whether it needs any of Rarities
    } facts;
    struct __align__(16) History {
        real past, memory[3];
    } history;
    struct __align__(2 * sizeof(real)) Result {
        real value;
        unsigned place;
    } result;
    struct Rarities {
        int layer; // of its second absorber, in a corner, or −1
        real memory[3];
        int tap, end_tap, probe;
    } rarities;
    int i, j; // if it lies in the tile and has a memory to store, or else −1
};

// Returns the place of sample i among the absorbing layers of its axis, or −1.
INLINE int layer_of(const MembraneAxis &a, int i) {
    const int beyond = i - (a.samples - a.high_pad);
    if (i < a.low_pad) {
        return i;
    }
    return beyond >= 0 ? a.low_pad + beyond : -1;
}

// Where a sample's layer of the absorber across an axis is, in the table and in the memory.
struct Layer {
    int number; // or −1 if it lies in none
    int place, stride;
};

INLINE Layer layer_across_x(const MembraneArguments &p, int i, int j) {
    const int x = layer_of(p.x, i);
    return {x, 3 * j * p.memory_stride_x + x, p.memory_stride_x};
}

INLINE Layer layer_across_y(const MembraneArguments &p, int i, int j) {
    const int y = layer_of(p.y, j);
    const int number = y < 0 ? -1 : p.x.low_pad + p.x.high_pad + y;
    return {number, 3 * (p.y.samples * p.memory_stride_x + y * p.memory_stride_y) + i, p.memory_stride_y};
}

// Calls visit(layer, k) for each layer that a sample is in: the first with k = 0, and in a corner the second with 1.
template <class Visit>
INLINE void each_layer(const MembraneArguments &p, int i, int j, Visit visit) {
    const Layer x = layer_across_x(p, i, j), y = layer_across_y(p, i, j);
    if (x.number >= 0 || y.number >= 0) {
        visit(x.number >= 0 ? x : y, 0);
    }
    if (x.number >= 0 && y.number >= 0) {
        visit(y, 1);
    }
}

INLINE bool on_low_mirror(const MembraneAxis &a, int i) { return i == 0 && a.low == MIRRORED; }
INLINE bool on_high_mirror(const MembraneAxis &a, int i) { return i == a.samples - 1 && a.high == MIRRORED; }

// Reports whether all the cells of a row or a column are special.
INLINE bool is_special(const MembraneAxis &a, int i) {
    return on_low_mirror(a, i) || on_high_mirror(a, i) || layer_of(a, i) >= 0;
}

// Returns a bit for sample (i, j) if it has a tap or a probe, and higher bits for the rest of an aligned vector.
INLINE unsigned driven_from(const MembraneArguments &p, int i, int j) {
    const unsigned place = j * p.pitch + i;
    return p.driven[place / 32] >> place % 32;
}

INLINE int sample_of(const Tap &tap) { return tap.sample; }
INLINE int sample_of(int probe) { return probe; }

// Returns the first entry of row j of a sorted list that lies on a sample or after it.
template <class Item>
INLINE int first_from(const Item *list, const int *first, int j, int sample) {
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

// Finds the taps of a sample, and its probe if that is this tile's to record.
INLINE void find_drive(const MembraneArguments &p, int i, int j, bool in_tile, Special::Rarities &rare) {
    const int sample = j * p.x.samples + i;
    rare.tap = first_from(p.taps, p.first_tap, j, sample);
    rare.end_tap = first_from(p.taps, p.first_tap, j, sample + 1);
    const int probe = first_from(p.probes, p.first_probe, j, sample);
    rare.probe = in_tile && probe < p.first_probe[j + 1] && p.probes[probe] == sample ? probe : -1;
}

INLINE void describe(const MembraneArguments &p, Tile tile, int x, int y, Special &s) {
    const Line column = column_of(p, tile, x), row = row_of(p, tile, y);
    const int i = column.at, j = row.at;
    const int ring = max(column.ring, row.ring);
    const bool driven = p.driven && driven_from(p, i, j) & 1;
    Special::History history = {p.before[j * p.pitch + i]};
    Special::Rarities rare = {-1, {}, 0, 0, -1};
    Special::Facts f;
    f.material = material_at(p, i, j);
    f.layer = NO_LAYER;
    each_layer(p, i, j, [&](Layer layer, int k) {
        f.layer = k == 0 ? layer.number : f.layer;
        rare.layer = k == 1 ? layer.number : -1;
        for (int m = 0; m < 3; m++) {
            (k == 0 ? history.memory : rare.memory)[m] = p.memory[layer.place + m * layer.stride];
        }
    });
    f.here = Board::place_of(x, y);
    f.west = Board::place_of(on_low_mirror(p.x, i) ? x + 1 : x - 1, y);
    f.east = Board::place_of(on_high_mirror(p.x, i) ? x - 1 : x + 1, y);
    f.south = Board::place_of(x, on_low_mirror(p.y, j) ? y + 1 : y - 1);
    f.north = Board::place_of(x, on_high_mirror(p.y, j) ? y - 1 : y + 1);
    f.steps = p.steps - ring;
    f.across_y = layer_of(p.x, i) < 0;
    f.pinned = is_pinned(p.x, i) || is_pinned(p.y, j);
    f.rare = driven || rare.layer >= 0;
    if (driven) {
        find_drive(p, i, j, ring == 0, rare);
    }
    if (f.rare) {
        s.rarities = rare;
    }
    s.facts = f;
    s.history = history;
    s.i = ring == 0 && f.layer != NO_LAYER ? i : -1;
    s.j = j;
}

// Updates the memory of a sample in a layer from the rise along its links, and returns its term of the Laplacian.
INLINE real absorb(const Absorption a, real memory[3], real down, real up) {
    auto update = [&](int k, real drive) {
        memory[k] = a.keep[k] * memory[k] + a.take[k] * drive;
        return memory[k];
    };
    const real stretch = update(1, up) - update(0, down);
    return stretch + update(2, (up - down) + stretch);
}

INLINE real add_taps(const MembraneArguments &p, const Special::Rarities &rare, int step, real next) {
#pragma unroll 1
    for (int k = rare.tap; k < rare.end_tap; k++) {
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
    Special::History history = s.history;
    if (step >= f.steps) {
        return;
    }
    const Material &material = p.materials[f.material];
    const Material c = {material.k, material.centre, material.drag, material.gain};
    const real u = board.cell(f.here);
    const real west = board.cell(f.west), east = board.cell(f.east);
    const real south = board.cell(f.south), north = board.cell(f.north);
    real lap = (((east + west) + north) + south) - c.centre * u;
    real rise[4] = {u - west, east - u, u - south, north - u};
    if (p.any_cut && is_cut(material)) {
        lap = laplacian(material, u, west, east, south, north);
#pragma unroll
        for (int link = 0; link < 4; link++) {
            rise[link] *= link_weight(material, link);
        }
    }
    const bool moves = !f.pinned && c.gain != 0;
    if (moves && f.layer != NO_LAYER) {
        lap += absorb(p.absorber[f.layer], history.memory, f.across_y ? rise[SOUTH] : rise[WEST],
                      f.across_y ? rise[NORTH] : rise[EAST]);
    }
    auto moved = [&] { return moves ? ((2 * u - c.drag * history.past) + c.k * lap) * c.gain : 0; };
    real next = moved();
    if (f.rare) {
        Special::Rarities &rare = s.rarities;
        if (moves && rare.layer >= 0) {
            lap += absorb(p.absorber[rare.layer], rare.memory, rise[SOUTH], rise[NORTH]);
        }
        next = moves ? add_taps(p, rare, step, moved()) : 0;
        if (rare.probe >= 0) {
            p.records[step * p.first_probe[p.y.samples] + rare.probe] = next;
        }
    }
    history.past = u;
    s.history = history;
    s.result = {next, f.here};
}

INLINE void store_memory(const MembraneArguments &p, const Special &s) {
    if (s.i < 0) {
        return;
    }
    each_layer(p, s.i, s.j, [&](Layer layer, int k) {
        for (int m = 0; m < 3; m++) {
            p.new_memory[layer.place + m * layer.stride] = (k == 0 ? s.history.memory : s.rarities.memory)[m];
        }
    });
}
