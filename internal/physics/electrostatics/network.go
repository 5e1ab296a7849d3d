package electrostatics

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/poisson"
	"fieldlab/sim/scene"
)

const (
	// Tolerance is the relative residual to which a network is solved.
	Tolerance = 1e-8
	// draftTolerance is enough for a picture, while something is being dragged.
	draftTolerance = 1e-3
)

// needsNetwork reports whether transforms cannot solve a scene. They would ring at the edge of a charged shape.
func needsNetwork(s scene.Scene) bool {
	shaped := len(model.WithRole(s, physics.Material))+len(scene.All[*scene.Charged](s)) > 0
	return model.IsTurned(s) || shaped
}

func workOf(s scene.Scene) backend.Work {
	if needsNetwork(s) {
		return backend.Iterating
	}
	return backend.Transforming
}

func toleranceOf(s scene.Scene) float64 {
	if !needsNetwork(s) {
		return 0
	}
	return Tolerance
}

// network solves a scene that transforms cannot. Its charges are in the unit that [network.unit] gives.
type network struct {
	solver   *poisson.Solver
	circuit  *poisson.Circuit
	result   poisson.Result
	surfaces []poisson.Surface // of the result, or nil until they are asked for
	isDraft  bool              // whether the result is only a draft
	matrix   [][]float64       // the rows of the capacitance matrix over ε that have been found

	pair            *pairCapacitance // nil until it has been found
	matrixConverged bool
}

// unit returns the charge that the solver counts as 1.
func (n *network) unit(permittivity float64) float64 { return permittivity * n.circuit.Depth() }

func (n *network) reshape(s scene.Scene) error {
	g, err := model.WithFormulas(s)
	if err != nil {
		return err
	}
	n.matrix = nil
	n.pair = nil
	n.matrixConverged = true
	n.result = poisson.Result{}
	n.circuit, err = n.solver.Reshape(poisson.NewBodies(g))
	if err != nil {
		return err
	}
	return model.FormulaErr(s, g)
}

// solve replaces the source in an array by its potential. The charges that the source has on the conductors' own
// samples, if they are given, count as lying just outside them.
func (n *network) solve(ctx context.Context, a backend.Array, s scene.Scene, onMetal []float64, draft bool) error {
	unit := n.unit(s.Permittivity)
	problem := poisson.Problem{
		Source:     a,
		Conductors: model.Conductors(s, unit),
		Applied:    s.AppliedField,
		Tolerance:  Tolerance,
		Varied:     true,
	}
	for k := range problem.Conductors {
		if mean, ok := n.circuit.Mean(k); ok {
			problem.Conductors[k].Potential = mean
		}
	}
	for k := range min(len(onMetal), n.circuit.Ground) {
		problem.Conductors[k].Charge += onMetal[k] / unit
	}
	n.isDraft = draft
	if draft {
		problem.Tolerance = draftTolerance
		problem.Warm = true
	}
	var err error
	n.result, err = n.solver.Solve(ctx, a, problem)
	if err != nil {
		return err
	}
	for k, charge := range onMetal {
		n.result.Conductors[k].Charge -= charge / unit
	}
	n.surfaces = nil
	if n.result.Isolated && !model.IsOpen(s.Domain) {
		n.removeMean(a)
	}
	return nil
}

// removeMean gives the potential a mean of zero, where nothing else fixes it.
func (n *network) removeMean(potential backend.Array) {
	g := n.circuit.Grid
	weights := n.circuit.Weights()
	mean := potential.Project([]backend.Blob{weights})[0] / (floats.Sum(weights.X) * floats.Sum(weights.Y))
	potential.Paint(potential, []backend.Blob{model.Uniform(g, -mean)})
	for k := range n.result.Conductors {
		n.result.Conductors[k].Potential -= mean
	}
}

// differentiate sets dst to a component of E.
func (n *network) differentiate(dst, potential backend.Array, axis int) {
	g := n.circuit.Grid
	periodic := [2]bool{g.X.Periodic, g.Y.Periodic}[axis]
	dst.Slope(potential, axis, periodic, -1/g.X.Step)
	dst.Fill(n.circuit.Interiors(make([]float64, n.circuit.Ground))) // a grounded side keeps the field beside it
	dst.Fill(n.circuit.SurfaceField(potential, axis, n.result.Conductors))
	if n.circuit.Turned && axis == 0 {
		dst.Fill(n.circuit.Axis())
	}
}
