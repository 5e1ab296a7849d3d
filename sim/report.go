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

type (
	// ConductorReading is the state of a conductor: its Potential in V, and its Charge in C/m.
	ConductorReading = frame.ConductorReading
	// LoopReading is Gauss's law on a loop, in C/m: the Flux ∮ε E·n dl, and the free charge that is Enclosed,
	// which is NaN if the loop cuts a conductor.
	LoopReading = frame.LoopReading
	// ProbeReading is the Potential and the Field at a probe.
	ProbeReading = frame.ProbeReading
	// Capacitance holds Maxwell's Matrix in F/m: entry [i][j] is the charge on conductor j, when i is at 1 V and all
	// else at 0. Reference says what takes the opposite charge.
	Capacitance = frame.Capacitance
	// Traces holds, in Values, the displacement at each probe at every step from First on.
	Traces = frame.Traces
	// Spectra holds the Amplitudes at each probe, at the frequencies k·Step.
	Spectra = frame.Spectra
)

// Measure returns the readings of a scene at its present step. The exact solution and a file give none.
func (s *Simulation) Measure(ctx context.Context) (Report, error) {
	defer s.timing()()
	report, err := s.run.Measure(ctx)
	return reportOf(report), err
}

func reportOf(r frame.Report) Report {
	return Report{
		Energy:     r.Energy,
		EnergyNote: r.EnergyNote,
		Forces:     r.Forces,
		Conductors: r.Conductors,
		Loops:      r.Loops,
		Probes:     r.Probes,
		Iterations: r.Iterations,
		Warnings:   frame.Texts(r.Warnings),
	}
}

// Capacitance solves once for each conductor. It returns nil if there is none.
func (s *Simulation) Capacitance(ctx context.Context) (*Capacitance, error) {
	defer s.timing()()
	return s.run.Capacitance(ctx)
}

// Traces returns what a membrane's probes have recorded since they were last moved.
func (s *Simulation) Traces() Traces { return s.run.Traces() }
