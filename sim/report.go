package sim

import (
	"cmp"
	"context"
	"image"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/model"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Report holds what is measured in a scene. Its lists follow the scene's objects of each kind.
type Report struct {
	// Energy is the leapfrog energy of a membrane, or the stored energy of the free charges in J/m.
	Energy float64
	// EnergyNote says what an electrostatic energy is relative to, if that matters.
	EnergyNote string

	Forces     []field.Point // on the charges, in N/m
	Conductors []ConductorReading
	Loops      []LoopReading
	Probes     []ProbeReading
	Iterations int // of the multigrid solver
	// Warnings gives the reasons why a reading may mislead.
	Warnings []string
}

// ConductorReading is the state of a conductor.
type ConductorReading struct{ Potential, Charge float64 }

// LoopReading is Gauss's law on a loop, in C/m.
type LoopReading struct {
	Flux     float64 // ∮ε E·n dl
	Enclosed float64 // the free charge inside; NaN if the loop cuts a conductor
}

// ProbeReading is the electrostatic field at a probe.
type ProbeReading struct {
	Potential float64
	Field     field.Point
}

// Capacitance is Maxwell's matrix: entry [i][j] is the charge on conductor j, when i is at 1 V and all else at 0.
type Capacitance struct {
	Matrix    [][]float64 // F/m
	Reference string      // what takes the opposite charge, and any reason to doubt the entries
}

// Measure returns the readings of a scene at its present step. The exact side and a file give none.
func (s *Simulation) Measure(ctx context.Context) (r Report, err error) {
	err = s.timed(&s.Timings.Compute, func() error {
		switch solver := s.solver.(type) {
		case *membrane:
			r.Energy = solver.engine.Energy()
		case *electrostatics:
			return solver.measure(ctx, &r)
		}
		return nil
	})
	return r, err
}

// Capacitance solves once for each conductor. It returns nil if there is none.
func (s *Simulation) Capacitance(ctx context.Context) (c *Capacitance, err error) {
	e, ok := s.solver.(*electrostatics)
	if !ok || e.bodies == nil || e.bodies.circuit.Ground == 0 {
		return nil, nil
	}
	c = &Capacitance{Reference: "the grounded sides"}
	if !model.HasGround(s.scene.Domain) {
		c.Reference = "the other conductors, since there is no ground: each row sums to zero"
	}
	for _, bridge := range e.bodies.circuit.Bridges {
		if bridge.Touching && bridge.A != bridge.B {
			c.Reference += ". Some conductors touch each other or the ground, so their entries depend on the grid"
			break
		}
	}
	return c, s.timed(&s.Timings.Compute, func() error {
		matrix, err := e.bodies.capacitances(ctx)
		for _, row := range matrix {
			c.Matrix = append(c.Matrix, floats.ScaleTo(make([]float64, len(row)), s.scene.Permittivity, row))
		}
		return err
	})
}

func probePoints(s scene.Scene) []field.Point {
	var points []field.Point
	for _, p := range scene.All[*scene.Probe](s) {
		points = append(points, p.At)
	}
	return points
}

// borrow calls use with a quantity. A large one that was not already there is dropped again, to keep the peak of memory low.
func (e *electrostatics) borrow(ctx context.Context, name string, use func(sampled)) error {
	const large = 32 << 20
	if e.arrays[name] == nil && e.sim.arrayBytes(e.grid) > large && !e.sim.live {
		defer e.drop(name)
	}
	q, err := e.quantity(ctx, name)
	if err == nil {
		use(q)
	}
	return err
}

func (e *electrostatics) measure(ctx context.Context, r *Report) error {
	s := e.sim.scene
	probes, loops := probePoints(s), gaussLoops(s)
	r.Forces = make([]field.Point, len(scene.All[*scene.Charge](s)))
	r.Probes, r.Loops = make([]ProbeReading, len(probes)), make([]LoopReading, len(loops))
	potential, err := e.quantity(ctx, scene.Potential)
	if err != nil {
		return err
	}
	for k, v := range potential.at(probes) {
		r.Probes[k].Potential = v
	}
	e.measureEnergy(r, potential)
	if len(r.Forces)+len(probes)+len(loops) == 0 {
		return nil
	}
	relative := model.RelativePermittivity(s)
	for name, axis := range map[string]field.Point{scene.FieldX: {X: 1}, scene.FieldY: {Y: 1}} {
		err := e.borrow(ctx, name, func(component sampled) {
			for k, force := range e.charges.Integrals(component.array) {
				r.Forces[k] = r.Forces[k].Add(axis.Scale(force))
			}
			for k, v := range component.at(probes) {
				r.Probes[k].Field = r.Probes[k].Field.Add(axis.Scale(v))
			}
			for k := 0; k < len(loops) && ctx.Err() == nil; k++ {
				r.Loops[k].Flux += s.Permittivity * loops[k].flux(component, name == scene.FieldY, relative)
			}
		})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	if len(loops) == 0 {
		return nil
	}
	r.Warnings = loopWarnings(s, loops)
	return e.borrow(ctx, scene.Density, func(density sampled) {
		samples, surfaces := density.view(Viewport{Pixels: image.Pt(1024, 1024)}), conductorSurfaces(s)
		for k, loop := range loops {
			r.Loops[k].Enclosed = loop.spaceCharge(samples) + loop.surfaceCharge(surfaces, r.Conductors)
		}
	})
}

func (e *electrostatics) measureEnergy(r *Report, potential sampled) {
	s := e.scene
	r.Energy = floats.Sum(e.charges.Integrals(potential.array)) / 2
	if e.files != nil {
		product := potential.whole()
		floats.Mul(product.Values, e.files.Read(potential.region, 1))
		r.Energy += product.Integral() * s.Permittivity / (2 * e.grid.X.Step * e.grid.Y.Step)
	}
	if e.bodies != nil {
		r.Iterations = e.bodies.result.Iterations
		for _, c := range e.bodies.result.Conductors[:e.bodies.circuit.Ground] {
			r.Conductors = append(r.Conductors, ConductorReading{c.Potential, c.Charge * s.Permittivity})
			r.Energy += c.Potential * c.Charge * s.Permittivity / 2
		}
	}
	if s.AppliedField != (field.Point{}) {
		r.EnergyNote = "half of charge times potential, which leaves out the energy of the applied field"
	} else if s.Domain.Left == scene.Open && e.isolated() && e.netCharge() != 0 {
		r.EnergyNote = "relative to 1 m: the field of a net line charge holds infinite energy, so this counts the potential at 1 m as zero"
	}
}
