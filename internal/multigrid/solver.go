// Package multigrid solves electrostatics with conductors and dielectrics, by conjugate gradients with a
// multigrid preconditioner. Charges here are divided by the scene's permittivity, and so are in volts.
package multigrid

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/model"
	"fieldlab/sim/field"
)

// MaxIterations is where a solve gives up.
const MaxIterations = 300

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
	Isolated   bool    // whether nothing holds a potential
	Background float64 // the total of the uniform charge that makes a closed, isolated box neutral
}

// Solver keeps its last solution, from which the next solve may start.
type Solver struct {
	device   backend.Multigrid
	grid     field.Grid
	exterior *model.Exterior
	border   *border
	lift     *lift // or nil, if the circuit has not needed one
	last     []Conductor
}

// New returns a solver for a grid, in open space or in a closed box.
func New(d backend.Device, g field.Grid, open bool) *Solver {
	s := &Solver{device: d.NewMultigrid(g.X.N, g.Y.N), grid: g}
	if open {
		s.exterior = model.NewExterior(g)
	}
	return s
}

// Free releases the device's memory.
func (s *Solver) Free() { s.device.Free() }

// SetCircuit changes the geometry.
func (s *Solver) SetCircuit(c *model.Circuit) {
	s.border, s.lift = newBorder(c, s.exterior), nil
	s.border.addSinks(len(c.Contacts) == 0)
	s.device.SetNetwork(&c.Network)
}

// Solve sets dst, unless it is nil, to the potential.
func (s *Solver) Solve(ctx context.Context, dst backend.Array, p Problem) (Result, error) {
	b := s.border
	result := Result{Conductors: append(slices.Clone(p.Conductors), Conductor{}), Isolated: true}
	it := iteration{Solver: s, floating: make([]bool, b.Ground+1), x: make([]float64, b.Ground+1), r: make([]float64, b.Ground+1)}
	it.gathered = make([]float64, len(b.samples), len(b.flux))
	held, floatingCharge := make([]float64, b.conductor(b.Ground+1)), 0.0
	for k, linked := range b.linked() {
		if c := result.Conductors[k]; !c.Floating {
			held[b.conductor(k)], result.Isolated = c.Potential, result.Isolated && !linked
		} else if linked {
			it.floating[k], floatingCharge = true, floatingCharge+c.Charge
		}
	}
	it.prepareLift()

	weights, outer := model.Weights(s.grid), make([]float64, len(held))
	charge, norm2 := s.device.Load(p.Source, weights, 0)
	switch b.pin = 0; {
	case s.exterior != nil && result.Isolated:
		b.pin = 2 * math.Pi
		b.outerLoad(outer, p, charge+floatingCharge)
	case s.exterior != nil:
		b.outerLoad(outer, p, 0)
	case result.Isolated:
		area, _ := s.device.Load(nil, weights, 1)
		result.Background = -(charge + floatingCharge)
		_, norm2 = s.device.Load(p.Source, weights, result.Background/max(area, 1))
	}
	load := floats.SubTo(make([]float64, len(held)), outer, b.apply(held))
	s.device.Add(backend.Residual, b.samples, load[:len(b.samples)])
	for k, c := range result.Conductors {
		if it.floating[k] {
			it.r[k] = load[b.conductor(k)] + c.Charge
		}
	}
	// A short arm makes a large load but not a large field, so each contact counts as no more than a whole link.
	norm2 += floats.Dot(outer, outer) + floats.Dot(it.r, it.r)/float64(s.grid.X.N)
	for _, c := range b.Contacts {
		norm2 += math.Pow(c.Conductance*c.Arm*held[b.conductor(c.Conductor)], 2)
	}

	if s.device.Restart(); !p.Warm {
		s.device.Restart() // which drops the last solution from the direction too
		s.last = nil
	}
	if norm2 > 0 {
		if err := it.converge(ctx, &result, math.Sqrt(norm2), p.Tolerance); err != nil {
			return result, err
		}
	}
	it.finish(dst, &result, outer)
	return result, nil
}

// iteration holds the host's part of the vectors of conjugate gradients: an entry for each conductor,
// which stays 0 unless the conductor floats.
type iteration struct {
	*Solver
	floating   []bool
	x, r, p, q []float64
	gathered   []float64 // room for a vector of the border
}

func (it *iteration) converge(ctx context.Context, result *Result, scale, tolerance float64) error {
	// The first direction is the last solution. It is taken whole if that helps, and otherwise not at all.
	it.p = make([]float64, len(it.x))
	for k, c := range it.last {
		if len(it.last) == len(it.p) && it.floating[k] {
			it.p[k] = c.Potential
		}
	}
	it.multiply()
	result.Residual = it.advance(1) / scale
	if result.Residual > 1e3 {
		result.Residual = it.advance(-1) / scale
	}
	previous, z := math.Inf(1), make([]float64, len(it.x))
	for ; result.Residual > tolerance && result.Iterations < MaxIterations; result.Iterations++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		alignment := it.precondition(z)
		it.device.Turn(alignment / previous)
		floats.AddScaledTo(it.p, z, alignment/previous, it.p)
		result.Residual, previous = it.advance(alignment/it.multiply())/scale, alignment
	}
	return nil
}

// precondition sets z, on the device and for the conductors, and returns its scalar product with the residual.
func (it *iteration) precondition(z []float64) float64 {
	if it.device.Descend(); slices.Contains(it.floating, true) {
		it.lift.collect(z, it.r)
		floats.Mul(z, it.lift.compliance)
		it.lift.feed(z)
	}
	it.device.Ascend()
	return it.device.Align() + floats.Dot(z, it.r)
}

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

// finish fills in what each conductor was not given, and stores the potential.
func (it *iteration) finish(dst backend.Array, result *Result, outer []float64) {
	b, conductors := it.border, result.Conductors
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
			conductors[k].Charge = flux[b.conductor(k)] - outer[b.conductor(k)]
		}
	}
	it.device.Store(dst, b.Interiors(u[len(b.samples):]))
	it.last = slices.Clone(conductors)
}
