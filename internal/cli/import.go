package cli

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/document"
	"fieldlab/internal/drawing"
	"fieldlab/internal/formats"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

type importCommand struct {
	File   string `arg:"" help:"An SVG, PNG or BMP drawing in flat colours, on white or on nothing."`
	As     string `required:"" placeholder:"KIND" enum:"conductor,dielectric,wall,medium" help:"One of ${enum}."`
	Output string `short:"o" required:"" placeholder:"SCENE" help:"The scene file to write, which ends in .toml."`
	Extent list   `placeholder:"X0,X1,Y0,Y1" help:"Where the drawing's edges lie, in metres. This becomes the domain."`
	JSON   bool   `help:"Print what was traced as one JSON object."`
}

func (i *importCommand) Run(c *console) error {
	if formats.Extension(i.Output) != ".toml" {
		return errors.New("-o must name a scene file, which ends in .toml")
	}
	if err := (fileFlags{Extent: i.Extent}).checkExtent(); err != nil {
		return err
	}
	d, err := drawing.Read(c.ctx, i.File)
	if err != nil {
		return err
	}
	s, err := d.Scene(i.As, i.extentOf(c, d))
	if err != nil {
		return err
	}
	name := strings.ToValidUTF8(filepath.Base(i.File), "?")
	s.Title = strings.TrimSuffix(name, filepath.Ext(name))
	if err := document.Save(s, i.Output); err != nil {
		return err
	}
	c.warn(d.Warnings...)
	if i.JSON {
		return c.printSummary(importSummary(d, s))
	}
	for k, layer := range d.Layers {
		outlines := english.Plural(len(layer.Outlines), "outline", "")
		c.printf("%s: %s, %s, %d points\n", s.Name(s.Objects[k]), layer.Colour, outlines, layer.Points())
	}
	return nil
}

// extentOf returns --extent or, without it, a box round the origin whose longer side is 1 m.
func (i *importCommand) extentOf(c *console, d *drawing.Drawing) field.Box {
	e := i.Extent
	if e == nil {
		return d.Fitted(field.Box{Min: field.Point{X: -0.5, Y: -0.5}, Max: field.Point{X: 0.5, Y: 0.5}})
	}
	box := field.Box{Min: field.Point{X: e[0], Y: e[2]}, Max: field.Point{X: e[1], Y: e[3]}}
	drawn, asked := d.Size.X/d.Size.Y, box.Size().X/box.Size().Y
	if math.Abs(asked/drawn-1) > 0.005 {
		const format = "the drawing is stretched: its width is %.4g times its height, and that of --extent %.4g times"
		c.warn(fmt.Sprintf(format, drawn, asked))
	}
	return box
}

func importSummary(d *drawing.Drawing, s scene.Scene) object {
	objects := make([]object, len(d.Layers))
	for k, layer := range d.Layers {
		objects[k] = object{
			"kind":     s.Objects[k].Kind(),
			"colour":   layer.Colour,
			"outlines": len(layer.Outlines),
			"points":   layer.Points(),
		}
	}
	box := s.Domain.Box
	return object{"objects": objects, "extent": numbers([]float64{box.Min.X, box.Max.X, box.Min.Y, box.Max.Y})}
}
