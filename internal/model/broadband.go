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

// Pulse is a short signal that holds a range of frequencies.
type Pulse struct {
	// At gives a complex signal. A source sends the imaginary part, after turning it by its own phase less Phase.
	At       func(time float64) complex128
	Phase    float64 // degrees
	Duration float64 // from time 0
	Highest  float64 // the frequency above which it has nothing
}

// PulseFor returns a pulse that covers some frequencies: one that has no others, unless a click is much shorter and
// all sources can send that.
func (m *Membrane) PulseFor(low, high float64) Pulse {
	const shortEnough = 3 // crossings
	crossing := float64(m.CrossingSteps()) * m.DT
	band := bandPulse(low, high, crossing/16)
	sources := SoundingSources(m.Scene)
	click := clickPulse(high, sources[0].Phase)
	isOutOfStep := func(s *scene.Source) bool { return math.Remainder(s.Phase-click.Phase, 180) != 0 }
	if band.Duration < max(shortEnough*crossing, 3*click.Duration) || slices.ContainsFunc(sources, isOutOfStep) {
		return band
	}
	return click
}

// bandPulse has a spectrum that is level between two frequencies, and falls off like a Gaussian beyond them, over at
// most a third of the lower. That leaves 1e-8 of it at minus the lower, so turning it shifts all phases alike.
func bandPulse(low, high, leastSigma float64) Pulse {
	const reach = 5 // standard deviations
	sigma := max(3/(2*math.Pi*low), leastSigma)
	at := func(time float64) complex128 {
		t := time - reach*sigma
		if math.Abs(t) > reach*sigma {
			return 0
		}
		envelope := math.Exp(-t * t / (2 * sigma * sigma))
		x := math.Pi * (high - low) * t
		if x != 0 {
			envelope *= math.Sin(x) / x
		}
		return cmplx.Rect(envelope, math.Pi*(low+high)*t)
	}
	return Pulse{At: at, Duration: 2 * reach * sigma, Highest: high + reach/(2*math.Pi*sigma)}
}

// clickPulse is the slope of a Gaussian, which holds every frequency up to some high one but 0. It has negative ones
// too, so it can be turned only by half a turn.
func clickPulse(high, phase float64) Pulse {
	const reach = 7 // standard deviations
	sigma := 2.5 / (2 * math.Pi * high)
	at := func(time float64) complex128 {
		x := time/sigma - reach
		if math.Abs(x) > reach {
			return 0
		}
		return complex(0, x*math.Exp(-x*x/2))
	}
	return Pulse{At: at, Phase: phase, Duration: 2 * reach * sigma, Highest: reach / (2 * math.Pi * sigma)}
}

// DrivePulse is [Sources.Drive] with a pulse in place of each sine. No source may move, or steer a beam.
func (s *Sources) DrivePulse(p Pulse, first, steps int) backend.Drive {
	d := backend.Drive{Taps: slices.Clone(s.taps), Channels: len(s.still)}
	d.Signals = make([]float64, steps*d.Channels)
	dt := s.membrane.DT
	for k := range steps {
		time := float64(first+k) * dt
		if time-dt > p.Duration {
			break
		}
		ofPoint := p.At(time)
		ofLine := (p.At(time+dt) - p.At(time-dt)) / 2
		for channel, e := range s.still {
			signal := ofPoint
			if e.Line {
				signal = ofLine
			}
			d.Signals[k*d.Channels+channel] = imag(signal * cmplx.Rect(1, (e.Phase-p.Phase)*math.Pi/180))
		}
	}
	return d
}
