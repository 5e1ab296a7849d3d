package electrostatics

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/poisson"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Capacitance solves at most once for each conductor.
func (e *electrostatics) Capacitance(ctx context.Context) (*frame.Capacitance, error) {
	if e.network == nil || e.network.circuit.Ground == 0 {
		return nil, nil
	}
	if len(e.network.matrix) == 0 {
		e.deduceFirstRow()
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

// deduceFirstRow spares a solve if the scene is itself a plain capacitor: two held conductors, and no other source.
func (e *electrostatics) deduceFirstRow() {
	n := e.network
	solved := e.fresh[scene.Potential] && !n.isDraft && n.result.Converged
	onlyMaterials := len(model.WithRole(e.scene, physics.Source)) == 0 && e.scene.AppliedField == field.Point{}
	conductors := scene.All[*scene.Conductor](e.scene)
	if !solved || !onlyMaterials || len(conductors) != 2 || e.hasGround() {
		return
	}
	for k, c := range conductors {
		_, varies := n.circuit.Mean(k)
		if c.Floating || varies {
			return
		}
	}
	first, second := conductors[0].Potential, conductors[1].Potential
	volts := first - second
	if volts == 0 || math.Abs(volts) < max(math.Abs(first), math.Abs(second)) { // a common part costs digits
		return
	}
	n.matrix = [][]float64{{n.result.Conductors[0].Charge / volts, n.result.Conductors[1].Charge / volts}}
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
