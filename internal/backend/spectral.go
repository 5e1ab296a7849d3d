package backend

import (
	"math"
	"math/bits"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"
)

// Spectral solves −∇²φ = s on a grid of unit spacing, with exact wavenumbers.
type Spectral interface {
	// Solve sets dst to scale·φ, or to scale times a derivative of φ. dst may be source.
	Solve(dst, source Array, d Derivative, scale float64)
	// Power sets dst to |DFT of source|²·scale, with zero frequency in the centre.
	// The plan must be periodic both ways.
	Power(dst, source Array, scale float64)
	Free()
}

// Derivative selects φ or one of its slopes.
type Derivative int

// The derivatives.
const (
	Value Derivative = iota
	SlopeX
	SlopeY
)

// Edge says how the source continues past one end of an axis.
type Edge int

// The edges.
const (
	Wrap  Edge = iota // periodically
	Even              // as its mirror image: an insulating side
	Odd               // as its negated mirror image: a grounded side
	Empty             // as zero: open space
)

// Sign returns the factor of the mirror image, or 0 if there is none.
func (e Edge) Sign() float64 { return [...]float64{Even: 1, Odd: -1, Empty: 0}[e] }

// SpectralAxis describes the transform along one axis.
//
// A periodic axis of n cells takes one DFT of length n. Any other is continued to 2n samples, by a mirror
// or by zeros, and the DFT of those is taken in two phases of length n, the even bins and the odd. Phase p,
// with θ = Shift(p), transforms
//
//	y[j] = (x[j] + e^(−2πiθ)·x[n+j])·e^(−2πiθj/n)
//
// and its bin m has the wavenumber 2π(m + θ)/n. Between unlike mirrors the continuation changes sign every
// 2n samples, which moves θ on by a quarter. So one FFT of length n serves every kind of side.
type SpectralAxis struct {
	Samples   int
	Length    int // n; in open space, at least the number of cells
	Low, High Edge
}

// NewSpectralAxis returns the axis of so many cells between two edges.
func NewSpectralAxis(cells int, low, high Edge) SpectralAxis {
	switch low {
	case Wrap:
		return SpectralAxis{cells, cells, low, high}
	case Empty:
		powerOfTwo := 1 << bits.Len(uint(cells-1))
		return SpectralAxis{cells + 1, max(minOpenLength, powerOfTwo), low, high}
	default:
		return SpectralAxis{cells + 1, cells, low, high}
	}
}

// Phases returns the number of transforms a line takes.
func (a SpectralAxis) Phases() int {
	if a.Low == Wrap {
		return 1
	}
	return 2
}

// Shift returns the fraction of a bin by which a phase is offset.
func (a SpectralAxis) Shift(phase int) float64 {
	if a.Low != a.High {
		return float64(phase)/2 + 0.25
	}
	return float64(phase) / 2
}

// Wavenumber returns the signed wavenumber of a bin, in radians a sample.
func (a SpectralAxis) Wavenumber(phase, bin int) float64 {
	f := float64(bin) + a.Shift(phase)
	n := float64(a.Length)
	if 2*f > n {
		f -= n
	}
	return 2 * math.Pi * f / n
}

// Squared returns k² for a bin. Between odd mirrors the mean holds only rounding, which a small k² along the
// other axis would amplify, so there it is vast.
func (a SpectralAxis) Squared(phase, bin int) float64 {
	k := a.Wavenumber(phase, bin)
	if k == 0 && a.Low == Odd {
		return 1e30
	}
	return k * k
}

// Slope returns the wavenumber by which a derivative multiplies a bin. At the Nyquist limit that is 0.
func (a SpectralAxis) Slope(phase, bin int) float64 {
	if 2*(float64(bin)+a.Shift(phase)) == float64(a.Length) {
		return 0
	}
	return a.Wavenumber(phase, bin)
}

// Turn returns e^(−2πiθj/n), the factor of sample j in a phase.
func (a SpectralAxis) Turn(phase, j int) complex128 {
	sin, cos := math.Sincos(-2 * math.Pi * a.Shift(phase) * float64(j) / float64(a.Length))
	return complex(cos, sin)
}

// SourceWeight returns the factor of the source's sample on an edge.
func (e Edge) SourceWeight() float64 { return [...]float64{Wrap: 1, Even: 1, Odd: 0, Empty: 0.5}[e] }

// Vanishes reports whether symmetry makes φ, or its slope across the edge, exactly zero there.
func (e Edge) Vanishes(slope bool) bool { return e == Odd && !slope || e == Even && slope }

// SpectralPlan describes a solve in three passes: rows forward; columns forward, multiplied, and back; rows back.
//
// Rows are real, so only their bins with k ≥ 0 are kept, as complex columns. Between mirrors those bins are
// real too, and two neighbours share a column if the columns also run between mirrors.
type SpectralPlan struct {
	X, Y SpectralAxis
	// Green is nil, for 1/k², or in open space the transform of the free-space kernel. Its entry
	// [i·(Y.Length+1) + j] belongs to |kx| = πi/X.Length and |ky| = πj/Y.Length.
	Green []float64
}

// BinsPerColumn returns how many bins of a row share a column.
func (p *SpectralPlan) BinsPerColumn() int {
	if p.X.Low.Sign() != 0 && p.Y.Low.Sign() != 0 {
		return 2
	}
	return 1
}

// ColumnsPerPhase returns how many columns each phase of the rows gives.
func (p *SpectralPlan) ColumnsPerPhase() int { return p.X.Length/2/p.BinsPerColumn() + 1 }

// Bytes returns about how much memory a solver takes, with numbers of a given size.
func (p *SpectralPlan) Bytes(size int) int {
	numbers := 2 * p.X.Phases() * p.ColumnsPerPhase() * p.Y.Samples * p.Y.Phases()
	if p.X.Low == Empty {
		numbers += p.X.Length * p.Y.Length
	}
	return numbers * size
}

// Norm returns the factor that undoes the gain of the forward and backward transforms.
func (p *SpectralPlan) Norm() float64 {
	return 1 / (float64(p.X.Phases()*p.X.Length) * float64(p.Y.Phases()*p.Y.Length))
}

// ColumnWavenumbers returns kx² for the real and the imaginary part of a column's transform along y.
func (p *SpectralPlan) ColumnWavenumbers(phase, column int) (re, im float64) {
	first := column * p.BinsPerColumn()
	re = p.X.Squared(phase, first)
	im = p.X.Squared(phase, first+p.BinsPerColumn()-1)
	if p.Y.Low == Odd { // a sine transform turns real into imaginary
		re, im = im, re
	}
	return re, im
}

// Bluestein returns the tables that turn a DFT of length n into a circular convolution of size ≥ 2n − 1:
//
//	DFT(x) = chirp·backward(filter·forward(chirp·x))
func Bluestein(n, size int) (chirp, filter []complex128) {
	chirp = make([]complex128, n)
	filter = make([]complex128, size)
	for j := range n {
		chirp[j] = cmplx.Rect(1, -math.Pi*float64(j*j%(2*n))/float64(n))
		filter[j] = cmplx.Conj(chirp[j]) / complex(float64(size), 0)
		filter[(size-j)%size] = filter[j]
	}
	return chirp, fourier.NewCmplxFFT(size).Coefficients(filter, filter)
}
