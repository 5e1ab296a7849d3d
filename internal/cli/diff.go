package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

type diffCommand struct {
	Scene     string          `arg:"" optional:"" help:"A scene file or an example. Two field files need none."`
	A         string          `required:"" placeholder:"SIDE" help:"cpu/float64, gpu/float32, gpu:1/float64, exact, or a field file."`
	B         string          `required:"" placeholder:"SIDE" help:"The side that is subtracted, and that the difference is relative to."`
	Precision field.Precision `default:"float64" placeholder:"float64" help:"Of a side that names none."`
	Device    string          `default:"auto" help:"Of a side that is auto."`
	Tolerance *float64        `placeholder:"T" help:"Fail if the relative difference exceeds this."`
	Show      string          `group:"Pictures" enum:"alone,overlay,side-by-side" default:"alone" help:"How a figure shows the difference: ${enum}."`
	sceneFlags
	fileFlags
	outputFlags
}

func (d *diffCommand) scene() (scene.Scene, error) {
	if d.Scene == "" {
		return document.Viewer(), nil
	}
	opened, err := d.open(d.Scene)
	if err == nil {
		err = d.choose(&opened.Scene)
	}
	return opened.Scene, err
}

// side reads one side. The flags fill in the device and the precision that it leaves open.
func (d *diffCommand) side(c *console, text string) (side simulation.Engine, err error) {
	if formats.IsField(text) {
		data, err := d.read(c, text)
		if err != nil {
			return side, err
		}
		return simulation.Engine{Device: filepath.Base(text), Precision: data.Precision, Data: data}, nil
	}
	if side, err = simulation.ParseEngine(text); err != nil {
		return side, err
	}
	if d.Scene == "" {
		return side, fmt.Errorf("the side %s needs a scene to compute: name one", text)
	}
	if side.Device != simulation.Exact && !strings.Contains(text, "/") {
		side.Precision = d.Precision
		c.heed("precision")
	}
	if side.Device == devices.Auto {
		side.Device = d.Device
		c.heed("device")
	}
	return side, nil
}

func (d *diffCommand) sides(c *console, s scene.Scene) (sides [2]simulation.Engine, err error) {
	for k, text := range []string{d.A, d.B} {
		if sides[k], err = d.side(c, text); err != nil {
			return sides, err
		}
	}
	a, b := sides[0].Data, sides[1].Data
	if err := d.place(c, a, b); err != nil {
		return sides, err
	}
	if c.ignore("each side has its own", "device", "precision"); d.Scene == "" {
		c.ignore("no scene is named", "cells")
	} else {
		document.Place(a, s.Domain.Grid())
		document.Place(b, s.Domain.Grid())
	}
	if a != nil && b != nil {
		if c.ignore("both sides are files", "field", "steps", "time"); b.AxisUnit != "" {
			document.Place(a, b.Grid)
		}
	}
	return sides, nil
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
	sides, err := d.sides(c, s)
	if err != nil {
		return err
	}
	d.warnIdle(c, s)
	var runs [2]*simulation.Simulation
	for k, side := range sides {
		if runs[k], err = simulation.Start(c.ctx, s, side); err != nil {
			return fmt.Errorf("%s: %w", side, err)
		}
		defer runs[k].Close()
		c.explainCPU(runs[k].WhyCPU)
	}
	steps, err := d.steps(runs[0])
	if err == nil {
		err = c.advance(steps, false, runs[:]...)
	}
	if err != nil {
		return err
	}
	result, err := d.take(c, options, runs[0], runs[1])
	if err != nil {
		return err
	}
	c.warn(slices.Concat(runs[0].Warnings(), runs[1].Warnings())...)
	found := result.Frame.Comparison
	if a, b := result.Frame.Range.NonFinite, found.Other.Range.NonFinite; a+b > 0 {
		c.warn(fmt.Sprintf("%d samples of a and %d of b are NaN or infinite; where both sides agree on that, they count as equal", a, b))
	}
	began := time.Now()
	if err = d.write(c, result); err == nil {
		err = d.print(c, result.Frame, secondsOf(time.Since(began), runs[:]...))
	}
	if err == nil && d.Tolerance != nil && !(found.Relative <= *d.Tolerance) {
		return fmt.Errorf("the relative difference, %g, exceeds the tolerance of %g", found.Relative, *d.Tolerance)
	}
	return err
}

func (d *diffCommand) print(c *console, f *frame.Frame, took seconds) error {
	found, unit := f.Comparison, f.Comparison.Layer.Field.Unit
	if d.JSON {
		return c.printSummary(object{
			"a": f.Side.String(), "b": found.Side.String(), "unit": unit, "steps": f.Step, "seconds": took,
			"max_abs": number(found.MaxAbs), "at": pair(found.At), "rms": number(found.RMS), "relative": number(found.Relative),
			"differing": found.Differing, "identical": found.Differing == 0, "verdict": found.Verdict,
		})
	}
	c.printf("%s − %s. %s\n", f.Side, found.Side, render.Summary(found))
	differ := english.Plural(found.Differing, "sample differs", "samples differ")
	if found.MaxAbs != 0 {
		c.printf("%s, by at most %s at (%.6g, %.6g); RMS %s\n",
			differ, units.Format(found.MaxAbs, unit, 4), found.At.X, found.At.Y, units.Format(found.RMS, unit, 4))
	} else if found.Differing > 0 {
		c.printf("%s, only in the sign of zero\n", differ)
	}
	return nil
}

// layouts gives the meaning of each value of --show.
var layouts = map[string]render.Layout{
	"alone":        render.Alone,
	"overlay":      render.Overlay,
	"side-by-side": render.SideBySide,
}
