package render

import (
	"math"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/physics"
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
	ConductorForce
	PeakField
	PairCapacitance // of exactly two electrodes, as are the next two
	Impedance
	EffectivePermittivity
	Capacitance // an entry of the matrix
	LoopFlux
	LoopCharge
	ProbePotential
	ProbeField
	Force          // on a charge
	ChargedForce   // on a charged shape
	ProbeValue     // of the field that a membrane shows
	ProbeAmplitude // of the steady state, as is the next
	ProbePhase
	Frequency // of a mode
	ParticleX
	ParticleY
	ParticleVelocity
	KineticEnergy
	PotentialEnergy
	FlightTime
	FocusX // of a beam
	FocusY
)

// Reading is one measured number.
type Reading struct {
	Measure Measure
	Object  int     // which of the scene's objects of its kind, counted from 0
	Owner   string  // the name that the user has given that object, if any
	Other   int     // of a capacitance: the conductor that takes the charge while Object is at 1 V
	Name    string  // of the quantity, in print
	Value   float64 // 0 if it is below the solver's accuracy
	Error   float64 // 0 if there is none to show, and NaN if the reading does not converge
	Unit    string
	Vector  field.Point // of a field or a force, whose Value is its length
	Note    string      // what an energy or a capacitance is relative to, or that a potential is a mean

	noise float64
}

// Readings lists what a report holds, and the capacitances if they are not nil.
func Readings(s scene.Scene, r frame.Report, c *frame.Capacitance) []Reading {
	return ResultReadings(s, frame.Results{Report: r, Capacitance: c})
}

// ResultReadings is Readings for all results of a run, or for the frequencies of some modes.
func ResultReadings(s scene.Scene, results frame.Results) []Reading {
	all := rawReadings(s, results)
	names := NamesByKind(s)
	for k, r := range all {
		all[k].dropNoise()
		own := names[r.Subject()]
		if r.Object < len(own) {
			all[k].Owner = own[r.Object]
		}
	}
	return all
}

// NamesByKind returns the user's name for each object of each kind, which may be empty.
func NamesByKind(s scene.Scene) map[string][]string {
	names := map[string][]string{}
	for _, e := range s.Expanded().Entries() {
		names[e.Object.Kind()] = append(names[e.Object.Kind()], e.Name)
	}
	return names
}

// ReadingsWithErrors lists the readings of an estimate, each with its error.
func ReadingsWithErrors(s scene.Scene, e *frame.Estimate) []Reading {
	all := ResultReadings(s, e.Value)
	for k, bound := range rawReadings(s, e.Error) {
		onlyNoise := all[k].Value == 0 && bound.Value <= 2*all[k].noise
		if !onlyNoise {
			all[k].Error = bound.Value
		}
	}
	return all
}

func rawReadings(s scene.Scene, results frame.Results) []Reading {
	var all []Reading
	for k, frequency := range results.Frequencies {
		all = append(all, scalar(Frequency, k, "frequency", frequency, "Hz", 0))
	}
	if all != nil {
		return all
	}
	if len(results.Report.Probes)+len(results.Report.Phasors) == 0 { // or else the report says more about them
		quantity, _ := physics.Of(s.Physics).Quantity(s.View.Field)
		for k, value := range results.Probes {
			all = append(all, scalar(ProbeValue, k, quantity.Name, value, quantity.Unit, results.ProbeNoise))
		}
	}
	return append(all, reportReadings(s, results.Report, results.Capacitance)...)
}

