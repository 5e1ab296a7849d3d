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
