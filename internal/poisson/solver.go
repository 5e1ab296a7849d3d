// Package poisson solves −∇·(κ∇φ) = s among conductors and dielectrics. It turns their figures into a network of
// capacitors, and solves that by conjugate gradients with a multigrid preconditioner. It knows nothing of scenes.
//
// Charges here are divided by the permittivity of empty space, and so are in volts.
package poisson

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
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
	Tolerance  float64 // of the residual, relative to the right-hand side
	Warm       bool    // whether to start from the last solution, on which the last digits then depend
}

// Result is what a solve finds, apart from the potential.
type Result struct {
	Conductors []Conductor // and then the grounded sides
	Iterations int
	Residual   float64
	Isolated   bool // whether nothing holds a potential
}

// Solver keeps its last solution, from which the next solve may start.
type Solver struct {
	device   backend.Multigrid
	grid     field.Grid
	exterior *Exterior
	border   *border
	floaters *floaters // or nil, if the circuit has not needed them
	last     []Conductor
}

// New returns a solver for a grid, in open space or in a closed box.
func New(d backend.Device, g field.Grid, open bool) *Solver {
	s := &Solver{device: d.NewMultigrid(g.X.N, g.Y.N), grid: g}
	if open {
		s.exterior = NewExterior(g)
	}
	return s
}

// Free releases the device's memory.
func (s *Solver) Free() { s.device.Free() }

// SetCircuit changes the geometry.
func (s *Solver) SetCircuit(c *Circuit) {
	s.border = newBorder(c, s.exterior)
	s.border.addSinks(len(c.Contacts) == 0)
	s.floaters = nil
	s.device.SetNetwork(&c.Network)
}

// Solve sets dst, unless it is nil, to the potential.
func (s *Solver) Solve(ctx context.Context, dst backend.Array, p Problem) (Result, error) {
	it := s.newIteration(p)
	it.prepareFloaters()
	scale := it.load(p)
	s.device.Restart()
	if !p.Warm {
		s.device.Restart() // which drops the last solution from the direction too
		s.last = nil
	}
	if scale > 0 {
		if err := it.converge(ctx, scale, p.Tolerance); err != nil {
			return it.result, err
		}
	}
	it.finish(dst)
	return it.result, nil
}

func (s *Solver) newIteration(p Problem) *iteration {
	b := s.border
	count := b.Ground + 1
	it := &iteration{
		Solver:   s,
		result:   Result{Conductors: append(slices.Clone(p.Conductors), Conductor{}), Isolated: true},
		floating: make([]bool, count),
		x:        make([]float64, count),
		r:        make([]float64, count),
		outer:    make([]float64, len(b.flux)),
		gathered: make([]float64, len(b.samples), len(b.flux)),
	}
	for k, linked := range b.linked() {
		switch {
		case !linked:
		case it.result.Conductors[k].Floating:
			it.floating[k] = true
		default:
			it.result.Isolated = false
		}
	}
	return it
}

// load sets the residual to the right-hand side, and returns the size against which it is measured.
func (it *iteration) load(p Problem) float64 {
	b := it.border
	squares := it.loadCharges(p)
	held := make([]float64, len(b.flux))
	for k, c := range it.result.Conductors {
		if !c.Floating {
			held[b.conductor(k)] = c.Potential
		}
	}
	load := floats.SubTo(make([]float64, len(held)), it.outer, b.apply(held))
	it.device.Add(backend.Residual, b.samples, load[:len(b.samples)])
	for k, c := range it.result.Conductors {
		if it.floating[k] {
			it.r[k] = load[b.conductor(k)] + c.Charge
		}
	}
	squares += floats.Dot(it.outer, it.outer) + floats.Dot(it.r, it.r)/float64(it.grid.X.N)
	// A short arm makes a large load but not a large field, so each contact counts as no more than a whole link.
	for _, c := range b.Contacts {
		squares += math.Pow(c.Conductance*c.Arm*held[b.conductor(c.Conductor)], 2)
	}
	return math.Sqrt(squares)
}

// loadCharges sets the residual to the source, and finds what takes up any net charge: the outside of an open
// domain, or a uniform background in a closed one. It returns the residual's squared norm.
func (it *iteration) loadCharges(p Problem) float64 {
	b := it.border
	weights := Weights(it.grid)
	inSpace, squares := it.device.Load(p.Source, weights, 0)
	onConductors := 0.0
	for k, c := range it.result.Conductors {
		if it.floating[k] {
			onConductors += c.Charge
		}
	}
	net := inSpace + onConductors
	b.pin = 0
	switch {
	case it.exterior != nil && it.result.Isolated:
		b.pin = 2 * math.Pi
		b.outerLoad(it.outer, p, net)
	case it.exterior != nil:
		b.outerLoad(it.outer, p, 0)
	case it.result.Isolated:
		area, _ := it.device.Load(nil, weights, 1)
		_, squares = it.device.Load(p.Source, weights, -net/max(area, 1))
	}
	return squares
}

// finish fills in what each conductor was not given, and stores the potential.
func (it *iteration) finish(dst backend.Array) {
	b := it.border
	conductors := it.result.Conductors
	u := it.gathered
	it.device.Gather(u, backend.Solution, b.samples)
	for k := range conductors {
		if conductors[k].Floating {
			conductors[k].Potential = it.x[k]
		}
		u = append(u, conductors[k].Potential)
	}
	flux := b.apply(u)
	for k := range conductors {
		if !conductors[k].Floating {
			conductors[k].Charge = flux[b.conductor(k)] - it.outer[b.conductor(k)]
		}
	}
	it.device.Store(dst, b.Interiors(u[len(b.samples):]))
	it.last = slices.Clone(conductors)
}
