package cli

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/export"
	"fieldlab/internal/formats"
	"fieldlab/internal/memory"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
)

func isPicture(path string) bool { return isFigure(path) || isAnimation(path) }

func isFigure(path string) bool { return slices.Contains(render.Pictures, formats.Extension(path)) }

func isAnimation(path string) bool {
	return slices.Contains(export.Animations, formats.Extension(path))
}

// checkPaths reports at once whether files of some kinds could be written.
func checkPaths(paths, extensions []string) error {
	for _, path := range paths {
		if err := export.CheckPath(path, extensions); err != nil {
			return err
		}
	}
	return nil
}

// take captures as much of a, or of a − b, as the outputs need.
func (f outputFlags) take(c *console, o export.Options, a, b *simulation.Simulation) (*export.Result, error) {
	if err := c.ctx.Err(); err != nil {
		return nil, err
	}
	return export.Take(c.ctx, a, b, o, f.needsField(o))
}

func (f outputFlags) needsField(o export.Options) bool {
	return o.Cut != nil || slices.ContainsFunc(f.Output, o.NeedsField)
}

// reserveResults refuses, before a long run, results that would not fit after it or could not be drawn.
// Besides what the outputs need, the command holds so many copies of the whole field.
func (f outputFlags) reserveResults(run *simulation.Simulation, o export.Options, steps, copies int) error {
	s := run.Scene()
	if slices.ContainsFunc(f.Output, isAnimation) {
		if err := o.CheckEnd(float64(steps) * run.TimeStep()); err != nil {
			return fmt.Errorf("--from-time: %w: give a --time", err)
		}
	}
	if steps == 0 {
		return nil
	}
	if simulation.FieldEvolves(s) && !s.View.Spectrum {
		if err := o.CheckCrop(s.Domain.Grid().Bounds()); err != nil {
			return err
		}
	}
	if f.needsField(o) {
		copies = max(copies, 1)
	}
	bytes := copies * 8 * s.Domain.Grid().Len()
	isPicture := func(path string) bool { return !formats.IsField(path) }
	if !slices.ContainsFunc(f.Output, isPicture) {
		return memory.ReserveHost(bytes)
	}
	purpose := memory.Purpose{Subject: "the result with its picture", Remedy: "Use fewer cells or pixels"}
	return purpose.ReserveHost(bytes + o.Page.Bytes())
}

// write saves a result to each output.
func (f outputFlags) write(c *console, r *export.Result) error {
	if cutLeavesField(r) {
		c.warn("the cut leaves the field, and its values there are NaN")
	}
	for _, path := range f.Output {
		if err := f.save(c, r, path); err != nil {
			return err
		}
		c.warn(r.Warnings(path)...)
		f.announce(c, path)
	}
	return nil
}

func cutLeavesField(r *export.Result) bool {
	if r.Cut == nil {
		return false
	}
	course := r.Line()
	for k, value := range course.Values {
		if _, inside := r.Field.Stencil(course.At(k)); !inside && math.IsNaN(value) {
			return true
		}
	}
	return false
}

func (f outputFlags) save(c *console, r *export.Result, path string) error {
	if !isAnimation(path) {
		return r.Save(c.ctx, path)
	}
	film := *r
	if f.Size == "" { // a film needs fewer pixels than a page
		film.Page.Pixels = r.Page.Pixels.Mul(3).Div(5)
		film.Page.DPI = r.Page.DPI * 3 / 5
	}
	bar := c.startProgress("filming")
	defer bar.finish()
	if err := film.Animate(c.ctx, path, r.Frame.Step, bar.update); err != nil {
		return err
	}
	bar.finish()
	c.warn(film.Remarks...)
	return nil
}

// announce says that a file has been written, unless the output is JSON.
func (f outputFlags) announce(c *console, path string) {
	if !f.JSON {
		c.printf("wrote %s\n", path)
	}
}
