// Package frame holds what a simulation hands to those who show it: samples, curves, readings and warnings.
// It is all that a picture is drawn from.
package frame

import (
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Frame is one moment of a simulation, at about the resolution of its picture. It is never changed.
type Frame struct {
	Scene    scene.Scene
	Engine   Engine
	Step     int
	TimeStep float64 // 0 if nothing changes with time
	Time     float64
	Warnings []Warning
	Steady   float64 // the frequency of the steady state that the field is of, once that is reached, and otherwise 0
	Settling bool    // whether the field is that of a steady state which has not been reached

	Layer                // the field that the scene's view selects
	Bounds  field.Box    // of that whole field
	Typical float64      // a peak for a colour range that holds steady, or 0
	Noise   float64      // the size below which the solver cannot tell that field from 0, if it is known
	Rings   *field.Rings // of a spectrum
	Exact   []field.Cut  // beside Cuts; without values where there is no exact solution
	Probes  []float64
	Phasors []Phasor // at the probes, if the sources have one frequency; true once the wave has settled
	Traces  Traces

	Half         *Layer       // the half that was computed, if the frame shows its mirror image too
	Interpolator Interpolator // of the field, or nil if it has no surfaces

	// These cover the whole domain, and are there only if the view draws something from them.
	Potential, Ex, Ey *field.Field
	Curves            Curves

	Flight     *Flight // nil unless particles fly
	Report     *Report // nil if nothing in the picture needs it
	Comparison *Comparison
}

// Layer is the visible part of a field, with the scene's cuts through all of it.
type Layer struct {
	Field *field.Field
	Range field.Range // of the whole field
	Cuts  []field.Cut
}

// Sample is a value at a simulated time.
type Sample struct{ Time, Value float64 }

// Mode is a standing wave.
type Mode struct {
	Frequency float64      // Hz
	Shape     *field.Field // with a peak of +1
}

// Frequencies returns those of some modes.
func Frequencies(modes []Mode) []float64 {
	frequencies := make([]float64, len(modes))
	for k, mode := range modes {
		frequencies[k] = mode.Frequency
	}
	return frequencies
}
