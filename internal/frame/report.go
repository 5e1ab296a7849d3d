package frame

import "fieldlab/sim/field"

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
	Phasors    []Phasor          // at the probes, while the view shows the steady state
	Particles  []ParticleReading // every one of each beam
	Foci       []field.Point     // of each beam, or NaN
	Iterations int               // of the multigrid solver
	Noise      Noise
	// ChargedForces holds the force on each charged shape.
	ChargedForces []field.Point
	// Warnings gives the reasons why a reading may mislead.
	Warnings []Warning
}

// ConductorReading is the state of a conductor.
type ConductorReading struct {
	Potential float64
	Varies    bool // whether its potential does, over it; Potential is then the mean over its surface
	Charge    float64
	Force     field.Point // in N/m
	PeakField float64     // the largest |E| on its surface, in V/m; +Inf where it has a sharp corner or edge
	Outline   []OutlinePoint
	// ForceNoise is what the grid may leave of pulls on its surface that should cancel.
	ForceNoise float64
}

// OutlinePoint is a place on the surface of a conductor. They come in order along each outline that faces the field.
type OutlinePoint struct {
	At       field.Point
	Normal   field.Point // a unit vector, which points into the field
	Distance float64     // along the surface, from the first point
	Length   float64     // of the piece of surface that it stands for
	Density  float64     // of the free charge, in C/m²
	Field    float64     // E·Normal, in V/m
}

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
	Noise     float64     // the size below which an entry cannot be told from 0
	Pair      *Pair       // nil unless there are exactly two electrodes
}

// Pair describes two electrodes as a capacitor, and as a transmission line.
type Pair struct {
	Capacitance  float64 // F/m
	Impedance    float64 // Ω
	Permittivity float64 // the effective one: the capacitance over that in a vacuum
}

// IsLine reports whether the electrodes run on along z. Otherwise they have only a capacitance.
func (p *Pair) IsLine() bool { return p.Impedance != 0 }
