package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/accuracy"
	"fieldlab/internal/export"
	"fieldlab/internal/frame"
	"fieldlab/internal/notebook"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

type sweepCommand struct {
	Vary    []string `sep:"none" placeholder:"NAME=FROM:TO:COUNT" help:"${vary_help}"`
	Read    []string `sep:"none" placeholder:"COLUMN" help:"${read_help}"`
	X       string   `name:"x" group:"The plot" placeholder:"COLUMN" help:"${x_help}"`
	Formula *string  `group:"The plot" placeholder:"TEXT" help:"What the first reading should be, such as eps0*w/gap."`
	Fit     *string  `group:"The plot" enum:"line,power,none" placeholder:"KIND" help:"Fit a line, a power law or none."`
	Log     *string  `group:"The plot" enum:"x,y,xy,none" placeholder:"AXES" help:"Log axes: x, y, xy or none."`
	runCommand
}

// sweepJob is a sweep on its way through the runs.
type sweepJob struct {
	*console
	each       runCommand // what is done with each scene
	sweep      notebook.Sweep
	experiment scene.Experiment
	needs      notebook.Needs
	options    export.Options

	table     notebook.Table
	summaries []object // only for --json
	cautions  notebook.Cautions
	seconds   seconds
}

func (w *sweepCommand) Run(c *console) error {
	job, err := w.plan(c)
	if err != nil {
		return err
	}
	bar := c.startProgress("sweeping")
	err = job.sweep.Run(c.ctx, func(k int, run *simulation.Simulation) error {
		share := 1 / float64(job.sweep.Runs())
		reached := 0.0 // of this run, whose stages each count from 0
		progress := func(part float64) {
			reached = max(reached, part)
			bar.update((float64(k) + reached) * share)
		}
		defer progress(1)
		return job.visit(k, run, progress)
	})
	bar.finish()
	if err != nil {
		return err
	}
	c.warn(job.cautions.Texts(job.sweep)...)
	return w.report(job)
}

// plan checks all that can be checked before the first run.
func (w *sweepCommand) plan(c *console) (*sweepJob, error) {
	s, err := w.loadExperiment(c)
	if err != nil {
		return nil, err
	}
	job := &sweepJob{console: c, each: w.runCommand, experiment: w.experiment(s.Experiment)}
	job.needs = notebook.NeedsOf(s, job.experiment)
	if w.Field == "" {
		s = job.needs.Viewing(s)
	}
	job.each.Output = nil // which here means the table
	job.each.figureFlags = figureFlags{}
	job.options, err = job.each.prepare(&s, w.AsViewed)
	if err != nil {
		return nil, err
	}
	job.options.Cut = nil
	job.options.Rings = false
	job.sweep = notebook.Sweep{Scene: s, Engine: w.engine()}
	job.sweep.Vary, err = w.variations(s, job.experiment)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(checkPaths(w.Output, export.TableExtensions), w.checkFiles(s)); err != nil {
		return nil, err
	}
	job.each.Capacitance = w.Capacitance || job.needs.Capacitance
	job.table.Offered = notebook.OnRequest(s)
	w.warnIdle(c)
	return job, nil
}

// loadExperiment reads the scene. Its own experiment is carried out as it is in the window, with its view and its time.
func (w *sweepCommand) loadExperiment(c *console) (scene.Scene, error) {
	d, err := w.open(c, w.Scene)
	if err != nil {
		return scene.Scene{}, err
	}
	s := d.Scene
	if !s.Experiment.IsZero() && (w.Vary == nil || w.Read == nil) {
		w.AsViewed = true
		if w.Time == nil && w.Steps == nil && s.Experiment.Time > 0 && simulation.Evolves(s) {
			w.Time = new(s.Experiment.Time)
		}
	}
	if err := w.chooseField(&s); err != nil {
		return scene.Scene{}, err
	}
	return s, w.checkLength(s)
}

// experiment returns the scene's own, with the flags in place of its values. Its plot is for its own readings alone.
func (w *sweepCommand) experiment(e scene.Experiment) scene.Experiment {
	if w.Read != nil {
		e = scene.Experiment{Vary: e.Vary, Read: w.Read}
	}
	if w.Vary != nil {
		e.Vary = w.Vary
		e.X = ""
	}
	e.X = cmp.Or(w.X, e.X)
	for value, flag := range map[*string]*string{&e.Formula: w.Formula, &e.Fit: w.Fit, &e.Log: w.Log} {
		switch {
		case flag == nil:
		case *flag == "none":
			*value = ""
		default:
			*value = *flag
		}
	}
	return e
}

func (w *sweepCommand) variations(s scene.Scene, e scene.Experiment) ([]notebook.Variation, error) {
	if len(e.Vary) == 0 {
		return nil, errors.New("say what to sweep with --vary NAME=FROM:TO:COUNT, or give the scene an [experiment]")
	}
	all, err := notebook.ParseVariations(e.Vary, s)
	switch {
	case err == nil:
		return all, nil
	case w.Vary == nil:
		return nil, fmt.Errorf("[experiment]: vary %w", err)
	}
	return nil, fmt.Errorf("--vary %w", err)
}

