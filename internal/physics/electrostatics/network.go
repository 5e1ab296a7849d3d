package electrostatics

import (
	"context"

	"fieldlab/internal/backend"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/poisson"
	"fieldlab/sim/scene"
)

const (
	// Tolerance is the relative residual to which a scene with conductors or dielectrics is solved.
	Tolerance = 1e-8
	// draftTolerance is enough for a picture, while something is being dragged.
	draftTolerance = 1e-3
)

func toleranceOf(s scene.Scene) float64 {
	if len(model.WithRole(s, physics.Material)) == 0 {
		return 0
	}
	return Tolerance
}

// network solves a scene with conductors or dielectrics.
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

func newNetwork(d backend.Device, domain scene.Domain) *network {
	return &network{solver: poisson.New(d, domain.Grid(), model.IsOpen(domain))}
}

func (n *network) reshape(s scene.Scene) {
	n.circuit = poisson.NewCircuit(poisson.NewBodies(model.Geometry(s)), n.circuit)
	n.matrix = nil
	n.pair = nil
	n.matrixConverged = true
	n.result = poisson.Result{}
	n.solver.SetCircuit(n.circuit)
}

// solve replaces the source in an array by its potential.
func (n *network) solve(ctx context.Context, a backend.Array, s scene.Scene, draft bool) error {
	problem := poisson.Problem{
		Source:     a,
		Conductors: model.Conductors(s),
		Applied:    s.AppliedField,
		Tolerance:  Tolerance,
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
	n.surfaces = nil
	if n.result.Isolated && !model.IsOpen(s.Domain) {
		n.removeMean(a)
	}
	return nil
}

// removeMean gives the potential a mean of zero, where nothing else fixes it.
func (n *network) removeMean(potential backend.Array) {
	g := n.circuit.Grid
	sum := potential.Project([]backend.Blob{poisson.Weights(g)})[0]
	mean := sum / float64(g.X.Cells()*g.Y.Cells())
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
}
