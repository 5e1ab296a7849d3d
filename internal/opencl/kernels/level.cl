// Indexing on one level of multigrid. Its last sample along each axis is linked to the first.

typedef struct {
    int nx, ny, start;
} Level;

// The indices of a sample and of its neighbours.
typedef struct {
    int here, east, west, north, south;
} Site;

INLINE Site site_at(Level l, int i, int j) {
    Site s;
    s.here = l.start + j * l.nx + i;
    s.east = s.here + (i + 1 < l.nx ? 1 : -i);
    s.west = s.here + (i > 0 ? -1 : l.nx - 1);
    s.north = s.here + (j + 1 < l.ny ? 1 : -j) * l.nx;
    s.south = s.here + (j > 0 ? -1 : l.ny - 1) * l.nx;
    return s;
}

// The flux from a site to its neighbours, in the type of the arrays.
#define OUTFLOW(s, to_east, to_north, u)                                                        \
    ((to_east[s.here] * (u[s.here] - u[s.east]) + to_east[s.west] * (u[s.here] - u[s.west])) + \
     (to_north[s.here] * (u[s.here] - u[s.north]) + to_north[s.south] * (u[s.here] - u[s.south])))
