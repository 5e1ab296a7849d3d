package model

import (
	"math"

	"fieldlab/sim/scene"
)

// emitter is a source, or a part of one that has a phase of its own.
type emitter struct {
	*scene.Source
	along float64 // metres from the start of a line
}

// Waveform returns the signal of a source, at the start of its line if it has one, for a unit amplitude.
func Waveform(s *scene.Source, time float64) float64 { return emitter{Source: s}.waveform(time) }

// signal returns what multiplies the weights at a time. A line must push with the slope of its waveform,
// since a plane wave is the time integral of what drives it.
func (e emitter) signal(t, dt float64) float64 {
	if e.Line {
		return (e.waveform(t+dt) - e.waveform(t-dt)) / 2
	}
	return e.waveform(t)
}

func (e emitter) waveform(t float64) float64 {
	cycles := t * e.Frequency
	phase := e.Phase / 360
	lead := e.PhaseGradient * e.along / 360
	if e.Waveform == scene.Sine {
		ramp := math.Sin(math.Pi / 4 * min(max(cycles, 0), 2))
		return ramp * ramp * math.Sin(2*math.Pi*(cycles+phase+lead))
	}
	// In a signal of finite length the gradient is a delay, which is zero at the end that leads.
	cycles += lead
	if e.Line {
		cycles -= max(0, e.PhaseGradient*e.To.Sub(e.From).Norm()/360)
	}
	if e.Waveform == scene.Pulse {
		return ricker(math.Pi * (cycles - 1.5 - (math.Ceil(phase) - phase))) // which peaks after 1.5 periods
	}
	if cycles < 0 || cycles >= e.Cycles {
		return 0
	}
	return math.Sin(2 * math.Pi * (cycles + phase))
}

func ricker(x float64) float64 {
	if math.Abs(x) > reach {
		return 0
	}
	return (1 - 2*x*x) * math.Exp(-x*x)
}
