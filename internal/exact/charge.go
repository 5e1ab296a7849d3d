// Package exact holds closed-form solutions.
package exact

import "math"

const eulerGamma = 0.57721566490153286061

// GaussianPotential returns the free-space potential −(ln r² + E₁(r²/2σ²))/4π of a Gaussian line charge
// with q/ε = 1, at the squared distance r2 from its centre.
func GaussianPotential(r2, sigma float64) float64 {
	x := r2 / (2 * sigma * sigma)
	if x < 2 { // the logarithms cancel, which leaves a power series
		sum := 0.0
		term := -1.0
		for k := 1.0; k < 26; k++ {
			term *= -x / k
			sum += term / k
		}
		return -(math.Log(2*sigma*sigma) - eulerGamma + sum) / (4 * math.Pi)
	}
	return -(math.Log(r2) + expIntegral(x)) / (4 * math.Pi)
}

// GaussianField returns E/r = (1 − e^(−r²/2σ²))/2πr² for the same charge.
// Multiplied by the offset from the centre, that is the field.
func GaussianField(r2, sigma float64) float64 {
	if r2 == 0 {
		return 1 / (4 * math.Pi * sigma * sigma)
	}
	return -math.Expm1(-r2/(2*sigma*sigma)) / (2 * math.Pi * r2)
}

// expIntegral returns E₁(x) for x ≥ 2, by its continued fraction, to an absolute error below 1e-16.
func expIntegral(x float64) float64 {
	if x > 36 {
		return 0
	}
	tail := 0.0
	for k := math.Ceil(4 + 110/x); k >= 1; k-- {
		tail = k * k / (x + 2*k + 1 - tail)
	}
	return math.Exp(-x) / (x + 1 - tail)
}
