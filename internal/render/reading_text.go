package render

import (
	"cmp"
	"fmt"
	"math"

	"fieldlab/internal/units"
)

// Format returns the value with its error and its unit and, for a vector, its direction.
func (r Reading) Format(digits int) string {
	const mostDigits = 7 // of a value whose error is known
	if r.Measure == PeakField && math.IsInf(r.Value, 1) {
		return "infinite at a sharp corner"
	}
	if r.isMissingFocus() {
		return "none"
	}
	text := units.Format(r.Value, r.Unit, digits)
	if r.Error > 0 {
		text = units.FormatWithError(r.Value, r.Error, r.Unit, max(digits, mostDigits))
	}
	if r.IsVector() && r.Value > 0 && !(r.Error >= r.Value) {
		angle := math.Atan2(r.Vector.Y+1e-9*r.Value, r.Vector.X) // the nudge keeps noise from turning 180° into −180°
		degrees := math.Round(angle*1800/math.Pi)/10 + 0         // adding 0 turns −0 into 0
		text += fmt.Sprintf(" at %.1f°", degrees)
	}
	if math.IsNaN(r.Error) && !math.IsNaN(r.Value) {
		text += " (does not converge)"
	}
	return text
}

// ReadingLines returns the result of [Readings] as text, with a line for each object.
func ReadingLines(readings []Reading, digits int) []string {
	var lines []string
	start := func(format string, values ...any) { lines = append(lines, fmt.Sprintf(format, values...)) }
	extend := func(format string, values ...any) { lines[len(lines)-1] += fmt.Sprintf(format, values...) }
	for _, r := range readings {
		value := r.Format(digits)
		number := r.Object + 1
		owner := func(noun string) string { return cmp.Or(r.Owner, fmt.Sprint(noun, " ", number)) }
		switch r.Measure {
		case Energy, PairCapacitance:
			start("%s: %s", r.Name, value)
			if r.Note != "" {
				extend(" (%s)", r.Note)
			}
		case ConductorPotential:
			start("%s: %s", owner("conductor"), value)
			if r.Note != "" {
				extend(" on average")
			}
		case ConductorCharge:
			extend(", %s", value)
		case ConductorForce, PeakField, Impedance, EffectivePermittivity, LoopCharge, ProbePhase:
			extend(", %s %s", r.Name, value)
		case Capacitance:
			if r.Object == 0 && r.Other == 0 {
				start("%s matrix; the reference is %s", r.Name, r.Note)
			}
			if r.Other == 0 {
				start("    with conductor %d at 1 V: %s", number, value)
			} else {
				extend(",  %s", value)
			}
		case LoopFlux:
			start("%s: %s %s", owner("loop"), r.Name, value)
		case ProbePotential:
			start("%s: %s = %s", owner("probe"), r.Name, value)
		case ProbeField:
			extend(", %s = %s", r.Name, value)
		case ProbeAmplitude:
			start("%s: %s %s", owner("probe"), r.Name, value)
		case ProbeValue:
			start("%s: %s", owner("probe"), value)
		case Frequency:
			start("%3d  %s", number, value)
		case ParticleX:
			start("%s: %s %s", owner("particle"), r.Name, value)
		case ParticleY, ParticleVelocity, KineticEnergy, PotentialEnergy, FlightTime, FocusX, FocusY:
			extend(", %s %s", r.Name, value)
		case ChargedForce:
			start("%s on %s: %s", r.Name, owner("charged shape"), value)
		case Force:
			start("%s on %s: %s", r.Name, owner("charge"), value)
		}
	}
	return lines
}
