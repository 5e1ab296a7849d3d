package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/document"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

type diffCommand struct {
	Scene     string          `arg:"" optional:"" help:"A scene file or an example. Two field files need none."`
	A         string          `required:"" placeholder:"SIDE" help:"cpu/float64, gpu/float32, gpu:1/float64, exact, or a field file."`
	B         string          `required:"" placeholder:"SIDE" help:"The side that is subtracted, and that the difference is relative to."`
	Precision field.Precision `default:"float64" placeholder:"float64" help:"Of a side that names none."`
	Tolerance *float64        `placeholder:"T" help:"Fail if the relative difference exceeds this."`
	Show      string          `group:"Pictures" enum:"alone,overlay,side-by-side" default:"alone" help:"How a figure shows the difference: ${enum}."`
	sceneFlags
	extentFlag
	outputFlags
}

func (d *diffCommand) load() (s scene.Scene, sides [2]sim.Side, err error) {
	if d.Tolerance != nil && !(*d.Tolerance >= 0) {
		return s, sides, errors.New("--tolerance must be 0 or more")
	}
	if s = document.Viewer(); d.Scene != "" {
		if s, err = d.open(d.Scene); err == nil {
			err = d.choose(&s)
		}
	}
	for k, text := range []string{d.A, d.B} {
		if err == nil {
			sides[k], err = sim.ParseSide(text)
		}
		if err != nil {
			return s, sides, err
		}
		switch err = d.place(sides[k].Data); {
		case sides[k].Data != nil && d.Scene != "":
			document.Place(sides[k].Data, s.Domain.Grid())
		case sides[k].Data == nil && d.Scene == "":
			err = fmt.Errorf("the side %s needs a scene to compute: name one", text)
		case sides[k].Data == nil && sides[k].Device != sim.Exact && !strings.Contains(text, "/"):
			sides[k].Precision = d.Precision
		}
	}
	if a, b := sides[0].Data, sides[1].Data; a != nil && b != nil && b.AxisUnit != "" {
		document.Place(a, b.Grid)
	}
	return s, sides, err
}

func (d *diffCommand) Run(c *console) error {
	s, sides, err := d.load()
	if err != nil {
		return err
	}
	options, err := d.prepare(&s)
	if err != nil {
		return err
	}
	options.Compare = strings.ReplaceAll(d.Show, "-", " ")
	var runs [2]*sim.Simulation
	for k, side := range sides {
		if runs[k], err = sim.Start(c.ctx, s, side); err != nil {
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
	warnings := runs[0].Warnings()
	warnings = append(warnings, slices.DeleteFunc(runs[1].Warnings(), func(w string) bool { return slices.Contains(warnings, w) })...)
	if a, b := result.Frame.Range.NonFinite, result.Frame.Comparison.Other.Range.NonFinite; a+b > 0 {
		warnings = append(warnings, fmt.Sprintf("%d samples of a and %d of b are NaN or infinite; where both sides agree on that, they count as equal", a, b))
	}
	c.warn(warnings...)
	exporting, err := d.write(c, result)
	if err != nil {
		return err
	}
	found, unit := result.Frame.Comparison, result.Frame.Comparison.Layer.Field.Unit
	if d.JSON {
		err = c.printJSON(object{
			"a": runs[0].Side.String(), "b": runs[1].Side.String(), "unit": unit, "steps": steps,
			"max_abs": number(found.MaxAbs), "at": pair(found.At), "rms": number(found.RMS), "relative": number(found.Relative),
			"differing": found.Differing, "identical": found.Differing == 0, "verdict": found.Verdict,
			"warnings": append([]string{}, warnings...), "seconds": secondsOf(exporting, runs[:]...),
		})
	} else if c.printf("%s − %s. %s\n", runs[0].Side, runs[1].Side, render.Summary(found)); found.Differing > 0 {
		c.printf("%d samples differ, by at most %s at (%.6g, %.6g); RMS %s\n",
			found.Differing, units.Format(found.MaxAbs, unit, 4), found.At.X, found.At.Y, units.Format(found.RMS, unit, 4))
	}
	if err == nil && d.Tolerance != nil && !(found.Relative <= *d.Tolerance) {
		return fmt.Errorf("the relative difference, %g, exceeds the tolerance of %g", found.Relative, *d.Tolerance)
	}
	return err
}
