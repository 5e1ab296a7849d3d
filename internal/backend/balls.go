package backend

import "math"

// Ball is a Gaussian ball of charge whose centre lies in the plane of an array. Its lengths are in cells.
//
// At a distance r its potential is Strength·erf(r/√2σ)/r. With u = r²/2σ², that is Strength·√(2/π)·F₀(u)/σ, and the
// gradient is −Strength·√(2/π)·F₁(u)/σ³ times the offset, where Fₙ(u) = ∫₀¹ t²ⁿ·exp(−ut²) dt is Boys's function.
// From u = [CoreEnd] on, the ball is a point to rounding.
type Ball struct {
	X, Y      float64
	Strength  float64
	Sharpness float64 // 1/2σ²
	Core      float64 // Strength·√(2/π)/σ
}

// NewBall returns a ball of a given width.
func NewBall(x, y, sigma, strength float64) Ball {
	return Ball{
		X:         x,
		Y:         y,
		Strength:  strength,
		Sharpness: 1 / (2 * sigma * sigma),
		Core:      strength * math.Sqrt(2/math.Pi) / sigma,
	}
}

// The layout of [BoysTable].
const (
	CoreEnd   = 40 // the u at which the table ends
	BoysRows  = 8  // for each unit of u
	BoysTerms = 10 // in a row
)

// BoysTable holds Taylor series of F₀, round u₀ = 0, 1/8, 2/8 and so on, and after them those of F₁.
// A row gives the coefficients of the powers of u − u₀, the highest first.
var BoysTable = newBoysTable()

// BoysSize is the number of values that each function has in [BoysTable].
const BoysSize = (CoreEnd*BoysRows + 1) * BoysTerms

func newBoysTable() []float64 {
	table := make([]float64, 2*BoysSize)
	for row := range CoreEnd*BoysRows + 1 {
		u := float64(row) / BoysRows
		// Fₙ = (2u·Fₙ₊₁ + e⁻ᵘ)/(2n + 1) is stable downwards, and forgets a wrong start.
		var f [160]float64
		decay := math.Exp(-u)
		for n := len(f) - 2; n >= 0; n-- {
			f[n] = (2*u*f[n+1] + decay) / float64(2*n+1)
		}
		factor := 1.0 // (−1)ᵏ/k!, since the derivative of Fₙ is −Fₙ₊₁
		for k := range BoysTerms {
			place := (row+1)*BoysTerms - 1 - k
			table[place] = factor * f[k]
			table[BoysSize+place] = factor * f[k+1]
			factor /= -float64(k + 1)
		}
	}
	return table
}

// boys returns F₀ or F₁, for u below [CoreEnd].
func boys(n int, u float64) float64 {
	row := int(float64(u*BoysRows) + 0.5)
	offset := u - float64(row)/BoysRows
	sum := 0.0
	for _, coefficient := range BoysTable[n*BoysSize+row*BoysTerms:][:BoysTerms] {
		sum = float64(sum*offset) + coefficient
	}
	return sum
}

// Potential returns the ball's potential at a squared distance from its centre.
func (b *Ball) Potential(r2 float64) float64 {
	u := float64(r2 * b.Sharpness)
	if u < CoreEnd {
		return float64(b.Core * boys(0, u))
	}
	return b.Strength / math.Sqrt(r2)
}

// Push returns the ball's field over the distance, at a squared distance. Times the offset, that is the field.
func (b *Ball) Push(r2 float64) float64 {
	u := float64(r2 * b.Sharpness)
	if u < CoreEnd {
		return b.Core * (2 * b.Sharpness) * boys(1, u)
	}
	return b.Strength / (r2 * math.Sqrt(r2))
}

// At returns the ball's potential at a point, or the slope of that along x or y.
func (b *Ball) At(x, y float64, derivative Derivative) float64 {
	dx := b.X - x
	dy := b.Y - y
	r2 := float64(dx*dx) + float64(dy*dy)
	switch derivative {
	case SlopeX:
		return float64(b.Push(r2) * dx)
	case SlopeY:
		return float64(b.Push(r2) * dy)
	}
	return b.Potential(r2)
}
