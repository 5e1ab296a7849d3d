package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"fieldlab/internal/export"
	"fieldlab/internal/notebook"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

type sweepCommand struct {
	Vary    []string `sep:"none" placeholder:"NAME=FROM:TO:COUNT" help:"${vary_help}"`
	Read    []string `sep:"none" placeholder:"COLUMN" help:"${read_help}"`
	X       string   `name:"x" group:"The plot" placeholder:"COLUMN" help:"${x_help}"`
	Formula *string  `group:"The plot" placeholder:"TEXT" help:"What the first reading should be, such as eps0*w/gap."`
	Fit     *string  `group:"The plot" enum:"line,power,none" placeholder:"KIND" help:"Fit a line, power law or none."`
	Log     *string  `group:"The plot" enum:"x,y,xy,none" placeholder:"AXES" help:"Log axes: x, y, xy or none."`

	runCommand `set:"output_help=Write the table (.csv .tsv .txt .npy) or its plot (.png .svg .pdf); repeatable."`
}

func (w *sweepCommand) Run(c *console) error {
	job, err := w.plan(c)
	if err != nil {
		return err
	}
	job.bar = c.startProgress("sweeping")
	err = notebook.Run(c.ctx, job.sweep, job.measure, job.take)
	job.bar.finish()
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
	if err := cmp.Or(checkPaths(w.Output, export.TableExtensions), w.checkFiles(c, s)); err != nil {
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
