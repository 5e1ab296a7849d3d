package electrostatics

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/poisson"
)

// Capacitance solves once for each conductor.
func (e *electrostatics) Capacitance(ctx context.Context) (*frame.Capacitance, error) {
	if e.network == nil || e.network.circuit.Ground == 0 {
		return nil, nil
	}
	matrix, err := e.network.capacitances(ctx, e.hasGround())
	if err != nil {
		return nil, err
	}
	unit := e.network.unit(e.scene.Permittivity)
	c := &frame.Capacitance{Reference: e.reference(), Noise: solverNoise * unit}
	for _, row := range matrix {
		c.Matrix = append(c.Matrix, floats.ScaleTo(make([]float64, len(row)), unit, row))
	}
	c.Pair, err = e.measurePair(ctx, matrix)
	if err != nil {
		return nil, err
	}
	return c, nil
}

// reference says what takes the opposite charge.
func (e *electrostatics) reference() string {
	text := "the grounded sides"
	switch {
	case e.reachesInfinity() && !model.HasGround(e.scene.Domain):
		text = "infinity"
	case e.reachesInfinity():
		text = "the grounded plane"
	case !model.HasGround(e.scene.Domain):
		text = "the other conductors, since there is no ground: each row sums to zero"
	}
	touches := func(b poisson.Bridge) bool { return b.Touching && b.A != b.B }
	if slices.ContainsFunc(e.network.circuit.Bridges, touches) {
		text += ". Some conductors touch each other or the ground, so their entries depend on the grid"
	}
	return text
}

// reachesInfinity reports whether flux can end at infinity, which is then at 0 V.
func (e *electrostatics) reachesInfinity() bool {
	return model.IsTurned(e.scene) && model.IsOpen(e.scene.Domain)
}

// hasGround reports whether the sides, or infinity, hold a potential.
func (e *electrostatics) hasGround() bool {
	return e.reachesInfinity() || model.HasGround(e.scene.Domain)
}

// capacitances returns the charge on each conductor, when one of them is at 1 V and all else at 0.
func (n *network) capacitances(ctx context.Context, grounded bool) ([][]float64, error) {
	count := n.circuit.Ground
	for raised := len(n.matrix); raised < count; raised++ {
		if count == 2 && raised == 1 && !grounded { // only the difference of the two potentials counts
			n.matrix = append(n.matrix, []float64{0 - n.matrix[0][0], 0 - n.matrix[0][1]})
			break
		}
		problem := poisson.Problem{Conductors: make([]poisson.Conductor, count), Tolerance: Tolerance}
		problem.Conductors[raised].Potential = 1
		result, err := n.solver.Solve(ctx, nil, problem)
		if err != nil {
			return nil, err
		}
		n.matrixConverged = n.matrixConverged && result.Converged
		row := make([]float64, count)
		for k := range row {
			row[k] = result.Conductors[k].Charge
		}
		n.matrix = append(n.matrix, row)
	}
	return n.matrix, nil
}
