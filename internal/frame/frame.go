// Package frame holds what a picture of a simulation is drawn from.
package frame

import "fieldlab/sim"

// The parts of a frame.
type (
	Frame            = sim.Frame
	Layer            = sim.Layer
	Comparison       = sim.Comparison
	Report           = sim.Report
	Capacitance      = sim.Capacitance
	ConductorReading = sim.ConductorReading
	LoopReading      = sim.LoopReading
	Traces           = sim.Traces
	Spectra          = sim.Spectra
	Sample           = sim.Sample
	Mode             = sim.Mode
	Viewport         = sim.Viewport
)

// Rounding is the verdict on a difference that rounding explains.
const Rounding = sim.Rounding
