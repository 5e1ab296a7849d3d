package sim

import (
	"context"

	"fieldlab/internal/frame"
	"fieldlab/internal/physics/electrostatics"
	"fieldlab/sim/field"
)

// Tolerance is the relative residual to which a scene with conductors or dielectrics is solved.
const Tolerance = electrostatics.Tolerance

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

// Measure returns the readings of a scene at its present step. The exact solution and a file give none.
func (s *Simulation) Measure(ctx context.Context) (Report, error) {
	defer s.timing()()
	report, err := s.run.Measure(ctx)
	return reportOf(report), errorOf(err)
}

func reportOf(r frame.Report) Report {
	return Report{
		Energy:     r.Energy,
		EnergyNote: r.EnergyNote,
		Forces:     r.Forces,
		Conductors: converted(r.Conductors, conductorOf),
		Loops:      converted(r.Loops, func(l frame.LoopReading) LoopReading { return LoopReading(l) }),
		Probes:     converted(r.Probes, func(p frame.ProbeReading) ProbeReading { return ProbeReading(p) }),
		Iterations: r.Iterations,
		Warnings:   frame.Texts(r.Warnings),
	}
}

// Capacitance solves once for each conductor. It returns nil if there is none.
func (s *Simulation) Capacitance(ctx context.Context) (*Capacitance, error) {
	defer s.timing()()
	c, err := s.run.Capacitance(ctx)
	return capacitanceOf(c), err
}

func capacitanceOf(c *frame.Capacitance) *Capacitance {
	if c == nil {
		return nil
	}
	return &Capacitance{Matrix: c.Matrix, Reference: c.Reference}
}

func conductorOf(c frame.ConductorReading) ConductorReading {
	return ConductorReading{Potential: c.Potential, Charge: c.Charge}
}

// converted applies a conversion to each item of a list.
func converted[From, To any](list []From, convert func(From) To) []To {
	if list == nil {
		return nil
	}
	out := make([]To, len(list))
	for k, item := range list {
		out[k] = convert(item)
	}
	return out
}
