package scene

import (
	"errors"

	"fieldlab/sim/field"
)

// The waveforms.
const (
	Sine  = "sine"
	Pulse = "pulse"
	Burst = "burst"
)

// Source drives the membrane at a point, or along a line.
type Source struct {
	Line          bool
	At            field.Point // of a point source
	From, To      field.Point // of a line source
	Frequency     float64
	Amplitude     float64
	Phase         float64 // degrees
	Waveform      string
	Cycles        float64 // of a burst
	Velocity      field.Point
	PhaseGradient float64 // degrees a metre, from From

	ByWavelength bool    // whether the scene keeps the frequency at its speed over the wavelength
	Wavelength   float64 // 0 unless it does
}

// NewSource returns a source with the defaults, and no place or frequency.
func NewSource() *Source { return &Source{Amplitude: 1, Waveform: Sine, Cycles: 5} }

// Kind returns "source".
func (*Source) Kind() string { return "source" }

// Properties implements [Object].
func (s *Source) Properties() []Property {
	place := []Property{position("at", "Position", &s.At)}
	if s.Line {
		place = []Property{position("from", "From", &s.From), position("to", "To", &s.To)}
	}
	return append(place, []Property{
		s.pitch(),
		{Label: "Set by its wavelength", Value: &s.ByWavelength},
		{Key: "amplitude", Label: "Amplitude", Unit: "m", Value: &s.Amplitude},
		{Key: "phase", Label: "Phase", Unit: "°", Value: &s.Phase},
		{Key: "waveform", Label: "Waveform", Value: &s.Waveform, Choices: []string{Sine, Pulse, Burst}},
		{Key: "cycles", Label: "Cycles", Value: &s.Cycles, Rule: Positive, Idle: s.Waveform != Burst},
		{Key: "velocity", Label: "Velocity", Unit: "m/s", Value: &s.Velocity},
		{Key: "phase_gradient", Label: "Phase gradient", Unit: "°/m", Value: &s.PhaseGradient, Idle: !s.Line},
	}...)
}

// pitch returns the property of the frequency, or of the wavelength.
func (s *Source) pitch() Property {
	p := Property{Key: "frequency", Label: "Frequency", Unit: "Hz", Value: &s.Frequency, Required: true, Rule: Positive}
	if s.ByWavelength {
		p.Key = "wavelength"
		p.Label = "Wavelength"
		p.Unit = "m"
		p.Value = &s.Wavelength
		p.Inherits = s.Frequency > 0
	}
	return p
}

func (s *Source) choose(has func(string) bool) error {
	s.Line = has("from") || has("to")
	if s.Line == has("at") {
		return errors.New("give it either at, for a point, or from and to, for a line")
	}
	s.ByWavelength = has("wavelength")
	switch {
	case s.ByWavelength && has("frequency"):
		return errors.New("give it either frequency or wavelength, and not both")
	case !s.ByWavelength && !has("frequency"):
		return errors.New("frequency is missing: add it, or a wavelength")
	}
	return nil
}

func (s *Source) check() error {
	if s.Line && s.From == s.To {
		return errors.New("from and to are the same point: move one, or use at")
	}
	return nil
}
