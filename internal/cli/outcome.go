package cli

import (
	"fieldlab/internal/export"
	"fieldlab/internal/frame"
	"fieldlab/internal/physics"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

// outcome is all that a run has found.
type outcome struct {
	*export.Result
	report      frame.Report
	capacitance *frame.Capacitance // nil unless it was asked for
	timeStep    float64
	seconds     seconds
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
		"min":       number(f.Range.Min),
		"max":       number(f.Range.Max),
		"seconds":   o.seconds,
		"probes":    o.probes(),
		"energy":    number(o.report.Energy),
	}
	if simulation.Evolves(f.Scene) {
		summary["steps"] = f.Step
		summary["time"] = f.Time
		summary["dt"] = o.timeStep
	}
	if physics.Of(f.Scene.Physics).Has("conductor") {
		summary["iterations"] = o.report.Iterations
		summary["charges"] = mapped(o.report.Forces, chargeSummary)
		summary["conductors"] = mapped(o.report.Conductors, conductorSummary)
		summary["loops"] = mapped(o.report.Loops, loopSummary)
	}
	if o.capacitance != nil {
		summary["capacitance"] = capacitanceSummary(o.capacitance)
	}
	return summary
}

func (o *outcome) probes() []object {
	probes := mapped(o.Frame.Probes, func(v float64) object { return object{"value": number(v)} })
	for k, reading := range o.report.Probes {
		probes[k]["potential"] = number(reading.Potential)
		probes[k]["e"] = pair(reading.Field)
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
	lowest := units.Format(f.Range.Min, f.Field.Unit, digits)
	highest := units.Format(f.Range.Max, f.Field.Unit, digits)
	c.printf("%s on %d × %d samples, %s: from %s to %s\n", f.Field.Name, grid.X.N, grid.Y.N, f.Engine, lowest, highest)
	if simulation.Evolves(f.Scene) {
		c.printf("%d steps, to t = %s\n", f.Step, units.Format(f.Time, "s", digits))
		for k, v := range f.Probes {
			c.printf("probe %d: %.*g\n", k+1, digits, v)
		}
	}
	readings := render.Readings(f.Scene, o.report, o.capacitance)
	for _, line := range render.ReadingLines(readings, digits) {
		c.printf("%s\n", line)
	}
	c.printf("%s\n", o.seconds)
}
