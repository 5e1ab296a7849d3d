package poisson

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
)

const (
	// MaxIterations is where a solve gives up.
	MaxIterations = 300
	// reliableFall is how far the residual that the iteration carries along can fall before it is mostly rounding.
	reliableFall = 1e-13
)

// ErrContrast reports permittivities whose products the preconditioner cannot hold.
var ErrContrast = errors.New("the solver overflowed: the permittivities, potentials or charges are too extreme. " +
	"Use a conductor in place of a dielectric of very high permittivity")

// iteration is one solve by conjugate gradients.
type iteration struct {
	*Solver
	problem  Problem
	result   Result
	floating []bool
	// datum is taken from every potential during the solve, so that only their differences cost digits.
	datum float64

	// The host's part of the solution, the residual, the direction and A·direction: an entry for each conductor,
	// which changes only if the conductor floats.
	x, r, p, q []float64
	// The charges are added up step by step, from the flux out of each conductor along the direction.
	// Within a dielectric of high permittivity, the solution itself has too few digits to give them.
	charges, flux []float64

	loadSize, sourceSize float64   // the norms of the right-hand side, and of its part that is not from conductors
	outer                []float64 // the load on the border from outside the domain
	gathered             []float64 // room for a vector of the border
}

// converge runs conjugate gradients, and again from the true residual whenever rounding has caught up with them.
func (it *iteration) converge(ctx context.Context) error {
	residual := it.begin()
	lastStart := math.Inf(1)
	for it.loadSize > 0 {
		worn, err := it.descend(ctx, residual)
		if err != nil || !worn {
			return err
		}
		residual = it.restartFrom(it.x)
		if !(residual < lastStart/10) {
			it.result.Residual = residual / it.scale()
			return nil
		}
		lastStart = residual
	}
	it.result.Converged = true
	return nil
}

// begin starts from the last solution if that is wanted and helps, and otherwise afresh. It returns the residual.
func (it *iteration) begin() float64 {
	if it.problem.Warm && len(it.last) == len(it.x) {
		residual := it.restartFrom(it.last)
		if it.loadSize > 0 && residual <= 1e3*it.loadSize {
			return residual
		}
	}
	it.device.Restart() // which leaves a solution of zero
	it.device.Add(backend.Solution, it.border.samples, it.guess())
	return it.restartFrom(make([]float64, len(it.x)))
}

// guess returns a start for the border's samples, in which each conductor's potential falls away over one cell.
// From zero, a sample that all but touches a conductor would have a vast residual, which takes iterations to remove.
func (it *iteration) guess() []float64 {
	b := it.border
	guess := it.gathered
	clear(guess)
	weights := make([]float64, len(guess))
	for k, c := range b.Contacts {
		if c.Axis != toWire {
			guess[b.contacts[k]] += c.Conductance * (1 - math.Abs(c.Arm)) * it.heldPotential(c.Conductor)
			weights[b.contacts[k]] += c.Conductance
		}
	}
	for k, weight := range weights {
		guess[k] /= cmp.Or(weight, 1)
	}
	return guess
}

// restartFrom computes the residual afresh, for the device's solution and some floating potentials.
// The held potentials are part of that first step, so that each link sees only the drop along it.
func (it *iteration) restartFrom(potentials []float64) float64 {
	it.p = make([]float64, len(it.x))
	for k, floating := range it.floating {
		it.p[k] = it.heldPotential(k)
		if floating {
			it.p[k] = potentials[k]
		}
	}
	clear(it.x)
	it.load()
	it.device.Restart()
	it.multiply()
	return it.advance(1)
}

// scale returns what the residual is measured against: the load or, if that is far larger, the charge that it drives.
// A conductor that touches a dielectric of high permittivity makes a vast load, and an ordinary charge.
func (it *iteration) scale() float64 {
	const allowance = 100
	driven := it.sourceSize + floats.Norm(it.charges, 2)
	lowest, highest := it.border.Permittivities()
	least := it.loadSize * lowest / highest / allowance
	return min(it.loadSize, max(allowance*driven, least))
}

// descend iterates until the residual is small enough, or it gives up, or the residual is worn down to its rounding.
func (it *iteration) descend(ctx context.Context, residual float64) (worn bool, err error) {
	result := &it.result
	z := make([]float64, len(it.x))
	lastAlignment := math.Inf(1)
	highest := residual
	for {
		wanted := it.problem.Tolerance * it.scale()
		result.Residual = residual / it.scale()
		switch {
		case ctx.Err() != nil:
			return false, ctx.Err()
		case math.IsNaN(residual) || math.IsInf(residual, 0):
			return false, ErrContrast
		case wanted < reliableFall*highest && residual <= reliableFall*highest:
			return true, nil
		case residual <= wanted || result.Iterations >= MaxIterations:
			result.Converged = residual <= wanted
			return false, nil
		}
		alignment := it.precondition(z)
		beta := alignment / lastAlignment
		it.device.Turn(beta)
		floats.AddScaledTo(it.p, z, beta, it.p)
		residual = it.advance(alignment / it.multiply())
		result.Iterations++
		highest = max(highest, residual)
		lastAlignment = alignment
	}
}

// precondition sets z, on the device and for the conductors, and returns its scalar product with the residual.
func (it *iteration) precondition(z []float64) float64 {
	it.device.Descend()
	if slices.Contains(it.floating, true) {
		it.floaters.collect(z, it.r)
		it.floaters.stiffness.solve(z)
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
	it.flux = q[len(b.samples):]
	it.q = slices.Clone(it.flux)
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
	floats.AddScaled(it.charges, alpha, it.flux)
	return math.Sqrt(it.device.Advance(alpha) + floats.Dot(it.r, it.r))
}
