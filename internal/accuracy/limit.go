package accuracy

import (
	"math"
	"slices"
)

// point is a reading on one grid.
type point struct {
	cells int
	value float64
}

// series is a reading on several grids, from the coarsest to the finest.
type series []point

// limit is where a series is going, and how far its value on the scene's own grid is from there.
type limit struct{ value, error float64 }

var unknown = limit{math.NaN(), math.NaN()}

// limit extrapolates a series. Differences below some noise mean nothing.
func (s series) limit(own int, noise float64) limit {
	if len(s) < fewestGrids {
		return unknown
	}
	value := s[slices.IndexFunc(s, func(p point) bool { return p.cells == own })].value
	spread := 0.0
	for _, p := range s {
		spread = max(spread, math.Abs(p.value-value))
	}
	switch {
	case spread == 0:
		return limit{value: value}
	case spread <= noise || s.isRepeated(point{own, value}, min(noise, 1e-7*spread)):
		return limit{value: value, error: noise}
	}
	var widths, changes []float64
	for _, p := range s {
		widths = append(widths, float64(own)/float64(p.cells))
		changes = append(changes, (p.value-value)/spread)
	}
	mean, deviation, divergence := weighLaws(widths, changes)
	// Over so few grids, a small drift may as well be two errors that partly cancel.
	if divergence > 0.9 && spread > max(100*noise, 0.01*math.Abs(value)) {
		return unknown
	}
	safety := 1.1
	if s[len(s)-1].cells == own { // so that no finer grid bears the law out
		safety = 1.5
	}
	return limit{value: value + mean*spread, error: (safety*math.Abs(mean)+1.5*deviation)*spread + noise}
}

// isRepeated reports whether a grid that shares its samples with a point's has its value too. That reading is exact,
// like that of a probe on a sample of a spectral solution, although grids that must interpolate it differ.
func (s series) isRepeated(own point, tolerance float64) bool {
	return slices.ContainsFunc(s, func(p point) bool {
		nested := p.cells == 2*own.cells || 2*p.cells == own.cells && s[len(s)-1] == own
		return nested && math.Abs(p.value-own.value) <= tolerance
	})
}

// A law says that a reading on cells of width h is limit + C·hᵖ·(1 + jitter·ξ). ξ is a normal random number, which
// stands for how the surfaces and the probes happen to lie on each grid.
type law struct{ order, jitter float64 }

// leastOrder is the order below which a reading does not converge.
const leastOrder = 0.3

// orders gives the prior weight of each p. The schemes are of second order, and of lower ones at corners and edges.
// The highest orders stand for spectral convergence.
var orders = []struct{ order, weight float64 }{
	{-1, 0.1}, {-0.5, 0.1}, {-0.3, 0.1}, {-0.1, 0.1}, {0.05, 0.1}, {0.2, 0.05},
	{1.0 / 3, 0.05}, {0.5, 0.1}, {2.0 / 3, 0.2}, {0.8, 0.2}, {1, 2}, {1.15, 0.5}, {4.0 / 3, 1}, {1.5, 1}, {1.75, 1},
	{2, 12}, {2.3, 0.5}, {3, 0.3}, {4, 0.1}, {6, 0.01}, {10, 0.01},
}

var jitters = []float64{0.003, 0.02, 0.1, 0.4, 1.5}

// weighLaws averages the limits of the laws that converge, by how likely each is to give the values. It also returns
// the probability of those that do not.
func weighLaws(widths, values []float64) (mean, deviation, divergence float64) {
	var converging, diverging, sum, squares float64
	for _, prior := range orders {
		for _, jitter := range jitters {
			f := law{prior.order, jitter * min(math.Abs(prior.order), 1)}.fit(widths, values)
			weight := prior.weight * f.likelihood
			if prior.order < leastOrder {
				diverging += weight
				continue
			}
			converging += weight
			sum += weight * f.limit
			squares += weight * (f.limit*f.limit + f.variance)
		}
	}
	mean = sum / converging
	return mean, math.Sqrt(max(squares/converging-mean*mean, 0)), diverging / (converging + diverging)
}

// fit is what a law makes of some values.
type fit struct{ limit, variance, likelihood float64 }

// fit finds the limit by generalised least squares. Divided by hᵖ, the values less their limit have a covariance in
// proportion to 1·1ᵀ + jitter²·I. The likelihood is integrated over the limit and over the size of C.
func (l law) fit(widths, values []float64) fit {
	n := float64(len(values))
	squared := l.jitter * l.jitter
	product := func(a, b []float64) float64 { // under the inverse of the covariance
		var sumA, sumB, dot float64
		for k := range a {
			sumA += a[k]
			sumB += b[k]
			dot += a[k] * b[k]
		}
		return (dot - sumA*sumB/(n+squared)) / squared
	}
	ones := make([]float64, len(values))
	scaled := make([]float64, len(values))
	jacobian := 1.0
	for k, h := range widths {
		ones[k] = math.Pow(h, -l.order)
		scaled[k] = values[k] * ones[k]
		jacobian *= ones[k]
	}
	precision := product(ones, ones)
	limit := product(ones, scaled) / precision
	for k := range scaled {
		scaled[k] -= limit * ones[k]
	}
	misfit := product(scaled, scaled)
	return fit{
		limit:      limit,
		variance:   misfit / (n - 1) / precision,
		likelihood: jacobian / math.Sqrt(precision*(n+squared)*math.Pow(squared*misfit, n-1)),
	}
}
