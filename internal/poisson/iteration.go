package poisson

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
)

// MaxIterations is where a solve gives up.
const MaxIterations = 300

// iteration is one solve by conjugate gradients.
type iteration struct {
	*Solver
	result   Result
	floating []bool
	// The host's part of the solution, the residual, the direction and A·direction: an entry for each conductor,
	// which stays 0 unless the conductor floats.
	x, r, p, q []float64

	outer    []float64 // the load on the border from outside the domain
	gathered []float64 // room for a vector of the border
}

func (it *iteration) converge(ctx context.Context, scale, tolerance float64) error {
	result := &it.result
	result.Residual = it.tryLastSolution(scale)
	z := make([]float64, len(it.x))
	lastAlignment := math.Inf(1)
	for result.Residual > tolerance && result.Iterations < MaxIterations {
		if err := ctx.Err(); err != nil {
			return err
		}
		alignment := it.precondition(z)
		beta := alignment / lastAlignment
		it.device.Turn(beta)
		floats.AddScaledTo(it.p, z, beta, it.p)
		alpha := alignment / it.multiply()
		result.Residual = it.advance(alpha) / scale
		result.Iterations++
		lastAlignment = alignment
	}
	return nil
}

// tryLastSolution takes the direction, which holds the last solution, whole if that helps, and otherwise not at all.
// It returns the relative residual.
func (it *iteration) tryLastSolution(scale float64) float64 {
	it.p = make([]float64, len(it.x))
	for k, c := range it.last {
		if len(it.last) == len(it.p) && it.floating[k] {
			it.p[k] = c.Potential
		}
	}
	it.multiply()
	residual := it.advance(1) / scale
	if residual > 1e3 {
		return it.advance(-1) / scale
	}
	return residual
}

// precondition sets z, on the device and for the conductors, and returns its scalar product with the residual.
func (it *iteration) precondition(z []float64) float64 {
	it.device.Descend()
	if slices.Contains(it.floating, true) {
		it.floaters.collect(z, it.r)
		floats.Mul(z, it.floaters.compliance)
		it.floaters.feed(z)
	}
	it.device.Ascend()
	return it.device.Align() + floats.Dot(z, it.r)
}

// multiply sets A·direction, and returns its scalar product with the direction.
func (it *iteration) multiply() float64 {
	b := it.border
	curvature := it.device.Multiply()
	it.device.Gather(it.gathered, backend.Direction, b.samples)
	p := it.gathered
	p = append(p, it.p...)
	q := b.apply(p)
	it.device.Add(backend.Product, b.samples, q[:len(b.samples)])
	it.q = q[len(b.samples):]
	for k, floating := range it.floating {
		if !floating {
			it.q[k] = 0
		}
	}
	return curvature + floats.Dot(p, q)
}

// advance takes a step along the direction, and returns the norm of the residual.
func (it *iteration) advance(alpha float64) float64 {
	floats.AddScaled(it.x, alpha, it.p)
	floats.AddScaled(it.r, -alpha, it.q)
	return math.Sqrt(it.device.Advance(alpha) + floats.Dot(it.r, it.r))
}