func reportReadings(s scene.Scene, r frame.Report, c *frame.Capacitance) []Reading {
	p := physics.Of(s.Physics)
	noise := r.Noise
	energy := scalar(Energy, 0, p.EnergyName, r.Energy, p.EnergyUnit, noise.Energy)
	energy.Note = r.EnergyNote
	all := []Reading{energy}
	for k, conductor := range r.Conductors {
		all = append(all,
			potentialOf(k, conductor, noise.Potential),
			scalar(ConductorCharge, k, "charge", conductor.Charge, "C/m", noise.Charge),
			vector(ConductorForce, k, "force", conductor.Force, "N/m", max(noise.Force, conductor.ForceNoise)),
			scalar(PeakField, k, "peak field", conductor.PeakField, "V/m", noise.Field))
	}
	if c != nil {
		all = append(all, capacitanceReadings(c)...)
	}
	for k, loop := range r.Loops {
		all = append(all,
			scalar(LoopFlux, k, "flux", loop.Flux, "C/m", noise.Flux),
			scalar(LoopCharge, k, "enclosed charge", loop.Enclosed, "C/m", noise.Charge))
	}
	for k, probe := range r.Probes {
		all = append(all,
			scalar(ProbePotential, k, "φ", probe.Potential, "V", noise.Potential),
			vector(ProbeField, k, "E", probe.Field, "V/m", noise.Field))
	}
	for k, phasor := range r.Phasors {
		all = append(all,
			scalar(ProbeAmplitude, k, "amplitude", phasor.Amplitude, "m", 0),
			scalar(ProbePhase, k, "phase", phasor.Phase, "°", 0))
	}
	for k, force := range r.Forces {
		all = append(all, vector(Force, k, "force", force, "N/m", noise.ForceOnCharge(k)))
	}
	for k, force := range r.ChargedForces {
		all = append(all, vector(ChargedForce, k, "force", force, "N/m", noise.Force))
	}
	for k := range all {
		all[k].Unit = physics.GeometryOf(s.Geometry).Unit(all[k].Unit)
	}
	return append(all, particleReadings(s, r)...)
}

func potentialOf(k int, conductor frame.ConductorReading, noise float64) Reading {
	r := scalar(ConductorPotential, k, "potential", conductor.Potential, "V", noise)
	if conductor.Varies {
		r.Name = "mean potential"
		r.Note = "a formula makes it vary, and this is its mean over the conductor's surface"
	}
	return r
}

func scalar(m Measure, object int, name string, value float64, unit string, noise float64) Reading {
	return Reading{Measure: m, Object: object, Name: name, Value: value, Unit: unit, noise: noise}
}

func vector(m Measure, object int, name string, v field.Point, unit string, noise float64) Reading {
	r := scalar(m, object, name, v.Norm(), unit, noise)
	r.Vector = v
	return r
}

func capacitanceReadings(c *frame.Capacitance) []Reading {
	var all []Reading
	if c.Pair != nil {
		all = append(all, scalar(PairCapacitance, 0, "capacitance", c.Pair.Capacitance, "F/m", 0))
	}
	if c.Pair != nil && c.Pair.IsLine() {
		all = append(all,
			scalar(Impedance, 0, "impedance", c.Pair.Impedance, "Ω", 0),
			scalar(EffectivePermittivity, 0, "effective permittivity", c.Pair.Permittivity, "", 0))
	}
	for driven, row := range c.Matrix {
		for other, value := range row {
			r := scalar(Capacitance, driven, "capacitance", value, "F/m", c.Noise)
			r.Other = other
			r.Note = c.Reference
			all = append(all, r)
		}
	}
	return all
}

// IsVector reports whether the reading has a direction.
func (r Reading) IsVector() bool {
	return slices.Contains([]Measure{ConductorForce, ProbeField, Force, ChargedForce, ParticleVelocity}, r.Measure)
}

func (r *Reading) dropNoise() {
	r.Value = Denoised(r.Value, r.noise)
	if r.IsVector() {
		r.Vector = pt(Denoised(r.Vector.X, r.noise), Denoised(r.Vector.Y, r.noise))
		r.Value = r.Vector.Norm()
	}
}

// Denoised returns a value, or 0 if it is no larger than some noise.
func Denoised(value, noise float64) float64 {
	if math.Abs(value) <= noise {
		return 0
	}
	return value
}
