package backend

// Network is a grid of samples joined by conductances. Its operator is
//
//	(A·u)[sample] = Σ conductance·(u[sample] − u[neighbour])
//
// The last sample of a row or column is linked to the first, by 0 unless the axis is periodic.
// A sample with no conductance at all takes no part, and what the vectors hold there means nothing.
type Network struct {
	Spans []Span // cover the grid: the conductance to the east and to the north, with no leak
	Nodes []Node // the exceptions, none twice
	// Columns, unless it is nil, holds factors for the values of the spans:
	// one for the links to the east in each column, and then one for those to the north.
	Columns []float64
	// Rim is added, on each level after the first, to every link above 0 that runs along a side of the grid.
	Rim float32
}

// Node holds the conductances of one sample.
type Node struct {
	Sample      int32
	East, North float32
	Leak        float32 // to fixed potentials; the preconditioner adds it to A, and otherwise the host does
}

// MultigridBytes is the memory that [Multigrid] takes for each sample:
// four vectors, and seven arrays on every level.
const MultigridBytes = 4*8 + 7*4*4/3 + 1

// SpreadingResistance sets how a level is coarsened. A link is the sum of those between two blocks, halved since it
// is twice as long. A block's leak is the sum of its own, in series with this over its strongest link, since its
// centre is further from the conductor. Without that, a small conductor would seem to grow with each level.
const SpreadingResistance = 0.08

// Vector names an array of a [Multigrid].
type Vector int

// The vectors of conjugate gradients, and then arrays that hold every level, each from its [Level.Start].
const (
	Solution Vector = iota
	Residual
	Direction
	Product // A·Direction

	Leak
	Source   // r
	Smoothed // z, as the descent leaves it
)

// Multigrid holds the pieces of conjugate gradients on a network, preconditioned by multigrid.
// The vectors are in float64 and the preconditioner in float32, whatever the device's precision.
//
// Level 0 is the network, and each further level joins 2 × 2 samples of the one before. A level has a
// right-hand side r, which on level 0 is the residual, and an estimate z.
type Multigrid interface {
	SetNetwork(n *Network)
	// Restart moves the solution to the direction, and leaves zero.
	Restart()
	// Load sets the residual to weights·(source + background) where a sample takes part, and otherwise to 0.
	// A nil source is zero. It returns the residual's sum and squared norm.
	Load(source Array, weights Blob, background float64) (sum, norm2 float64)
	// Multiply sets the product, and returns its scalar product with the direction.
	Multiply() float64
	// Advance adds α·direction to the solution, and takes α·product from the residual.
	// It returns the residual's squared norm.
	Advance(alpha float64) float64
	// Align returns the scalar product of the residual and z.
	Align() float64
	// Turn sets the direction to z + β·direction.
	Turn(beta float64)

	// Descend is the first half of a V-cycle. Each level smooths from zero, and sets the next level's r to the
	// sums of r − A·z. The last level is solved exactly.
	Descend()
	// Ascend is the second half, which sets z. The last level is solved again, since r may have changed. Each other
	// level adds the next one's z to its own, and smooths with the weights in reverse, which keeps the cycle symmetric.
	Ascend()

	// Gather sets dst, which is as long as samples, to the values there.
	Gather(dst []float64, v Vector, samples []int32)
	// Add adds values at samples, none twice.
	Add(v Vector, samples []int32, values []float64)
	// Store sets some spans of the solution, and then copies it to dst, if that is not nil.
	Store(dst Array, spans []Span)
	Free()
}

// Smoother holds the weights of three Jacobi steps, z += weight·(r − A·z)/diagonal.
// They form the Chebyshev polynomial that is smallest on [0.3, 2].
var Smoother = [3]float32{0.5302, 0.8696, 2.4162}

// Level is one grid of a [Multigrid].
type Level struct{ NX, NY, Start int }

// Levels returns the levels of a grid, down to a single sample, and the length of an array that holds them all.
func Levels(nx, ny int) (levels []Level, length int) {
	const alignment = 64
	for {
		levels = append(levels, Level{nx, ny, length})
		length += (nx*ny + alignment - 1) / alignment * alignment
		if nx == 1 && ny == 1 {
			return levels, length
		}
		nx, ny = (nx+1)/2, (ny+1)/2
	}
}
