package frame

import (
	"math"

	"fieldlab/sim/field"
)

// ParticleReading is the state of a test particle.
type ParticleReading struct {
	At, Velocity field.Point
	Force        field.Point // N
	Time         float64     // at which it has this state: the present, or when it stopped
	Stopped      bool        // whether it has met a conductor or a side
	Kinetic      float64     // J
	Potential    float64     // q·φ, in J
}

// Flight is the test particles of a scene at one moment, with their paths.
type Flight struct {
	Duration float64 // that a typical one takes to land or, if it never does, to go round twice
	End      float64 // a time by which all have come to rest, or +Inf if that is not known
	Beams    []Beam  // for each of the scene's particles
	// Entered holds, for each of the scene's loops, when a particle first flew into it, or +Inf if none has yet.
	Entered []float64
}

// Beam is what one of a scene's particles launches, which may be a single particle.
type Beam struct {
	Particles []ParticleReading
	// Behind and Ahead are pieces of the paths that have been flown, and are still to be. A dense beam shows only some.
	Behind, Ahead [][]field.Point
	Focus         field.Point // where it is narrowest, or NaN if it does not converge

	// These are of the particle in the middle.
	TopSpeed, TopForce float64
	Energies           Energies
}

// Middle returns the particle that stands for the beam.
func (b Beam) Middle() ParticleReading { return b.Particles[len(b.Particles)/2] }

// Energies is those of a particle over time, in J.
type Energies struct{ Times, Kinetic, Potential []float64 }

// Track is the path of a particle, as states in order of time.
type Track []ParticleReading

// Span returns the time that shows the whole flight or, if that has no end, a fair part of it.
func (f *Flight) Span() float64 {
	if f.End > 0 && !math.IsInf(f.End, 1) {
		return f.End
	}
	return f.Duration
}

// LoopsEntered returns how many of the scene's loops a particle has flown into.
func (f *Flight) LoopsEntered() int {
	count := 0
	for _, time := range f.Entered {
		if !math.IsInf(time, 1) {
			count++
		}
	}
	return count
}

// ParticlesApart returns the largest distance between the places that the two engines of a comparison give to a
// particle, or false unless both have particles.
func (f *Frame) ParticlesApart() (float64, bool) {
	if f.Flight == nil || f.Comparison == nil || f.Comparison.Flight == nil {
		return 0, false
	}
	largest := 0.0
	for n, beam := range f.Flight.Beams {
		for k, p := range beam.Particles {
			largest = max(largest, p.At.Sub(f.Comparison.Flight.Beams[n].Particles[k].At).Norm())
		}
	}
	return largest, true
}

// Added returns a report with the readings of the flight in it.
func (f *Flight) Added(r Report) Report {
	r.Particles = nil
	r.Foci = nil
	for _, beam := range f.Beams {
		r.Particles = append(r.Particles, beam.Particles...)
		r.Foci = append(r.Foci, beam.Focus)
	}
	return r
}
