package exact

import "math"

// RingPotential returns the potential of a thin ring with q/ε = 1, at a distance r from its axis and z from its plane.
// It is 1/4π over the arithmetic-geometric mean of the distances to the nearest and the furthest point of the ring.
func RingPotential(radius, r, z float64) float64 {
	far := math.Sqrt((r+radius)*(r+radius) + z*z)
	near := math.Sqrt((r-radius)*(r-radius) + z*z)
	if near == 0 {
		return math.Inf(1)
	}
	for far-near > 1e-8*far {
		far, near = (far+near)/2, math.Sqrt(far*near)
	}
	return 1 / (2 * math.Pi * (far + near))
}

// ScaledI0 returns e⁻ˣ·I₀(x) for x ≥ 0, which is the mean of exp(x·(cos θ − 1)) over a turn.
func ScaledI0(x float64) float64 {
	const large = 20 // from where the asymptotic series reaches rounding
	sum, term := 1.0, 1.0
	if x < large {
		for k := 1.0; term > 1e-17*sum; k++ {
			term *= x * x / (4 * k * k)
			sum += term
		}
		return sum * math.Exp(-x)
	}
	for k := 1.0; k < 2*large && term > 1e-17; k++ {
		term *= (2*k - 1) * (2*k - 1) / (8 * k * x)
		sum += term
	}
	return sum / math.Sqrt(2*math.Pi*x)
}
