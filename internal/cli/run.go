package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/accuracy"
	"fieldlab/internal/clock"
	"fieldlab/internal/export"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

type runCommand struct {
	Scene string `arg:"" help:"A scene file, a PNG figure that carries one, or the name of an example."`
	deviceFlags
	sceneFlags
	outputFlags
	Probes        []string `sep:"none" placeholder:"FILE" help:"${probes_help}"`
	ProbeSpectra  []string `sep:"none" placeholder:"FILE" help:"Write the spectra of those traces: a table or a plot."`
	Capacitance   bool     `help:"Add the capacitance matrix, which takes a solve for each conductor."`
	SurfaceCharge []string `sep:"none" placeholder:"FILE" help:"${surface_charge_help}"`
	Sound         []string `sep:"none" placeholder:"FILE.wav" help:"Write the sound of a closed drum's last blow."`
	pitchFlag
	tracksFlag
	errorFlag
}

func (r *runCommand) Run(c *console) error {
	s, err := r.load(c, r.Scene)
	if err != nil {
		return err
	}
	options, err := r.prepare(&s, r.AsViewed)
	if err != nil {
		return err
	}
	if err := r.checkFiles(c, s); err != nil {
		return err
	}
	r.warnIdle(c, s, slices.Concat(r.traceFiles(), r.SurfaceCharge)...)
	if len(scene.All[*scene.Conductor](s)) == 0 {
		c.ignore("the scene has no conductor", "capacitance")
	}

	blow, err := r.hearBlow(c, s)
	if err != nil {
		return err
	}
	out, err := r.simulate(c, s, options)
	if err != nil {
		return err
	}
	out.blow = blow
	if err := r.addErrors(c, out); err != nil {
		return err
	}

	began := clock.Now()
	if err := r.writeAll(c, out); err != nil {
		return err
	}
	out.seconds.Export = clock.Since(began).Seconds()
	if r.JSON {
		return c.printSummary(out.summary())
	}
	out.print(c)
	return nil
}

// files returns the lists of those that are written besides the outputs.
func (r *runCommand) files() []*[]string {
	return []*[]string{&r.Probes, &r.ProbeSpectra, &r.SurfaceCharge, &r.Sound, &r.Tracks}
}

// checkFiles reports at once whether those can be written.
func (r *runCommand) checkFiles(c *console, s scene.Scene) error {
	return cmp.Or(r.checkTraces(s), r.checkSurfaceCharge(s), r.checkSounds(c, s), r.checkTracks(s))
}

func (r *runCommand) traceFiles() []string { return slices.Concat(r.Probes, r.ProbeSpectra) }

// checkTraces reports at once whether the traces that are asked for can be recorded and written.
func (r *runCommand) checkTraces(s scene.Scene) error {
	records := simulation.FieldEvolves(s) && len(scene.All[*scene.Probe](s)) > 0
	if len(r.traceFiles()) > 0 && !records {
		return export.ErrNoProbes
	}
	if err := checkPaths(r.Probes, export.TraceExtensions); err != nil {
		return err
	}
	return checkPaths(r.ProbeSpectra, export.TableExtensions)
}

// reserveTraces reports whether every step of the probes can be kept and written.
func (r *runCommand) reserveTraces(s scene.Scene, steps int) error {
	if len(r.traceFiles()) == 0 {
		return nil
	}
	// Each trace is held several times over while it grows, and while it is drawn.
	perStep := 64 * len(scene.All[*scene.Probe](s))
	if len(r.ProbeSpectra) > 0 {
		perStep += 256 // for a transform of up to four times the length
	}
	return memory.Traces.ReserveHost(min(steps, math.MaxInt/perStep) * perStep)
}

func (r *runCommand) checkSurfaceCharge(s scene.Scene) error {
	if len(r.SurfaceCharge) > 0 && len(scene.All[*scene.Conductor](s)) == 0 {
		return export.ErrNoSurface
	}
	return checkPaths(r.SurfaceCharge, export.TableExtensions)
}

// simulate computes a scene, and then releases its device.
func (r *runCommand) simulate(c *console, s scene.Scene, options export.Options) (*outcome, error) {
	run, err := simulation.Start(c.ctx, s, r.engine())
	if err != nil {
		return nil, err
	}
	defer run.Close()
	c.explainCPU(run.WhyCPU)
	c.adviseFloat32(run.Float32Advice())
	c.warn(frame.Texts(run.Warnings())...) // which should not wait for a long run
	return r.compute(c, run, options)
}

