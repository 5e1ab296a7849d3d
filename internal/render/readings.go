package render

import (
	"fmt"
	"math"

	"fieldlab/internal/frame"
	"fieldlab/internal/physics"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Measure is what a reading is of.
type Measure int

// The measures.
const (
	Energy Measure = iota
	ConductorPotential
	ConductorCharge
	Capacitance
	LoopFlux
	LoopCharge
	ProbePotential
	ProbeField
	Force
)

// Reading is one measured number.
type Reading struct {
	Measure Measure
	Object  int    // which of the scene's objects of its kind, counted from 0
	Other   int    // of a capacitance: the conductor that takes the charge while Object is at 1 V
	Name    string // of the quantity, in print
	Value   float64
	Unit    string
	Vector  field.Point // of a field or a force, whose Value is its length
	Note    string      // what an energy or a capacitance is relative to
}

// Readings lists what a report holds, and a capacitance matrix if that is not nil.
func Readings(s scene.Scene, r frame.Report, c *frame.Capacitance) []Reading {
	p := physics.Of(s.Physics)
	all := []Reading{{Measure: Energy, Name: p.EnergyName, Value: r.Energy, Unit: p.EnergyUnit, Note: r.EnergyNote}}
	for k, conductor := range r.Conductors {
		all = append(all,
			scalar(ConductorPotential, k, "potential", conductor.Potential, "V"),
			scalar(ConductorCharge, k, "charge", conductor.Charge, "C/m"))
	}
	if c != nil {
		all = append(all, matrixReadings(c)...)
	}
	for k, loop := range r.Loops {
		all = append(all,
			scalar(LoopFlux, k, "flux", loop.Flux, "C/m"),
			scalar(LoopCharge, k, "enclosed charge", loop.Enclosed, "C/m"))
	}
	for k, probe := range r.Probes {
		all = append(all,
			scalar(ProbePotential, k, "φ", probe.Potential, "V"),
			vector(ProbeField, k, "E", probe.Field, "V/m"))
	}
	for k, force := range r.Forces {
		all = append(all, vector(Force, k, "force", force, "N/m"))
	}
	return all
}

func scalar(m Measure, object int, name string, value float64, unit string) Reading {
	return Reading{Measure: m, Object: object, Name: name, Value: value, Unit: unit}
}

func vector(m Measure, object int, name string, v field.Point, unit string) Reading {
	r := scalar(m, object, name, v.Norm(), unit)
	r.Vector = v
	return r
}

func matrixReadings(c *frame.Capacitance) []Reading {
	var all []Reading
	for driven, row := range c.Matrix {
		for other, value := range row {
			r := scalar(Capacitance, driven, "capacitance", value, "F/m")
			r.Other = other
			r.Note = c.Reference
			all = append(all, r)
		}
	}
	return all
}

// Format returns the value with its unit and, for a vector, its direction.
func (r Reading) Format(digits int) string {
	text := units.Format(r.Value, r.Unit, digits)
	if r.Measure != ProbeField && r.Measure != Force {
		return text
	}
	angle := math.Atan2(r.Vector.Y+1e-9*r.Value, r.Vector.X) // the nudge keeps noise from turning 180° into −180°
	degrees := math.Round(angle*1800/math.Pi)/10 + 0         // adding 0 turns −0 into 0
	return fmt.Sprintf("%s at %.1f°", text, degrees)
}

// ReadingLines returns the result of [Readings] as text, with a line for each object.
func ReadingLines(readings []Reading, digits int) []string {
	var lines []string
	start := func(format string, values ...any) { lines = append(lines, fmt.Sprintf(format, values...)) }
	extend := func(format string, values ...any) { lines[len(lines)-1] += fmt.Sprintf(format, values...) }
	for _, r := range readings {
		value := r.Format(digits)
		number := r.Object + 1
		switch r.Measure {
		case Energy:
			start("%s: %s", r.Name, value)
			if r.Note != "" {
				extend(" (%s)", r.Note)
			}
		case ConductorPotential:
			start("conductor %d: %s", number, value)
		case ConductorCharge:
			extend(", %s", value)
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
			start("loop %d: %s %s", number, r.Name, value)
		case LoopCharge:
			extend(", %s %s", r.Name, value)
		case ProbePotential:
			start("probe %d: %s = %s", number, r.Name, value)
		case ProbeField:
			extend(", %s = %s", r.Name, value)
		case Force:
			start("%s on charge %d: %s", r.Name, number, value)
		}
	}
	return lines
}
