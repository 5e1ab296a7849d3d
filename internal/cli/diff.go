package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/export"
	"fieldlab/internal/formats"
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
	s, err := d.scene()
	if err != nil {
		return err
	}
	options, err := d.prepare(&s)
	if err != nil {
		return err
	}
	options.Compare = layouts[d.Show]
	engines, err := d.engines(c, s)
	if err != nil {
		return err
	}
	d.warnIdle(c, s)

	var runs []*simulation.Simulation
	for _, engine := range engines {
		run, err := simulation.Start(c.ctx, s, engine)
		if err != nil {
			return fmt.Errorf("%s: %w", engine, err)
		}
		defer run.Close()
		c.explainCPU(run.WhyCPU)
		runs = append(runs, run)
	}
	result, err := d.compare(c, runs[0], runs[1], options)
	if err != nil {
		return err
	}

	began := time.Now()
	if err := d.write(c, result); err != nil {
		return err
	}
	if err := d.report(c, result.Frame, secondsOf(time.Since(began), runs...)); err != nil {
		return err
	}
	return d.checkTolerance(result.Frame.Comparison.Relative)
}

func (d *diffCommand) scene() (scene.Scene, error) {
	if d.Scene == "" {
		return document.Viewer(), nil
	}
	return d.load(d.Scene)
}

// engines reads --a and --b, and gives positions to files that hold none.
func (d *diffCommand) engines(c *console, s scene.Scene) ([]simulation.Engine, error) {
	a, err := d.engine(c, d.A)
	if err != nil {
		return nil, err
	}
	b, err := d.engine(c, d.B)
	if err != nil {
		return nil, err
	}
	if err := d.place(c, a.Data, b.Data); err != nil {
		return nil, err
	}
	c.ignore("each side has its own", "device", "precision")
	if d.Scene == "" {
		c.ignore("no scene is named", "cells")
	} else {
		document.Place(a.Data, s.Domain.Grid())
		document.Place(b.Data, s.Domain.Grid())
	}
	if a.Data != nil && b.Data != nil {
		c.ignore("both sides are files", "field", "steps", "time")
		if b.Data.AxisUnit != "" {
			document.Place(a.Data, b.Data.Grid)
		}
	}
	return []simulation.Engine{a, b}, nil
}

// engine reads one SIDE. The flags fill in the device and the precision that it leaves open.
func (d *diffCommand) engine(c *console, text string) (simulation.Engine, error) {
	if formats.IsField(text) {
		data, err := d.read(c, text)
		if err != nil {
			return simulation.Engine{}, err
		}
		return fileEngine(text, data), nil
	}
	engine, err := simulation.ParseEngine(text)
	if err != nil {
		return simulation.Engine{}, err
	}
	if d.Scene == "" {
		return simulation.Engine{}, fmt.Errorf("the side %s needs a scene to compute: name one", text)
	}
	if engine.Device != simulation.Exact && !strings.Contains(text, "/") {
		engine.Precision = d.Precision
		c.heed("precision")
	}
	if engine.Device == devices.Auto {
		engine.Device = d.Device
		c.heed("device")
	}
	return engine, nil
}

// compare takes two simulations to their end, and returns their difference.
func (d *diffCommand) compare(c *console, a, b *simulation.Simulation, o export.Options) (*export.Result, error) {
	steps, err := d.steps(a)
	if err != nil {
		return nil, err
	}
	const copies = 3 // a, b and their difference
	if err := d.reserveResults(a.Scene(), o, steps, copies); err != nil {
		return nil, err
	}
	if err := c.advance(steps, false, a, b); err != nil {
		return nil, err
	}
	result, err := d.take(c, o, a, b)
	if err != nil {
		return nil, err
	}
	c.warn(frame.Texts(a.Warnings())...)
	c.warn(frame.Texts(b.Warnings())...)
	inA := result.Frame.Range.NonFinite
	inB := result.Frame.Comparison.Other.Range.NonFinite
	if inA+inB > 0 {
		const rule = "where both sides agree on that, they count as equal"
		c.warn(fmt.Sprintf("%d samples of a and %d of b are NaN or infinite; %s", inA, inB, rule))
	}
	return result, nil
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
	return nil
}

func differenceSummary(f *frame.Frame, took seconds) object {
	found := f.Comparison
	return object{
		"a":         f.Engine.String(),
		"b":         found.Engine.String(),
		"unit":      found.Layer.Field.Unit,
		"steps":     f.Step,
		"seconds":   took,
		"max_abs":   number(found.MaxAbs),
		"at":        pair(found.At),
		"rms":       number(found.RMS),
		"relative":  number(found.Relative),
		"differing": found.Differing,
		"identical": found.Differing == 0,
		"verdict":   found.Verdict,
	}
}

func printDifference(c *console, f *frame.Frame) {
	found := f.Comparison
	c.printf("%s − %s. %s\n", f.Engine, found.Engine, render.Summary(found))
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
