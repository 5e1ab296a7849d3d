package exact

import "math"

// BallPotential returns erf(r/√2σ)/r, the potential of a Gaussian ball with q/4πε = 1, at a distance r.
func BallPotential(r, sigma float64) float64 {
	if r == 0 {
		return math.Sqrt(2/math.Pi) / sigma
	}
	return math.Erf(r/(math.Sqrt2*sigma)) / r
}

// BallField returns E/r for the same ball. Multiplied by the offset from the centre, that is the field.
func BallField(r, sigma float64) float64 {
	x := r / (math.Sqrt2 * sigma)
	if x > 1 {
		return (math.Erf(x) - 2/math.SqrtPi*x*math.Exp(-x*x)) / (r * r * r)
	}
	sum := 0.0 // those two terms cancel, which leaves a power series
	term := 1.0
	for k := 0.0; k < 20; k++ {
		sum += term / (2*k + 3)
		term *= -x * x / (k + 1)
	}
	return math.Sqrt(2/math.Pi) * sum / (sigma * sigma * sigma)
}

// BallShare returns the share of a Gaussian ball that lies within a sphere, whose centre is a distance d from its own.
func BallShare(radius, d, sigma float64) float64 {
	near := (radius - d) / (math.Sqrt2 * sigma)
	far := (radius + d) / (math.Sqrt2 * sigma)
	thinning := 2 * radius / sigma // (1 − exp(−2Rd/σ²))·σ/d, as d goes to 0
	if d > 0 {
		thinning = -math.Expm1(-2*radius*d/(sigma*sigma)) * sigma / d
	}
	return (math.Erfc(-near)-math.Erfc(far))/2 - thinning*math.Exp(-near*near)/math.Sqrt(2*math.Pi)
}
