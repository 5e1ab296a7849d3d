package workspace

import (
	"slices"

	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// MostPinned is how many readings a slide can show.
const MostPinned = 6

// Pin identifies a reading, whatever its value.
type Pin struct {
	Measure       render.Measure
	Object, Other int
}

// Pin returns that of a row.
func (r Row) Pin() Pin { return Pin{r.Measure, r.Reading.Object, r.Other} }

// In returns the pin's row among some, if it is there.
func (p Pin) In(rows []Row) (Row, bool) {
	k := slices.IndexFunc(rows, func(r Row) bool { return r.Pin() == p })
	if k < 0 {
		return Row{}, false
	}
	return rows[k], true
}

// NeedsSolves reports whether the reading comes with the capacitances, later than the others.
func (p Pin) NeedsSolves() bool {
	late := []render.Measure{render.PairCapacitance, render.Impedance, render.EffectivePermittivity, render.Capacitance}
	return slices.Contains(late, p.Measure)
}

// Pins returns the readings that the present slide shows: those that were chosen, or else what it is set up to measure.
func (l *Lecture) Pins() []Pin {
	if pins, ok := l.pins[l.Key()]; ok {
		return pins
	}
	if l.draft.FieldEvolves() || l.draft.IsField() {
		return nil
	}
	return likelyPins(l.draft.Scene().Expanded())
}

func likelyPins(s scene.Scene) []Pin {
	const most = 4
	var pins []Pin
	add := func(measure render.Measure, count int) {
		for k := range min(count, most-len(pins)) {
			pins = append(pins, Pin{Measure: measure, Object: k})
		}
	}
	if simulation.HasParticles(s) {
		return []Pin{{Measure: render.KineticEnergy}, {Measure: render.PotentialEnergy}}
	}
	charges := len(scene.All[*scene.Charge](s))
	probes := len(scene.All[*scene.Probe](s))
	if len(scene.All[*scene.Conductor](s)) == 2 && charges == 0 {
		add(render.PairCapacitance, 1)
	}
	add(render.LoopFlux, len(scene.All[*scene.Loop](s)))
	if len(pins)+2*probes <= most {
		for k := range probes {
			pins = append(pins, Pin{Measure: render.ProbePotential, Object: k})
			pins = append(pins, Pin{Measure: render.ProbeField, Object: k})
		}
	} else {
		add(render.ProbeField, probes)
	}
	if len(pins) == 0 && charges <= 2 {
		add(render.Force, charges)
	}
	return pins
}

// SetPins chooses the readings of the present slide.
func (l *Lecture) SetPins(pins []Pin) {
	l.pins[l.Key()] = pins
	l.draft.changes.Notify()
}

// TogglePin shows a reading, if need be in place of the oldest, or takes it away.
func (l *Lecture) TogglePin(pin Pin) {
	pins := slices.Clone(l.Pins())
	if slices.Contains(pins, pin) {
		l.SetPins(slices.DeleteFunc(pins, func(other Pin) bool { return other == pin }))
		return
	}
	pins = append(pins, pin)
	l.SetPins(pins[max(len(pins)-MostPinned, 0):])
}
