// Package poisson solves −∇·(κ∇φ) = s among conductors and dielectrics. It turns their figures into a network of
// capacitors, and solves that by conjugate gradients with a multigrid preconditioner. It knows nothing of scenes.
//
// Charges here are divided by the permittivity of empty space and by the [Geometry.Depth], and so are in volts.
package poisson

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// Conductor is the state of a conductor. A problem gives the charge of a floating one, and the potential of any other.
type Conductor struct {
	Floating          bool
	Potential, Charge float64
}

// Problem is what drives a circuit.
type Problem struct {
	Source     backend.Array // the charge in each cell, or nil
	Conductors []Conductor
	Applied    field.Point
	Tolerance  float64 // of the relative residual
	Warm       bool    // whether to start from the last solution, on which the last digits then depend
	// Varied says whether the potentials that vary do so. Each of their conductors must then be given its mean.
	Varied bool
}

// Result is what a solve finds, apart from the potential.
type Result struct {
	Conductors []Conductor // and then the grounded sides
	Iterations int
	Residual   float64 // relative
	Converged  bool
	Isolated   bool // whether nothing holds a potential
	// UnevenEnergy is what the potentials that vary add to half of each conductor's charge times its mean potential.
	UnevenEnergy float64
}

// Solver keeps its last solution, from which the next solve may start.
type Solver struct {
	device    backend.Multigrid
	grid      field.Grid
	exterior  exterior // or nil
	weights   backend.Blob
	border    *border
	batteries *batteries // or nil
	floaters  *floaters  // or nil, if the circuit has not needed them
	last      []float64  // the floating potentials, or nil if there is no solution to start from
}

// New returns a solver for the grid and the sides of a geometry.
func New(d backend.Device, g Geometry) *Solver {
	return &Solver{
		device:  d.NewMultigrid(g.Grid.X.N, g.Grid.Y.N),
		grid:    g.Grid,
		weights: g.Weights(),
	}
}

// Free releases the device's memory.
func (s *Solver) Free() { s.device.Free() }

// Reshape changes the geometry, which must keep the solver's grid and sides. It returns the circuit even if it fails.
func (s *Solver) Reshape(bodies *Bodies) (*Circuit, error) {
	const fewCores = 2
	var earlier, c *Circuit
	if s.border != nil {
		earlier = s.border.Circuit
	}
	tasks := []func(){func() { c = NewCircuit(bodies, earlier) }}
	if bodies.Open && s.exterior == nil {
		tasks = append(tasks, func() { s.exterior = newExterior(bodies.Geometry) })
	}
	if parallel.Workers() > fewCores { // a spare core finds the outlines, in case readings are asked for
		tasks = append(tasks, func() { bodies.runs() })
	}
	parallel.Together(tasks...)
	return c, s.setCircuit(c)
}

func newExterior(g Geometry) exterior {
	if g.Turned {
		return newSpace(g)
	}
	return newPlane(g.Grid, 2)
}

func (s *Solver) setCircuit(c *Circuit) error {
	s.border = newBorder(c, s.exterior)
	s.border.addSinks(len(c.Contacts) == 0)
	s.border.stiffenRim()
	s.floaters = nil
	s.device.SetNetwork(&c.Network)
	var err error
	s.batteries, err = newBatteries(s.border)
	return err
}

// Solve sets dst, unless it is nil, to the potential.
func (s *Solver) Solve(ctx context.Context, dst backend.Array, p Problem) (Result, error) {
	it := s.newIteration(p)
	if err := it.prepareFloaters(ctx); err != nil {
		return Result{}, err
	}
	if err := it.converge(ctx); err != nil {
		s.last = nil
		return Result{}, err
	}
	it.finish(dst)
	it.finishBatteries(dst)
	return it.result, nil
}

