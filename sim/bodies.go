package sim

import (
	"context"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
	"fieldlab/internal/model"
	"fieldlab/internal/multigrid"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	// Tolerance is the relative residual to which a scene with conductors or dielectrics is solved.
	Tolerance = 1e-8
	// draftTolerance is enough for a picture, while something is being dragged.
	draftTolerance = 1e-3
)

// bodies is the part of electrostatics that conductors and dielectrics need.
type bodies struct {
	solver  *multigrid.Solver
	circuit *model.Circuit
	result  multigrid.Result
	rough   bool        // whether the result is only a draft
	matrix  [][]float64 // of capacitances over ε, or nil if it has not been asked for
}

func newBodies(d backend.Device, domain scene.Domain) *bodies {
	return &bodies{solver: multigrid.New(d, domain.Grid(), domain.Left == scene.Open)}
}

func (b *bodies) reshape(s scene.Scene) {
	b.circuit, b.matrix = model.NewCircuit(s), nil
	b.solver.SetCircuit(b.circuit)
}

// solve replaces the source in an array by its potential.
func (b *bodies) solve(ctx context.Context, a backend.Array, s scene.Scene, draft bool) (err error) {
	p := multigrid.Problem{Source: a, Applied: s.AppliedField, Tolerance: Tolerance}
	if b.rough = draft; draft {
		p.Tolerance, p.Warm = draftTolerance, true
	}
	for _, c := range scene.All[*scene.Conductor](s) {
		p.Conductors = append(p.Conductors, multigrid.Conductor{Floating: c.Floating, Potential: c.Potential, Charge: c.Charge / s.Permittivity})
	}
	if b.result, err = b.solver.Solve(ctx, a, p); err != nil || !b.result.Isolated || s.Domain.Left == scene.Open {
		return err
	}
	g := b.circuit.Grid
	mean := a.Project([]backend.Blob{model.Weights(g)})[0] / float64(g.X.Cells()*g.Y.Cells())
	a.Paint(a, []backend.Blob{model.Uniform(g, -mean)})
	for k := range b.result.Conductors {
		b.result.Conductors[k].Potential -= mean
	}
	return nil
}

// differentiate sets dst to a component of E.
func (b *bodies) differentiate(dst, potential backend.Array, axis int) {
	g := b.circuit.Grid
	dst.Slope(potential, axis, [2]field.Axis{g.X, g.Y}[axis].Periodic, -1/g.X.Step)
	dst.Fill(b.circuit.Interiors(make([]float64, b.circuit.Ground))) // a grounded side keeps the field beside it
	dst.Fill(b.circuit.SurfaceField(potential, axis, func(k int) float64 { return b.result.Conductors[k].Potential }))
}

// capacitances returns the charge over ε on each conductor, when one of them is at 1 V and all else at 0.
func (b *bodies) capacitances(ctx context.Context) ([][]float64, error) {
	n := b.circuit.Ground
	for len(b.matrix) < n {
		p := multigrid.Problem{Conductors: make([]multigrid.Conductor, n), Tolerance: Tolerance}
		p.Conductors[len(b.matrix)].Potential = 1
		result, err := b.solver.Solve(ctx, nil, p)
		if err != nil {
			return nil, err
		}
		row := make([]float64, n)
		for k := range row {
			row[k] = result.Conductors[k].Charge
		}
		b.matrix = append(b.matrix, row)
	}
	return b.matrix, nil
}

func (b *bodies) warn(w *model.Warnings, s scene.Scene) {
	if r := b.result; !b.rough && r.Conductors != nil && !(r.Residual <= Tolerance) {
		w.Add("the solver has not converged (its residual is %.1g after %d iterations), so the field is only approximate: "+
			"make the permittivities less unequal, or thin layers thicker", r.Residual, r.Iterations)
	}
	conductors := scene.All[*scene.Conductor](s)
	b.warnOfTouching(w, s, conductors)
	box := b.circuit.Grid.Bounds()
	box = field.Box{Min: box.Min.Sub(box.Size().Scale(geometry.Slack)), Max: box.Max.Add(box.Size().Scale(geometry.Slack))}
	for _, o := range scene.All[scene.Shaped](s) {
		if f := o.Area().Figure(); s.Domain.Left == scene.Open && (f.Outside || !box.Contains(f.Bounds().Min) || !box.Contains(f.Bounds().Max)) {
			w.Add("%s reaches past the domain, and in open space it is cut off there: enlarge the domain, or close its sides", s.Name(o))
		}
	}
	owns := make([]bool, b.circuit.Ground+1)
	for _, inside := range b.circuit.Insides {
		owns[inside.Conductor] = true
	}
	for k, c := range conductors {
		if !owns[k] {
			w.Add("%s covers no sample of the grid: it falls between samples, or is hidden or outside the domain. Make it thicker, or use more cells", s.Name(c))
		}
	}
	for _, charge := range scene.All[*scene.Charge](s) {
		for _, c := range conductors {
			if c.Figure().Contains(charge.At) {
				w.Add("%s is inside %s, where it has no effect: move it out", s.Name(charge), s.Name(c))
			}
		}
	}
	if c := conductors; s.Domain.Left == scene.Open && len(c) == 1 && !c[0].Floating && c[0].Potential != 0 &&
		len(s.Objects) == len(scene.All[scene.Shaped](s)) && s.AppliedField == (field.Point{}) {
		w.Add("%s is alone in open 2-D space, where all the plane takes its potential and there is no field: "+
			"add a second conductor, ground the sides, or let it float with a charge", s.Name(c[0]))
	}
}

func (b *bodies) warnOfTouching(w *model.Warnings, s scene.Scene, conductors []*scene.Conductor) {
	conductors = append(conductors, &scene.Conductor{}) // the ground
	var seen [][2]int
	for _, bridge := range b.circuit.Bridges {
		pair := [2]int{min(bridge.A, bridge.B), max(bridge.A, bridge.B)}
		first, second := conductors[pair[0]], conductors[pair[1]]
		if !bridge.Touching || slices.Contains(seen, pair) || !first.Floating && !second.Floating && first.Potential == second.Potential {
			continue
		}
		seen = append(seen, pair)
		other := "a grounded side"
		if pair[1] != b.circuit.Ground {
			other = s.Name(second)
		}
		w.Add("%s touches %s, and they are not held at one potential, so their charges depend on the grid: move them apart", s.Name(first), other)
	}
}
