package cli

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"fieldlab/internal/export"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

type runCommand struct {
	Scene string `arg:"" help:"A scene file, a PNG figure that carries one, or the name of an example."`
	deviceFlags
	sceneFlags
	outputFlags
	Probes       []string `sep:"none" placeholder:"FILE" help:"Write what a membrane's probes record: a table, a plot, or a .wav to listen to."`
	ProbeSpectra []string `sep:"none" placeholder:"FILE" help:"Write the spectra of those traces: a table or a plot."`
	Capacitance  bool     `help:"Add the capacitance matrix, which takes a solve for each conductor."`
}

func (r *runCommand) load(c *console) (s scene.Scene, o export.Options, err error) {
	d, err := r.open(r.Scene)
	if s = d.Scene; err == nil {
		err = r.choose(&s)
	}
	if err == nil {
		o, err = r.prepare(&s)
	}
	traces := slices.Concat(r.Probes, r.ProbeSpectra)
	if err == nil && traces != nil && (s.Physics != scene.Membrane || len(scene.All[*scene.Probe](s)) == 0) {
		err = export.ErrNoProbes
	}
	if err = cmp.Or(err, checkPaths(r.Probes, export.TraceExtensions), checkPaths(r.ProbeSpectra, export.TableExtensions)); err != nil {
		return s, o, err
	}
	if r.warnIdle(c, s, traces...); len(scene.All[*scene.Conductor](s)) == 0 {
		c.ignore("the scene has no conductor", "capacitance")
	}
	return s, o, nil
}

func (r *runCommand) Run(c *console) error {
	s, options, err := r.load(c)
	if err != nil {
		return err
	}
	run, err := simulation.Start(c.ctx, s, simulation.Engine{Device: r.Device, Precision: r.Precision})
	if err != nil {
		return err
	}
	defer run.Close()
	c.explainCPU(run.WhyCPU)
	c.warn(run.Warnings()...) // which should not wait for a long run
	steps, err := r.steps(run)
	if err == nil {
		err = c.advance(steps, len(r.Probes)+len(r.ProbeSpectra) > 0, run)
	}
	if err != nil {
		return err
	}
	out := outcome{run: run}
	if out.Result, err = r.take(c, options, run, nil); err == nil {
		err = checkRange(out.Frame)
	}
	if err == nil && out.Frame.Report != nil { // the picture needed it
		out.Report = *out.Frame.Report
	} else if err == nil {
		out.Report, err = run.Measure(c.ctx)
	}
	if err == nil && r.Capacitance {
		out.capacitance, err = run.Capacitance(c.ctx)
	}
	if err != nil {
		return err
	}
	c.warn(slices.Concat(run.Warnings(), out.Warnings, underflow(out.Frame))...)
	began := time.Now()
	err = r.write(c, out.Result)
	for k, path := range slices.Concat(r.Probes, r.ProbeSpectra) {
		if err == nil {
			c.warn(export.SoundWarnings(path, out.Frame.Traces)...)
			err = c.wrote(path, r.JSON, export.SaveTraces(c.ctx, path, out.Frame.Traces, k >= len(r.Probes), options.Page))
		}
	}
	if out.seconds = secondsOf(time.Since(began), run); err != nil {
		return err
	}
	if r.JSON {
		return c.printSummary(out.summary())
	}
	out.print(c)
	return nil
}

// checkRange fails if the result is beyond what its precision can hold.
func checkRange(f *frame.Frame) error {
	remedy := "use values nearer to 1"
	if f.Side.Precision == field.Float32 {
		remedy = "use --precision float64"
	}
	if n := f.Range.NonFinite; n > 0 {
		return fmt.Errorf("the %s overflowed %s at %d samples: %s", f.Field.Name, f.Side.Precision, n, remedy)
	}
	return nil
}

// underflow warns if the field of some charges is so faint that float32 has lost its digits.
func underflow(f *frame.Frame) []string {
	const smallestNormal = 0x1p-126
	charged := slices.ContainsFunc(scene.All[*scene.Charge](f.Scene), func(c *scene.Charge) bool { return c.Q != 0 })
	if !charged || f.Side.Precision != field.Float32 || f.Range.Peak() >= smallestNormal {
		return nil
	}
	return []string{fmt.Sprintf("the %s is below %.2g everywhere, where float32 underflows: use --precision float64", f.Field.Name, smallestNormal)}
}

// outcome is all that a run has found.
type outcome struct {
	*export.Result
	frame.Report
	run         *simulation.Simulation
	capacitance *frame.Capacitance
	seconds     seconds
}

func (o outcome) summary() object {
	f, grid := o.Frame, o.Frame.Scene.Domain.Grid()
	probes := mapped(f.Probes, func(v float64) object { return object{"value": number(v)} })
	summary := object{
		"device": f.Side.Device, "precision": f.Side.Precision.String(), "field": f.Scene.View.Field, "spectrum": f.Scene.View.Spectrum,
		"unit": f.Field.Unit, "shape": [2]int{grid.Y.N, grid.X.N}, "min": number(f.Range.Min), "max": number(f.Range.Max),
		"seconds": o.seconds, "probes": probes, "energy": number(o.Energy),
	}
	if f.Scene.Physics == scene.Membrane {
		summary["steps"], summary["time"], summary["dt"] = f.Step, f.Time, o.run.TimeStep()
		return summary
	}
	for k, p := range o.Probes {
		probes[k]["potential"], probes[k]["e"] = number(p.Potential), pair(p.Field)
	}
	summary["iterations"] = o.Iterations
	summary["charges"] = mapped(o.Forces, func(force field.Point) object { return object{"force": pair(force)} })
	summary["conductors"] = mapped(o.Conductors, func(c frame.ConductorReading) object {
		return object{"potential": number(c.Potential), "charge": number(c.Charge)}
	})
	summary["loops"] = mapped(o.Loops, func(l frame.LoopReading) object {
		return object{"charge": number(l.Flux), "enclosed": number(l.Enclosed)}
	})
	if c := o.capacitance; c != nil {
		summary["capacitance"] = object{"matrix": c.Matrix, "reference": c.Reference}
	}
	return summary
}

func (o outcome) print(c *console) {
	f, grid := o.Frame, o.Frame.Scene.Domain.Grid()
	c.printf("%s on %d × %d samples, %s: from %s to %s\n", f.Field.Name, grid.X.N, grid.Y.N, f.Side,
		units.Format(f.Range.Min, f.Field.Unit, 6), units.Format(f.Range.Max, f.Field.Unit, 6))
	if f.Scene.Physics == scene.Membrane {
		c.printf("%d steps, to t = %s\n", f.Step, units.Format(f.Time, "s", 6))
		for k, v := range f.Probes {
			c.printf("probe %d: %.6g\n", k+1, v)
		}
	}
	for _, line := range render.ReadingLines(render.Readings(f.Scene, o.Report, o.capacitance), 6) {
		c.printf("%s\n", line)
	}
	c.printf("%s\n", o.seconds)
}

func (s seconds) String() string {
	return fmt.Sprintf("setup %s, compute %s, transfer %s, export %s",
		units.Format(s.Setup, "s", 3), units.Format(s.Compute, "s", 3), units.Format(s.Transfer, "s", 3), units.Format(s.Export, "s", 3))
}