// addErrors estimates the errors of an outcome, if they are asked for.
func (r *runCommand) addErrors(c *console, out *outcome) error {
	began := clock.Now()
	estimate, err := r.estimate(c, accuracy.Job{
		Scene:       out.Frame.Scene,
		Engine:      out.Frame.Engine,
		Steps:       out.Frame.Step,
		Capacitance: r.Capacitance,
		Known:       &out.results,
	})
	if estimate != nil {
		out.estimate = estimate
		out.seconds.Compute += clock.Since(began).Seconds()
	}
	return err
}

// compute takes a simulation to its end, and reads all that is asked for. It writes no file, so a failure leaves none.
func (r *runCommand) compute(c *console, run *simulation.Simulation, options export.Options) (*outcome, error) {
	keepTraces := len(r.traceFiles()) > 0
	run.Plan(0, keepTraces) // for a run that settles, whose end is not known
	steps, err := r.steps(c, run)
	if err != nil {
		return nil, err
	}
	if err := r.reserveResults(run, options, steps, 0); err != nil {
		return nil, err
	}
	if err := r.checkSoundLength(run.Scene(), float64(steps)*run.TimeStep()); err != nil {
		return nil, err
	}
	if err := r.reserveTraces(run.Scene(), steps); err != nil {
		return nil, err
	}
	if err := c.advance(keepTraces, leg{run, steps}); err != nil {
		return nil, err
	}
	result, err := r.take(c, options, run, nil)
	if err != nil {
		return nil, err
	}
	if err := checkOverflow(result.Frame); err != nil {
		return nil, err
	}
	report, err := measure(c, run, result.Frame)
	if err != nil {
		return nil, err
	}
	results, err := run.ResultsWith(c.ctx, report, r.Capacitance)
	if err != nil {
		return nil, err
	}
	tracks, err := r.takeTracks(c.ctx, run)
	if err != nil {
		return nil, err
	}
	c.warn(frame.Texts(run.Warnings())...)
	c.warn(frame.Texts(report.Warnings)...)
	c.warn(underflowWarnings(result.Frame)...)
	return &outcome{Result: result, results: results, tracks: tracks, seconds: secondsOf(0, run)}, nil
}

// measure returns a simulation's readings. Its frame has them already if the picture needed them.
func measure(c *console, run *simulation.Simulation, f *frame.Frame) (frame.Report, error) {
	if f.Report != nil {
		return *f.Report, nil
	}
	return run.Measure(c.ctx)
}

// writeAll saves the outputs, the surface charge, the tracks, the traces and their spectra.
func (r *runCommand) writeAll(c *console, out *outcome) error {
	result := out.Result
	for _, path := range r.SurfaceCharge {
		if err := export.SaveSurfaceCharge(c.ctx, path, out.results.Report.Conductors, result.Page); err != nil {
			return err
		}
		r.announce(c, path)
	}
	for _, path := range r.Tracks {
		if err := export.SaveTracks(c.ctx, path, out.tracks); err != nil {
			return err
		}
		r.announce(c, path)
	}
	if err := r.write(c, result); err != nil {
		return err
	}
	for k, path := range r.traceFiles() {
		asSpectra := k >= len(r.Probes)
		if err := r.writeTraces(c, path, result, asSpectra); err != nil {
			return err
		}
		r.announce(c, path)
	}
	return r.writeBlow(c, out)
}

func (r *runCommand) writeTraces(c *console, path string, result *export.Result, asSpectra bool) error {
	if !export.IsSound(path) {
		return export.SaveTraces(c.ctx, path, result.Frame.Traces, asSpectra, result.Page)
	}
	warnings, err := export.SaveTraceSound(path, result.Frame.Traces, r.pitchOr(0))
	c.warn(warnings...)
	return err
}

// checkOverflow fails if the result is beyond what its precision can hold.
func checkOverflow(f *frame.Frame) error {
	count := f.Range.NonFinite
	if count == 0 {
		return nil
	}
	remedy := "use values nearer to 1"
	if f.Engine.Precision == field.Float32 {
		remedy = "use --precision float64"
	}
	return fmt.Errorf("the %s overflowed %s at %d samples: %s", f.Field.Name, f.Engine.Precision, count, remedy)
}

// underflowWarnings says so if the field of some charges is so faint that float32 has lost its digits.
func underflowWarnings(f *frame.Frame) []string {
	const smallestNormal = 0x1p-126
	charges := scene.All[*scene.Charge](f.Scene)
	charged := slices.ContainsFunc(charges, func(c *scene.Charge) bool { return c.Q != 0 })
	if !charged || f.Engine.Precision != field.Float32 || f.Range.Peak() >= smallestNormal {
		return nil
	}
	faint := fmt.Sprintf("the %s is below %.2g everywhere", f.Field.Name, smallestNormal)
	return []string{faint + ", where float32 underflows: use --precision float64"}
}
