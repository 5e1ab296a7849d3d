package workspace

import (
	"errors"

	"fieldlab/sim/scene"
)

// Strobe is a setting of the stroboscope, which shows a wave only at flashes that keep time with its first source.
type Strobe int

// The settings.
const (
	StrobeOff    Strobe = iota
	StrobeInStep        // a flash in each period
	StrobeSlower        // the wave gets a little further from one flash to the next
	StrobeFaster        // it gets not quite as far, and so seems to run backwards
)

// Strobes lists the settings in the order of a menu.
var Strobes = []Strobe{StrobeOff, StrobeInStep, StrobeSlower, StrobeFaster}

// flashRate is the fewest flashes in a real second, at normal speed, which the eye takes for a steady picture.
const flashRate = 24

// String returns the setting's label.
func (s Strobe) String() string {
	return [...]string{
		StrobeOff:    "Off",
		StrobeInStep: "In step with the source",
		StrobeSlower: "4% slower than the source",
		StrobeFaster: "4% faster than the source",
	}[s]
}

// interval returns the simulated time between two flashes, or 0 if there are none.
func (s Strobe) interval(of scene.Scene) float64 {
	if s == StrobeOff || firstFrequency(of) == 0 {
		return 0
	}
	rates := [...]float64{StrobeInStep: 1, StrobeSlower: 0.96, StrobeFaster: 1.04}
	return 1 / (rates[s] * firstFrequency(of))
}

// strobed raises a speed until flashes at some interval come often enough.
func (r *Run) strobed(speed, interval float64) float64 {
	if interval == 0 {
		return speed
	}
	return max(speed, r.settings.Speed*flashRate*interval)
}

// HasStrobe reports whether the stroboscope is offered. Particles have nothing that it could keep time with.
func (r *Run) HasStrobe() bool { return r.draft.FieldEvolves() }

// SetStrobe sets the stroboscope, and plays if that is then on.
func (r *Run) SetStrobe(s Strobe) {
	r.draft.Try(func() error {
		if s != StrobeOff && s.interval(r.draft.Scene()) == 0 {
			return errors.New("the stroboscope keeps time with a source: add one")
		}
		r.Strobe = s
		r.SetPlaying(r.Playing || s != StrobeOff)
		return nil
	})
}

// NextStrobe goes through the settings.
func (r *Run) NextStrobe() { r.SetStrobe(Strobes[(int(r.Strobe)+1)%len(Strobes)]) }
