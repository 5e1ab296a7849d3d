package backend

// Springs is a grid of masses on springs. Each slice has a value for each sample, row by row. Its stiffness is
//
//	(A·u)[sample] = Leak·u[sample] + Σ link·(u[sample] − u[neighbour])
//
// and M is the diagonal of its masses. The last sample of a row or column is linked to the first, as in a [Network].
// A sample with no mass is held: it has no links and no leak.
type Springs struct {
	NX, NY                  int
	Mass, East, North, Leak []float64
}

// MaxVectors is the most vectors that a [Basis] may have.
const MaxVectors = 400

// BasisBytes returns the memory that a [Basis] of so many vectors takes for each sample, its springs included.
func BasisBytes(vectors int) int { return 8 * (vectors + 4) }

// Blend places a sample between two samples of another grid, along one axis.
type Blend struct {
	Lo, Hi int32
	Share  float64 // of Hi
}

// Basis holds numbered vectors on some [Springs], among which modes are sought. They are in float64, whatever the
// device's precision, and are 0 where a sample is held.
type Basis interface {
	// Randomise sets each sample of vector k to Noise(k, sample)/√mass.
	Randomise(k int)
	// Refine sets the first count vectors to those of another basis, interpolated bilinearly. x has a blend for each
	// column, and y for each row. Held samples of the other are left out, and the weights of the rest add up to 1.
	Refine(coarse Basis, count int, x, y []Blend)

	// Load sets r, on the finest level of a multigrid of the same size, to (stiffness·A + mass·M) times vector k.
	Load(m Multigrid, k int, stiffness, mass float64)
	// Store sets vector k to z on that level.
	Store(m Multigrid, k int)

	// Products returns u·M·v and u·A·v for each vector u below end, and each v from first up to end.
	// With n = end − first, they are at the places 2·(u·n + v − first) and the next.
	Products(first, end int) []float64
	// Combine replaces each vector v below count by Σ weights[u·count + v]·u, over as many u as there are weights for.
	// Those must be at least count.
	Combine(count int, weights []float64)

	// Read returns vector k.
	Read(k int) []float64
	Free()
}

// Noise returns a number in [−1, 1) that looks random, by the hash of SplitMix64.
func Noise(vector, sample int) float64 {
	z := (uint64(vector+1)<<32 | uint64(sample)) * 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return float64(z>>11)/(1<<52) - 1
}
