// Up to DEPTH steps of any part of the membrane: sides, walls, media, absorbers, sources and probes.
//
// A group holds a tile and its halo in local memory. Each step covers one ring of the halo fewer.

#define WIDTH (TILE + 2 * DEPTH)
#define CELLS (WIDTH * WIDTH)
#define TURNS ((CELLS + GROUP - 1) / GROUP)
#define EACH_CELL(k) _Pragma("unroll 1") for (int k = ITEM; k < CELLS; k += GROUP)

// A cell is described by its material times 256, its ring, and two flags. Ring 0 is the tile itself.
// A special cell needs more than the update of its material.
enum { RING = 63, HELD = 64, SPECIAL = 128 };

typedef struct {
    int sample, channel;
    wide weight;
} Tap;

// What only a special cell needs.
typedef struct {
    int i, j;
    int tap, end_tap, probe; // probe is −1 if there is none
    real memory[2][3];
} Extra;

// Finds the sample at an offset into a tile, and returns its ring, which is RING outside the membrane.
INLINE int locate(Axis a, int origin, int offset, int *sample) {
    const int i = origin + offset;
    const int ring = max(0, max(-offset, i + 1 - min(origin + TILE, a.samples)));
    const bool inside = i >= 0 && i < a.samples;
    *sample = inside ? i : (i + DEPTH * a.samples) % a.samples;
    return inside || a.low == WRAPPED ? ring : RING;
}

INLINE bool on_mirror(Axis a, int i) {
    return (i == 0 && a.low == MIRRORED) || (i == a.samples - 1 && a.high == MIRRORED);
}

// Returns the place of sample i among the absorbing layers of its axis, or −1.
INLINE int layer_of(Axis a, int i) {
    const int beyond = i - (a.samples - a.high_pad);
    return i < a.low_pad ? i : beyond >= 0 ? a.low_pad + beyond : -1;
}

// Returns the first entry of row j of a sorted list that is not before a sample. Entries are so many ints apart.
INLINE int search(global const int *list, int apart, global const int *first, int j, int sample) {
    int lo = first[j];
    int hi = first[j + 1];
    while (lo < hi) {
        const int middle = (lo + hi) / 2;
        if (list[middle * apart] < sample) {
            lo = middle + 1;
        } else {
            hi = middle;
        }
    }
    return lo;
}

// Copies a cell's memory from the absorber's state, or to it.
INLINE void copy_memory(Layout l, Extra *e, global real *state, bool store) {
    for (int axis = 0; axis < 2; axis++) {
        const int layer = axis ? layer_of(l.y, e->j) : layer_of(l.x, e->i);
        const int stride = axis ? l.memory_stride_y : l.memory_stride_x;
        const int across_y = 3 * (l.y.samples * l.memory_stride_x + layer * stride) + e->i;
        const int place = axis ? across_y : 3 * e->j * stride + layer;
        for (int m = 0; layer >= 0 && m < 3; m++) {
            if (store) {
                state[place + m * stride] = e->memory[axis][m];
            } else {
                e->memory[axis][m] = state[place + m * stride];
            }
        }
    }
}

// Updates the memory of a sample in a layer from the rise along its links, and returns its term of the Laplacian.
INLINE real absorb(global const real *keep, int stride, real *memory, real down, real up) {
    global const real *take = keep + 3 * stride;
    memory[0] = keep[0] * memory[0] + take[0] * down;
    memory[1] = keep[stride] * memory[1] + take[stride] * up;
    const real stretched = memory[1] - memory[0];
    memory[2] = keep[2 * stride] * memory[2] + take[2 * stride] * ((up - down) + stretched);
    return stretched + memory[2];
}

INLINE real special_laplacian(Layout l, Material c, Extra *e, local const real *u, global const real *absorber) {
    const bool mirror_x = on_mirror(l.x, e->i);
    const bool mirror_y = on_mirror(l.y, e->j);
    const real west = u[mirror_x && e->i == 0 ? 1 : -1];
    const real east = u[mirror_x && e->i > 0 ? -1 : 1];
    const real south = u[mirror_y && e->j == 0 ? WIDTH : -WIDTH];
    const real north = u[mirror_y && e->j > 0 ? -WIDTH : WIDTH];
    real lap = laplacian(c, *u, west, east, south, north);
    const int x = layer_of(l.x, e->i);
    const int y = layer_of(l.y, e->j);
    if (x >= 0) {
        const real down = link_weight(c, WEST) * (*u - west);
        const real up = link_weight(c, EAST) * (east - *u);
        lap += absorb(absorber + x, l.absorber_stride, e->memory[0], down, up);
    }
    if (y >= 0) {
        const real down = link_weight(c, SOUTH) * (*u - south);
        const real up = link_weight(c, NORTH) * (north - *u);
        lap += absorb(absorber + l.x.low_pad + l.x.high_pad + y, l.absorber_stride, e->memory[1], down, up);
    }
    return lap;
}

