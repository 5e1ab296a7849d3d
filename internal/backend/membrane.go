package backend

import (
	"image"
	"slices"
)

// Membrane steps the wave equation. With the coefficients of its [Material], a sample becomes
//
//	lap  = (((east + west) + north) + south) − Centre·u   + the absorber's terms, along x and then y
//	next = ((2·u − Drag·prev) + K·lap)·Gain               + its taps, in order
//
// where each neighbour is first multiplied by the weight of its link, and each operation is rounded once to the
// working precision. A sample with no Gain, or on a Pinned end, becomes +0.
type Membrane interface {
	// SetMaterials replaces the table, and the indices into it within region.
	// index covers the whole layout, and the membrane may keep it. A nil index is 0 everywhere.
	SetMaterials(table []Material, index []uint32, region image.Rectangle)
	// Disturb adds a displacement u and a velocity v, the latter multiplied by dt. Each is 0 if it is nil,
	// and where a sample is held. It adds u to the present, and (u − v/Gain) + K·lap(u)/2 to the past.
	// Only samples within region change, and those that are held become 0. With neither u nor v, only they do.
	Disturb(u, v Array, region image.Rectangle)
	// Step advances so many steps. It returns the probed samples after each, step by step.
	Step(steps int, drive Drive) []float64
	// Peek sets dst to what the next step would give, without taking it.
	Peek(dst Array, drive Drive)
	// Reverse swaps the present and the past.
	Reverse()

	// Now and Before return the present and the past. They are valid until the next Step or Reverse.
	Now() Array
	Before() Array
	// Memory returns the absorber's state, whose size is [MembraneLayout.MemorySize].
	Memory() Array
	// Energy returns Σ(u − prev)²/2K + Σ(Centre − weights)·u·prev/2 + Σweight·Δu·Δprev/2 over the domain's samples
	// and links, in the order that [EnergyBands] describes.
	Energy() float64
	// MeanSquare sets dst to scale times the sum of u² over the steps taken with [Drive.Accumulate].
	MeanSquare(dst Array, scale float64)
	// ClearSquares restarts that sum. The first call allocates it.
	ClearSquares()
	Free()
}

// EnergyBands is the number of bands of rows in which the energy is summed: each column of a band upwards,
// and then those sums in order. A fixed order makes the energy the same on every device.
const EnergyBands = 16

// TotalEnergy returns the energy from the sums of the bands' columns, which hold twice their share.
func TotalEnergy(sums []float64) float64 {
	total := 0.0
	for _, sum := range sums {
		total += sum
	}
	return total / 2
}

// End says how an array ends.
type End int32

// The ends.
const (
	Pinned   End = iota // the outermost samples are 0
	Mirrored            // about the outermost samples
	Wrapped             // round to the opposite end
)

// MembraneAxis describes one direction of a membrane's array.
type MembraneAxis struct {
	Samples         int // the absorbers' included
	Low, High       End
	LowPad, HighPad int          // samples of absorber outside the domain, at each end
	Absorber        []Absorption // for the samples of the low pad, and then of the high
}

// Absorption holds the coefficients of a perfectly matched layer at one sample, along one axis.
// The sample keeps three numbers of memory m, one for each link and one for itself:
//
//	m₀ = Keep[0]·m₀ + Take[0]·(u − lower)
//	m₁ = Keep[1]·m₁ + Take[1]·(upper − u)
//	m₂ = Keep[2]·m₂ + Take[2]·(((upper − u) − (u − lower)) + (m₁ − m₀))
//
// and adds (m₁ − m₀) + m₂ to its Laplacian. Each difference along a link is multiplied by the link's weight.
type Absorption struct{ Keep, Take [3]float64 }

// Neighbours returns the samples below and above sample i.
func (a *MembraneAxis) Neighbours(i int) (lower, upper int) {
	last := a.Samples - 1
	switch {
	case i == 0 && a.Low == Wrapped:
		return last, 1
	case i == 0:
		return 1, 1
	case i == last && a.High == Wrapped:
		return i - 1, 0
	case i == last:
		return i - 1, i - 1
	}
	return i - 1, i + 1
}

// IsPinned reports whether sample i lies on a pinned end.
func (a *MembraneAxis) IsPinned(i int) bool {
	return i == 0 && a.Low == Pinned || i == a.Samples-1 && a.High == Pinned
}

// Layer returns the place of sample i in Absorber, or −1 if it is in the domain.
func (a *MembraneAxis) Layer(i int) int {
	if i < a.LowPad {
		return i
	}
	beyond := i - (a.Samples - a.HighPad)
	if beyond >= 0 {
		return a.LowPad + beyond
	}
	return -1
}