func (s *Solver) newIteration(p Problem) *iteration {
	b := s.border
	count := b.Ground + 1
	it := &iteration{
		Solver:   s,
		problem:  p,
		result:   Result{Conductors: append(slices.Clone(p.Conductors), Conductor{}), Isolated: true},
		floating: make([]bool, count),
		x:        make([]float64, count),
		r:        make([]float64, count),
		charges:  make([]float64, count),
		outer:    make([]float64, len(b.flux)),
		gathered: make([]float64, len(b.samples), len(b.flux)),
	}
	lowest, highest := math.Inf(1), math.Inf(-1)
	for k, linked := range b.Linked() {
		c := it.result.Conductors[k]
		atInfinity := k == b.Ground && b.Open && b.Turned
		switch {
		case !linked && !atInfinity:
		case c.Floating:
			it.floating[k] = true
		default:
			it.result.Isolated = false
			lowest = min(lowest, c.Potential)
			highest = max(highest, c.Potential)
		}
	}
	if !it.result.Isolated {
		it.datum = min(max(lowest, 0), highest)
	}
	return it
}

// load sets the residual to the charges, and measures the right-hand side, which the held potentials add to.
func (it *iteration) load() {
	b := it.border
	clear(it.outer)
	squares := it.loadCharges(it.problem) + floats.Dot(it.outer, it.outer)
	it.sourceSize = math.Sqrt(squares)
	squares += it.loadBatteries()
	it.device.Add(backend.Residual, b.samples, it.outer[:len(b.samples)])
	for k, c := range it.result.Conductors {
		it.charges[k] = -it.outer[b.conductor(k)]
		if it.floating[k] {
			it.r[k] = it.outer[b.conductor(k)] + c.Charge
		}
	}
	squares += floats.Dot(it.r, it.r) / float64(it.grid.X.N)
	// A short arm makes a large load but not a large field, so each contact counts as no more than a whole link.
	for _, c := range b.Contacts {
		load := c.Conductance * cmp.Or(c.Arm, 1) * it.heldPotential(c.Conductor)
		squares += load * load
	}
	for _, c := range b.Bridges {
		squares += math.Pow(min(c.Conductance, 1)*(it.heldPotential(c.A)-it.heldPotential(c.B)), 2)
	}
	it.loadSize = math.Sqrt(squares)
}

// heldPotential returns that of a conductor above the datum, or 0 if it floats.
func (it *iteration) heldPotential(conductor int) float64 {
	c := it.result.Conductors[conductor]
	if c.Floating {
		return 0
	}
	return c.Potential - it.datum
}

// loadCharges sets the residual to the source, and finds what takes up any net charge: the outside of an open
// domain, or a uniform background in a closed one. It returns the residual's squared norm.
func (it *iteration) loadCharges(p Problem) float64 {
	b := it.border
	weights := it.weights
	inSpace, squares := it.device.Load(p.Source, weights, 0)
	onConductors := 0.0
	for k, c := range it.result.Conductors {
		if it.floating[k] {
			onConductors += c.Charge
		}
	}
	net := inSpace + onConductors
	b.isolated = it.result.Isolated
	switch {
	case it.exterior != nil:
		for k, load := range it.exterior.load(p.Applied, net, b.isolated) {
			it.outer[b.edge[k]] += load
		}
	case it.result.Isolated:
		area, _ := it.device.Load(nil, weights, 1)
		_, squares = it.device.Load(p.Source, weights, -net/cmp.Or(area, 1))
	}
	return squares
}

// finish fills in what each conductor was not given, and stores the potential.
func (it *iteration) finish(dst backend.Array) {
	potentials := make([]float64, len(it.x))
	for k := range potentials {
		c := &it.result.Conductors[k]
		if c.Floating {
			c.Potential = it.x[k] + it.datum
		} else {
			c.Charge = it.charges[k]
		}
		potentials[k] = c.Potential
	}
	interiors := it.border.Interiors(potentials)
	it.device.Store(dst, interiors)
	if dst != nil && it.datum != 0 {
		level := func(a field.Axis, v float64) []float64 { return slices.Repeat([]float64{v}, a.N) }
		dst.Paint(dst, []backend.Blob{{X: level(it.grid.X, 1), Y: level(it.grid.Y, it.datum)}})
		dst.Fill(interiors)
	}
	it.last = it.x
}