INLINE real add_taps(real next, Extra *e, global const Tap *taps, global const wide *signals) {
    for (int k = e->tap; k < e->end_tap; k++) {
        const real push = narrow(times(taps[k].weight, signals[taps[k].channel]));
        next = push != 0 ? next + push : next;
    }
    return next;
}

// Finds the taps and the probe of a cell, and returns whether it is special.
INLINE bool describe(Layout l, Material c, Extra *e, global const Tap *taps, global const int *first_tap,
                     global const int *probes, global const int *first_probe) {
    const int sample = e->j * l.x.samples + e->i;
    const int apart = sizeof(Tap) / sizeof(int);
    e->tap = search((global const int *)taps, apart, first_tap, e->j, sample);
    e->end_tap = search((global const int *)taps, apart, first_tap, e->j, sample + 1);
    const int probe = search(probes, 1, first_probe, e->j, sample);
    e->probe = probe < first_probe[e->j + 1] && probes[probe] == sample ? probe : -1;
    const bool cut = c.cut[WEST] != 0 || c.cut[EAST] != 0 || c.cut[SOUTH] != 0 || c.cut[NORTH] != 0;
    const bool absorbs = layer_of(l.x, e->i) >= 0 || layer_of(l.y, e->j) >= 0;
    return cut || absorbs || on_mirror(l.x, e->i) || on_mirror(l.y, e->j) || e->tap < e->end_tap || e->probe >= 0;
}

// Without a list of tiles, it steps them all. So many steps of the drive have been done before.
KERNEL step_tiles(MEMBRANE, global real *new_now, global real *new_before, int steps, global const int2 *tiles,
                  global real *memory, global real *new_memory, global const real *absorber, global const Tap *taps,
                  global const int *first_tap, global const int *probes, global const int *first_probe,
                  global const wide *signals, int channels, int done, global wide *records, global wide *squares) {
    local real state[2][CELLS];
    local uint cells[CELLS];
    Extra extras[TURNS];
    const int2 tile = tiles ? tiles[ROW] : (int2)(GROUP_COLUMN, ROW) * TILE;

    EACH_CELL(k) {
        Extra e;
        const int ring_x = locate(l.x, tile.x, k % WIDTH - DEPTH, &e.i);
        const int ring = max(ring_x, locate(l.y, tile.y, k / WIDTH - DEPTH, &e.j));
        cells[k] = RING;
        if (ring > steps) {
            continue;
        }
        state[0][k] = now[e.j * l.pitch + e.i];
        state[1][k] = before[e.j * l.pitch + e.i];
        const uint material = material_at(l, index, e.i, e.j);
        cells[k] = material << 8 | ring | (is_held(l, materials, index, e.i, e.j) ? HELD : 0);
        if (describe(l, materials[material], &e, taps, first_tap, probes, first_probe)) {
            cells[k] |= SPECIAL;
            extras[k / GROUP] = e;
            copy_memory(l, &extras[k / GROUP], memory, false);
        }
    }

    for (int turn = 0; turn < steps; turn++) {
        WAIT();
        EACH_CELL(k) {
            const uint cell = cells[k];
            const int ring = cell & RING;
            if (ring >= steps - turn) {
                continue;
            }
            global const Material *c = materials + (cell >> 8);
            local const real *u = &state[turn % 2][k];
            local real *past = &state[1 - turn % 2][k];
            Extra *e = &extras[k / GROUP];
            real next = 0;
            if (!(cell & HELD)) {
                const real lap = cell & SPECIAL ? special_laplacian(l, *c, e, u, absorber)
                                                : (((u[1] + u[-1]) + u[WIDTH]) + u[-WIDTH]) - c->centre * *u;
                next = ((2 * *u - c->drag * *past) + c->k * lap) * c->gain;
                next = cell & SPECIAL ? add_taps(next, e, taps, signals + (done + turn) * channels) : next;
            }
            *past = next;
            if (ring == 0 && cell & SPECIAL && e->probe >= 0) {
                records[(done + turn) * first_probe[l.y.samples] + e->probe] = widen(next);
            }
            if (ring == 0 && squares) {
                const int sample = (tile.y + k / WIDTH - DEPTH) * l.x.samples + tile.x + k % WIDTH - DEPTH;
                squares[sample] = plus(squares[sample], times(widen(next), widen(next)));
            }
        }
    }

    WAIT();
    EACH_CELL(k) {
        if (cells[k] & RING) {
            continue;
        }
        const int here = (tile.y + k / WIDTH - DEPTH) * l.pitch + tile.x + k % WIDTH - DEPTH;
        new_now[here] = state[steps % 2][k];
        new_before[here] = state[1 - steps % 2][k];
        if (cells[k] & SPECIAL) {
            copy_memory(l, &extras[k / GROUP], new_memory, true);
        }
    }
}