func (w *sweepCommand) checkFiles(s scene.Scene) error {
	return cmp.Or(w.checkTraces(s), w.checkSurfaceCharge(s), w.checkTracks(s))
}

// files returns the lists of those that each run writes for itself.
func (r *runCommand) files() []*[]string {
	return []*[]string{&r.Probes, &r.ProbeSpectra, &r.SurfaceCharge, &r.Tracks}
}

func (w *sweepCommand) warnIdle(c *console) {
	outputs := w.Output
	for _, paths := range w.files() {
		outputs = slices.Concat(outputs, *paths)
	}
	w.pageFlags.warnIdle(c, outputs)
	if !slices.ContainsFunc(w.Output, isPicture) {
		c.ignore("-o names no picture", "title", "log", "hide", "x-label", "y-label", "length-unit", "value-unit")
	}
	c.ignore("a sweep writes a table or a plot, and no field",
		"cut", "samples", "rings", "colours", "scale", "range", "surface", "cut-below", "bare",
		"crop", "panels", "columns", "value-label", "cut-label", "reference", "reference-label",
		"frames", "fps", "from-time", "loop")
}

// visit does with one scene what "run" does, and adds its row to the table.
func (j *sweepJob) visit(k int, run *simulation.Simulation, progress func(share float64)) error {
	if k == 0 {
		j.explainCPU(run.WhyCPU)
	}
	own := j.quiet(progress)
	options := j.options
	options.Page.Pixels = notebook.Glance.Pixels
	out, err := j.each.compute(own, run, options)
	if err != nil {
		return err
	}
	if err := j.each.addErrors(own, out); err != nil {
		return err
	}
	modes, err := j.findModes(own, out.Frame)
	if err != nil {
		return err
	}
	readings := append([]notebook.Measurement{{Results: out.results, Estimate: out.estimate}}, modes...)
	if err := j.addRow(notebook.Cells(out.Frame, readings...)); err != nil {
		return err
	}
	out.Page = j.options.Page
	if err := j.numbered(k).writeAll(own, out); err != nil {
		return err
	}
	j.cautions.Add(k, own.warnings)
	j.seconds.add(out.seconds)
	if j.each.JSON {
		j.summaries = append(j.summaries, summaryOfRun(own, out, modes))
	}
	return nil
}

// addRow also checks the names that were asked for, once it is known which columns there are.
func (j *sweepJob) addRow(cells []notebook.Cell) error {
	var err error
	j.table, err = j.table.With(cells)
	if err != nil || len(j.table.Rows) > 1 {
		return err
	}
	_, err = j.table.Plot(j.experiment)
	if err != nil {
		return notebook.OfWholeSweep(err)
	}
	return nil
}

// findModes returns the natural frequencies, if any are read.
func (j *sweepJob) findModes(own *console, f *frame.Frame) ([]notebook.Measurement, error) {
	seen := notebook.Observation{Frame: f}
	if err := seen.AddModes(j.ctx, j.needs); err != nil || seen.Readings == nil {
		return nil, err
	}
	own.warn(frame.Texts(seen.Warnings)...)
	modes := seen.Readings[0]
	var err error
	modes.Estimate, err = j.each.estimate(own, accuracy.Job{
		Scene:  f.Scene,
		Engine: simulation.Engine{Device: f.Engine.Device},
		Modes:  j.needs.Modes,
		Known:  &modes.Results,
	})
	return []notebook.Measurement{modes}, err
}

// numbered returns the command with the number of a run, from 1, in the name of each of its own files.
func (j *sweepJob) numbered(k int) *runCommand {
	command := j.each
	digits := len(strconv.Itoa(j.sweep.Runs()))
	for _, paths := range command.files() {
		*paths = mapped(*paths, func(path string) string {
			extension := filepath.Ext(path)
			return fmt.Sprintf("%s-%0*d%s", strings.TrimSuffix(path, extension), digits, k+1, extension)
		})
	}
	return &command
}

func summaryOfRun(own *console, out *outcome, modes []notebook.Measurement) object {
	summary := out.summary()
	summary["parameters"] = out.Frame.Scene.Values()
	summary["warnings"] = append([]string{}, own.warnings...)
	frequencies := func(r frame.Results) object { return object{"frequencies": numbers(r.Frequencies)} }
	for _, m := range modes {
		maps.Copy(summary, frequencies(m.Results))
		if m.Estimate != nil {
			maps.Copy(summary["error"].(object), frequencies(m.Estimate.Error))
			maps.Copy(summary["extrapolated"].(object), frequencies(m.Estimate.Extrapolated))
		}
	}
	return summary
}
