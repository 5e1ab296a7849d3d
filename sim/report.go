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
// The units given are the planar ones: in the other geometries, charges, forces and energies are not per metre.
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

	ChargedForces []field.Point     // on the charged shapes, in N/m
	Particles     []ParticleReading // every one of each beam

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

// ParticleReading is the state of a test particle.
type ParticleReading struct {
	At, Velocity field.Point
	Force        field.Point // N
	Time         float64     // at which it has this state: the present, or when it stopped
	Stopped      bool        // whether it has met a conductor or a side
	Kinetic      float64     // J
	Potential    float64     // q·φ, in J
}

// Capacitance is Maxwell's matrix: entry [i][j] is the charge on conductor j, when i is at 1 V and all else at 0.
type Capacitance struct {
	Matrix    [][]float64 // F/m
	Reference string      // what takes the opposite charge, and any reason to doubt the entries
}

// Measure returns the readings of a scene at its present step. A file gives none,
// and the exact solution only particles.
func (s *Simulation) Measure(ctx context.Context) (Report, error) {
	defer s.timing()()
	report, err := s.run.Measure(ctx)
	if err == nil {
		err = s.run.ReadParticles(ctx, &report)
	}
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

		ChargedForces: r.ChargedForces,
		Particles:     converted(r.Particles, particleOf),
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

func particleOf(p frame.ParticleReading) ParticleReading { return ParticleReading(p) }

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
