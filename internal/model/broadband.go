package model

import (
	"math"
	"math/cmplx"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

// Driven returns a scene in which every source is a sine of one frequency, and nothing else sets the membrane moving.
func Driven(s scene.Scene, frequency float64) scene.Scene {
	s = s.Expanded()
	sources := map[int]scene.Object{}
	var disturbances []int
	for k, o := range s.Objects {
		if physics.RoleOf(o.Kind()) == physics.Disturbance {
			disturbances = append(disturbances, k)
		}
		if source, ok := o.(*scene.Source); ok {
			driven := *source
			driven.ByWavelength = false
			driven.Frequency = frequency
			driven.Waveform = scene.Sine
			sources[k] = &driven
		}
	}
	s.View = scene.DefaultView(s.Physics)
	return s.Replace(sources).Remove(disturbances...)
}

// SteersBeam reports whether a source's strength depends on its frequency, which no pulse can stand for.
func SteersBeam(s *scene.Source) bool { return s.Line && s.PhaseGradient != 0 }

// Pulse is a complex signal whose spectrum is level between two frequencies, falls off like a Gaussian beyond them,
// and so has nothing at negative ones. Turning it in the complex plane then shifts the phase of all frequencies alike.
type Pulse struct {
	low, high float64 // Hz
	sigma     float64 // of its envelope, in seconds
}

// pulseReach is where a pulse and its spectrum end, in their standard deviations.
const pulseReach = 5

// PulseFor returns the pulse that covers some frequencies. The edge of its spectrum is a third of the lowest one wide,
// which leaves 1e-9 of the pulse at minus that.
func (m *Membrane) PulseFor(low, high float64) Pulse {
	crossing := float64(m.CrossingSteps()) * m.DT
	return Pulse{low: low, high: high, sigma: max(3/(2*math.Pi*low), crossing/16)}
}

// Duration returns how long the pulse lasts, from time 0.
func (p Pulse) Duration() float64 { return 2 * pulseReach * p.sigma }

// Highest returns the frequency above which the pulse has nothing.
func (p Pulse) Highest() float64 { return p.high + pulseReach/(2*math.Pi*p.sigma) }

// At returns the signal at a time.
func (p Pulse) At(time float64) complex128 {
	t := time - p.Duration()/2
	if math.Abs(t) > p.Duration()/2 {
		return 0
	}
	envelope := math.Exp(-t * t / (2 * p.sigma * p.sigma))
	x := math.Pi * (p.high - p.low) * t
	if x != 0 {
		envelope *= math.Sin(x) / x
	}
	return cmplx.Rect(envelope, math.Pi*(p.low+p.high)*t)
}

// DrivePulse is [Sources.Drive] with a pulse in place of each sine. No source may move, or steer a beam.
func (s *Sources) DrivePulse(p Pulse, first, steps int) backend.Drive {
	d := backend.Drive{Taps: slices.Clone(s.taps), Channels: len(s.still)}
	d.Signals = make([]float64, steps*d.Channels)
	dt := s.membrane.DT
	for k := range steps {
		time := float64(first+k) * dt
		if time-dt > p.Duration() {
			break
		}
		ofPoint := p.At(time)
		ofLine := (p.At(time+dt) - p.At(time-dt)) / 2
		for channel, e := range s.still {
			signal := ofPoint
			if e.Line {
				signal = ofLine
			}
			d.Signals[k*d.Channels+channel] = imag(signal * cmplx.Rect(1, e.Phase*math.Pi/180))
		}
	}
	return d
}
