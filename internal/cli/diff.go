package cli

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/clock"
	"fieldlab/internal/document"
	"fieldlab/internal/export"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

type diffCommand struct {
	Scene string `arg:"" optional:"" help:"A scene file or an example. Two field files need none."`
	A     string `required:"" placeholder:"SIDE" help:"${a_help}"`
	B     string `required:"" placeholder:"SIDE" help:"${b_help}"`

	Precision field.Precision `default:"float64" placeholder:"float64" help:"Of a side that names none."`
	Device    string          `default:"auto" help:"Of a side that is auto."`
	Tolerance *float64        `placeholder:"T" help:"Fail if the relative difference exceeds this."`

	Show string `group:"Pictures" enum:"alone,overlay,side-by-side" default:"alone" help:"${show_help}"`
	sceneFlags
	fileFlags
	outputFlags
}

// layouts gives the meaning of each value of --show.
var layouts = map[string]render.Layout{
	"alone":        render.Alone,
	"overlay":      render.Overlay,
	"side-by-side": render.SideBySide,
}

func (d *diffCommand) Run(c *console) error {
	if d.Tolerance != nil && !(*d.Tolerance >= 0) {
		return errors.New("--tolerance must be 0 or more")
	}
	if d.Panels != "" || d.Loop {
		return errors.New("--panels and --loop are for run: for the panels of a comparison, use --show side-by-side")
	}
	s, err := d.scene(c)
	if err != nil {
		return err
	}
	options, err := d.prepare(&s, d.AsViewed)
	if err != nil {
		return err
	}
	options.Compare = layouts[d.Show]
	a, b, err := d.operands(c, s)
	if err != nil {
		return err
	}
	d.warnIdle(c, s)

	s.Domain.Cells = a.cells
	first, err := a.start(c, s)
	if err != nil {
		return err
	}
	defer first.Close()
	steps, err := d.steps(c, first)
	if err != nil {
		return err
	}
	regridded, otherSteps := simulation.Regridded(s, b.cells, steps)
	second, err := b.start(c, regridded)
	if err != nil {
		return err
	}
	defer second.Close()
	if d.settles(s) && a.Data != nil && b.Solves() { // a file cannot say how long that takes
		otherSteps, err = d.steps(c, second)
		if err != nil {
			return err
		}
		steps = otherSteps
	}
	result, err := d.compare(c, leg{first, steps}, leg{second, otherSteps}, options)
	if err != nil {
		return err
	}

	began := clock.Now()
	if err := d.write(c, result); err != nil {
		return err
	}
	if err := d.report(c, result.Frame, secondsOf(clock.Since(began), first, second)); err != nil {
		return err
	}
	return d.checkTolerance(result.Frame.Comparison.Relative)
}

func (d *diffCommand) scene(c *console) (scene.Scene, error) {
	if d.Scene == "" {
		c.ignore("no scene is named", "set")
		return document.Viewer(), nil
	}
	return d.load(c, d.Scene)
}

// compare takes two simulations to their end, and returns their difference.
func (d *diffCommand) compare(c *console, a, b leg, o export.Options) (*export.Result, error) {
	const copies = 3 // a, b and their difference
	if err := d.reserveResults(a.Simulation, o, a.steps, copies); err != nil {
		return nil, err
	}
	if err := c.advance(false, a, b); err != nil {
		return nil, err
	}
	result, err := d.take(c, o, a.Simulation, b.Simulation)
	if err != nil {
		return nil, err
	}
	c.warn(frame.Texts(a.Warnings())...)
	c.warn(frame.Texts(b.Warnings())...)
	warnOfGrids(c, result.Frame)
	inA := result.Frame.Range.NonFinite
	inB := result.Frame.Comparison.Other.Range.NonFinite
	if inA+inB > 0 {
		const rule = "where both sides agree on that, they count as equal"
		c.warn(fmt.Sprintf("%d samples of a and %d of b are NaN or infinite; %s", inA, inB, rule))
	}
	return result, nil
}

// warnOfGrids says so if two grids were taken to cover one domain, without positions that show it.
func warnOfGrids(c *console, f *frame.Frame) {
	unplaced := func(e frame.Engine) bool { return e.Data != nil && e.Data.AxisUnit == "" }
	if f.Comparison.Grids != nil && (unplaced(f.Engine) || unplaced(f.Comparison.Engine)) {
		c.warn("the sides have different shapes, and a file holds no positions, so they are taken to span one " +
			"domain from edge to edge: name the scene if it is periodic")
	}
}

func (d *diffCommand) checkTolerance(relative float64) error {
	if d.Tolerance == nil || relative <= *d.Tolerance {
		return nil
	}
	return fmt.Errorf("the relative difference, %g, exceeds the tolerance of %g", relative, *d.Tolerance)
}

func (d *diffCommand) report(c *console, f *frame.Frame, took seconds) error {
	if d.JSON {
		return c.printSummary(differenceSummary(f, took))
	}
	printDifference(c, f)
	printApart(c, f)
	return nil
}

func differenceSummary(f *frame.Frame, took seconds) object {
	found := f.Comparison
	a, b := f.EngineNames()
	summary := object{
		"a":         a,
		"b":         b,
		"unit":      found.Layer.Field.Unit,
		"steps":     f.Step,
		"seconds":   took,
		"max_abs":   number(found.MaxAbs),
		"at":        pair(found.At),
		"rms":       number(found.RMS),
		"relative":  number(found.Relative),
		"differing": found.Differing,
		"identical": found.Verdict == frame.Identical,
		"verdict":   found.Verdict,
		"resampled": found.Grids != nil,
	}
	if apart, ok := f.ParticlesApart(); ok {
		summary["steps"] = 0
		summary["time"] = f.Time
		summary["particles_apart"] = number(apart)
	}
	if found.Grids != nil {
		summary["shapes"] = mapped(found.Grids[:], shape)
	}
	return summary
}

func printDifference(c *console, f *frame.Frame) {
	found := f.Comparison
	nameA, nameB := f.EngineNames()
	c.printf("%s − %s. %s\n", nameA, nameB, render.Summary(found))
	if found.Grids != nil {
		const format = "a has %d × %d samples and b has %d × %d: the finer was interpolated onto the coarser\n"
		a, b := found.Grids[0], found.Grids[1]
		c.printf(format, a.X.N, a.Y.N, b.X.N, b.Y.N)
	}
	differ := english.Plural(found.Differing, "sample differs", "samples differ")
	switch {
	case found.MaxAbs != 0:
		unit := found.Layer.Field.Unit
		largest := units.Format(found.MaxAbs, unit, 4)
		rms := units.Format(found.RMS, unit, 4)
		c.printf("%s, by at most %s at (%.6g, %.6g); RMS %s\n", differ, largest, found.At.X, found.At.Y, rms)
	case found.Differing > 0:
		c.printf("%s, only in the sign of zero\n", differ)
	}
}
