// Up to DEPTH steps of a square of one plain material, away from the sides, in one pass over memory.
//
// A group is 16 × 16 items, each with 4 × 4 samples in its registers. At each step they trade their edges through
// local memory. Each step spoils one more ring, so the group reads a halo of DEPTH, and writes only its middle.
#if GROUP == 256

typedef struct {
    int x, y, material;
} Patch;

#define EACH(k) _Pragma("unroll") for (int k = 0; k < 4; k++)

// Replaces the past by the future.
INLINE void step_block(Material c, real u[4][4], real past[4][4], local real edges[4][4][GROUP]) {
    WAIT();
    EACH(k) {
        edges[WEST][k][ITEM] = u[k][0];
        edges[EAST][k][ITEM] = u[k][3];
        edges[SOUTH][k][ITEM] = u[0][k];
        edges[NORTH][k][ITEM] = u[3][k];
    }
    WAIT();
    EACH(j) {
        EACH(i) {
            const real west = i > 0 ? u[j][(i - 1) & 3] : edges[EAST][j][(ITEM - 1) & 255];
            const real east = i < 3 ? u[j][(i + 1) & 3] : edges[WEST][j][(ITEM + 1) & 255];
            const real south = j > 0 ? u[(j - 1) & 3][i] : edges[NORTH][i][(ITEM - 16) & 255];
            const real north = j < 3 ? u[(j + 1) & 3][i] : edges[SOUTH][i][(ITEM + 16) & 255];
            // Multiplying by 2 or 4 is exact, so fusing those products changes no bit.
            const real lap = fma((real)-4, u[j][i], ((east + west) + north) + south);
            past[j][i] = (fma((real)2, u[j][i], -(c.drag * past[j][i])) + c.k * lap) * c.gain;
        }
    }
}

INLINE void load_block(real block[4][4], global const real *from, int pitch) {
    EACH(j) {
        const real4 row = *(global const real4 *)(from + j * pitch);
        block[j][0] = row.x;
        block[j][1] = row.y;
        block[j][2] = row.z;
        block[j][3] = row.w;
    }
}

INLINE void store_block(global real *to, int pitch, real block[4][4], bool held) {
    EACH(j) {
        const real4 row = (real4)(block[j][0], block[j][1], block[j][2], block[j][3]);
        *(global real4 *)(to + j * pitch) = held ? (real4)0 : row;
    }
}

KERNEL step_patches(MEMBRANE, global real *new_now, global real *new_before, int steps, global const Patch *patches) {
    local real edges[4][4][GROUP];
    const Patch patch = patches[ROW];
    const Material c = materials[patch.material];
    const int x = 4 * (ITEM % 16) - DEPTH;
    const int y = 4 * (ITEM / 16) - DEPTH;
    const int corner = (patch.y + y) * l.pitch + patch.x + x;
    real u[4][4], past[4][4];
    load_block(u, now + corner, l.pitch);
    load_block(past, before + corner, l.pitch);
    for (int done = 0; done < steps; done++) {
        step_block(c, u, past, edges);
        EACH(j) {
            EACH(i) {
                const real future = past[j][i];
                past[j][i] = u[j][i];
                u[j][i] = future;
            }
        }
    }
    if (x >= 0 && x < 2 * TILE && y >= 0 && y < 2 * TILE) {
        store_block(new_now + corner, l.pitch, u, c.gain == 0);
        store_block(new_before + corner, l.pitch, past, c.gain == 0);
    }
}

#endif