// Weight returns the share of a cell that sample i of the domain stands for.
func (a *MembraneAxis) Weight(i int) float64 {
	if a.Low != Wrapped && (i == a.LowPad || i == a.Samples-a.HighPad-1) {
		return 0.5
	}
	return 1
}

// MembraneLayout is the part of a membrane that cannot change while it runs.
type MembraneLayout struct{ X, Y MembraneAxis }

// Bounds returns all samples.
func (l MembraneLayout) Bounds() image.Rectangle { return image.Rect(0, 0, l.X.Samples, l.Y.Samples) }

// Domain returns the samples inside the absorbers.
func (l MembraneLayout) Domain() image.Rectangle {
	return image.Rect(l.X.LowPad, l.Y.LowPad, l.X.Samples-l.X.HighPad, l.Y.Samples-l.Y.HighPad)
}

// Absorber returns the coefficients of the layers across x and then across y, as six rows:
// Keep[k], and then Take[k]. A row has room for a vector to run past its last value.
func (l MembraneLayout) Absorber() []float64 {
	layers := slices.Concat(l.X.Absorber, l.Y.Absorber)
	stride := len(layers) + vectorSlack
	rows := make([]float64, 6*stride)
	for layer, a := range layers {
		for k := range 3 {
			rows[k*stride+layer] = a.Keep[k]
			rows[(3+k)*stride+layer] = a.Take[k]
		}
	}
	return rows
}

const vectorSlack = 16

// MemoryStrides returns the distance between m₀, m₁ and m₂ of a sample, in the layers across x and across y.
// Each leaves room for a vector to run past the last value.
func (l MembraneLayout) MemoryStrides() (x, y int) {
	return len(l.X.Absorber) + vectorSlack, (l.X.Samples + 2*vectorSlack - 1) / vectorSlack * vectorSlack
}

// MemoryPlace returns where m₀ of sample (i, j) is in the absorber's state, for its layer across an axis.
func (l *MembraneLayout) MemoryPlace(axis, i, j int) int {
	x, y := l.MemoryStrides()
	if axis == 0 {
		return 3*j*x + l.X.Layer(i)
	}
	return 3*l.Y.Samples*x + 3*l.Y.Layer(j)*y + i
}

// MemorySize returns the length of the absorber's state, which is an array of one row.
func (l MembraneLayout) MemorySize() int {
	x, y := l.MemoryStrides()
	if len(l.X.Absorber)+len(l.Y.Absorber) == 0 {
		return 1
	}
	return 3*l.Y.Samples*x + 3*len(l.Y.Absorber)*y
}

// Material holds the coefficients of the update at a sample.
type Material struct {
	K      float64 // (c·dt/h)², over the sample's mass in cells
	Centre float64 // the sum of the links' weights, and of the pull of fixed walls: 4 far from any wall
	Drag   float64 // 1 − γ·dt
	Gain   float64 // 1/(1 + γ·dt), or 0 in a wall
	// Cut is what walls take from each link, whose weight is 1 − Cut. Both ends of a link must agree on it.
	Cut [4]float64
}

// The links of a sample. Link k runs along axis k/2, and k^1 is its opposite.
const (
	West = iota
	East
	South
	North
)

// MaxMaterials is the most entries that a table of materials may have.
const MaxMaterials = 1 << 24

// IsCut reports whether any link has a weight other than 1.
func (m *Material) IsCut() bool { return m.Cut != [4]float64{} }

// Drive is what acts on a membrane, and is recorded from it, during one call of Step.
type Drive struct {
	Taps       []Tap     // in order of Sample
	Channels   int       // signals a step
	Signals    []float64 // step by step
	Probes     []int32   // samples, ascending, none twice
	Accumulate bool      // whether each step adds its u² to the sum, in float64
}

// RowStarts returns the number of taps and of probes before each row, and then their totals.
func (d Drive) RowStarts(l MembraneLayout) (taps, probes []int32) {
	nx, ny := int32(l.X.Samples), l.Y.Samples
	taps = make([]int32, ny+1)
	probes = make([]int32, ny+1)
	for _, tap := range d.Taps {
		taps[tap.Sample/nx+1]++
	}
	for _, sample := range d.Probes {
		probes[sample/nx+1]++
	}
	for j := range ny {
		taps[j+1] += taps[j]
		probes[j+1] += probes[j]
	}
	return taps, probes
}

// Tap adds Weight·signal to a sample at each step, unless that is zero or the sample is held.
type Tap struct {
	Sample, Channel int32
	Weight          float64
}

// StepQuantum is a multiple of the steps that any kernel takes in one launch.
const StepQuantum = 24
