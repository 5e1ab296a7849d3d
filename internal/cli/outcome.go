package cli

import (
	"maps"

	"fieldlab/internal/export"
	"fieldlab/internal/frame"
	"fieldlab/internal/physics"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/internal/sound"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// outcome is all that a run has found.
type outcome struct {
	*export.Result
	results  frame.Results
	estimate *frame.Estimate // nil unless it was asked for
	tracks   []frame.Track   // likewise
	blow     []sound.Tone
	seconds  seconds
}

// summary returns what --json prints.
func (o *outcome) summary() object {
	f := o.Frame
	summary := object{
		"device":    f.Engine.Device,
		"precision": f.Engine.Precision.String(),
		"field":     f.Scene.View.Field,
		"spectrum":  f.Scene.View.Spectrum,
		"unit":      f.Field.Unit,
		"shape":     shape(f.Scene.Domain.Grid()),
		"min":       number(f.SolvedRange().Min),
		"max":       number(f.SolvedRange().Max),
		"seconds":   o.seconds,
	}
	if simulation.Evolves(f.Scene) {
		summary["time"] = f.Time
	}
	if simulation.FieldEvolves(f.Scene) {
		summary["steps"] = f.Step
		summary["dt"] = f.TimeStep
	}
	if physics.Of(f.Scene.Physics).Has("conductor") {
		summary["geometry"] = physics.GeometryOf(f.Scene.Geometry).Name
		summary["units"] = unitsSummary(physics.GeometryOf(f.Scene.Geometry))
		summary["iterations"] = o.results.Report.Iterations
	}
	maps.Copy(summary, o.readings(o.results))
	addNames(summary, f.Scene)
	addEstimate(summary, o.estimate, o.readings)
	return summary
}

// addNames gives the readings of each object the name that the user has given it, if any.
func addNames(summary object, s scene.Scene) {
	for kind, names := range render.NamesByKind(s) {
		key := kind + "s"
		if kind == "charged" {
			key = kind
		}
		list, _ := summary[key].([]object)
		for k, readings := range list {
			if len(list) == len(names) && names[k] != "" { // a beam is one object, and many particles
				readings["name"] = names[k]
			}
		}
	}
}

// readings returns the part of the summary that an estimate of its errors repeats.
func (o *outcome) readings(r frame.Results) object {
	readings := object{"probes": probesSummary(r), "energy": number(r.Report.Energy)}
	if physics.Of(o.Frame.Scene.Physics).Has("conductor") {
		readings["charges"] = mapped(r.Report.Forces, chargeSummary)
		readings["charged"] = mapped(r.Report.ChargedForces, chargeSummary)
		readings["conductors"] = mapped(r.Report.Conductors, conductorSummary)
		readings["loops"] = mapped(r.Report.Loops, loopSummary)
	}
	addParticles(readings, r.Report)
	if r.Capacitance != nil {
		readings["capacitance"] = capacitanceSummary(r.Capacitance)
	}
	return readings
}

// unitsSummary returns the units that depend on the geometry.
func unitsSummary(g *physics.Geometry) object {
	return object{
		"charge":      g.Unit("C/m"),
		"force":       g.Unit("N/m"),
		"energy":      g.Unit("J/m"),
		"capacitance": g.Unit("F/m"),
	}
}

func probesSummary(r frame.Results) []object {
	probes := mapped(r.Probes, func(v float64) object { return object{"value": number(v)} })
	for k, reading := range r.Report.Probes {
		probes[k]["potential"] = number(reading.Potential)
		probes[k]["e"] = pair(reading.Field)
	}
	for k, phasor := range r.Report.Phasors {
		probes[k]["amplitude"] = number(phasor.Amplitude)
		probes[k]["phase"] = number(phasor.Phase)
	}
	return probes
}

func chargeSummary(force field.Point) object { return object{"force": pair(force)} }

func conductorSummary(c frame.ConductorReading) object {
	return object{
		"potential":  number(c.Potential),
		"charge":     number(c.Charge),
		"force":      pair(c.Force),
		"peak_field": number(c.PeakField),
	}
}

func capacitanceSummary(c *frame.Capacitance) object {
	summary := object{"matrix": mapped(c.Matrix, numbers), "reference": c.Reference}
	if c.Pair != nil {
		summary["value"] = number(c.Pair.Capacitance)
	}
	if c.Pair != nil && c.Pair.IsLine() {
		summary["impedance"] = number(c.Pair.Impedance)
		summary["effective_permittivity"] = number(c.Pair.Permittivity)
	}
	return summary
}

func loopSummary(l frame.LoopReading) object {
	return object{"charge": number(l.Flux), "enclosed": number(l.Enclosed)}
}

func (o *outcome) print(c *console) {
	const digits = 6
	f := o.Frame
	grid := f.Scene.Domain.Grid()
	lowest := units.Format(f.SolvedRange().Min, f.Field.Unit, digits)
	highest := units.Format(f.SolvedRange().Max, f.Field.Unit, digits)
	c.printf("%s on %d × %d samples, %s: from %s to %s\n", f.Field.Name, grid.X.N, grid.Y.N, f.Engine, lowest, highest)
	if simulation.FieldEvolves(f.Scene) {
		c.printf("%d steps, to t = %s\n", f.Step, units.Format(f.Time, "s", digits))
	}
	if f.Flight != nil {
		c.printf("the particles fly to t = %s\n", units.Format(f.Time, "s", digits))
	}
	readings := render.ResultReadings(f.Scene, o.results)
	if o.estimate != nil {
		readings = render.ReadingsWithErrors(f.Scene, o.estimate)
	}
	c.printReadings(readings, digits, o.estimate)
	c.printf("%s\n", o.seconds)
}
