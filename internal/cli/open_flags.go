package cli

import (
	"fmt"
	"strings"

	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/sim/scene"
)

// openFlags change a scene as it is opened.
type openFlags struct {
	Cells *int     `placeholder:"N" help:"Cells along x, from 8 to 16384, in place of the scene's."`
	Set   []string `placeholder:"NAME=VALUE" sep:"none" help:"A value for one of the scene's parameters. Repeatable."`
}

// open reads a scene, an example or, for "-", standard input.
func (f openFlags) open(c *console, name string) (document.Document, error) {
	d, err := openScene(c, name)
	if err != nil {
		return document.Document{}, err
	}
	d.Scene, err = f.withValues(d.Scene)
	if err != nil {
		return document.Document{}, fmt.Errorf("--set: %w", err)
	}
	if f.Cells == nil {
		return d, nil
	}
	d.Scene = d.Scene.WithCells(*f.Cells)
	if err := d.Scene.Validate(); err != nil {
		return document.Document{}, fmt.Errorf("--cells: %w", err)
	}
	return d, nil
}

func openScene(c *console, name string) (document.Document, error) {
	switch {
	case name == "-":
		read := func() (document.Document, error) { return document.ReadScene(c.In, "standard input") }
		return untilInterrupted(c, read)
	case formats.IsField(name):
		const remedy = `use "fieldlab convert", or give it as a side of "fieldlab diff"`
		return document.Document{}, fmt.Errorf("%s is a field, not a scene: %s", name, remedy)
	default:
		return document.Open(name)
	}
}

func (f openFlags) withValues(s scene.Scene) (scene.Scene, error) {
	if len(f.Set) == 0 {
		return s, nil
	}
	values := map[string]float64{}
	for _, setting := range f.Set {
		name, text, ok := strings.Cut(setting, "=")
		if !ok {
			return scene.Scene{}, fmt.Errorf("%q must be NAME=VALUE, as in gap=5mm", setting)
		}
		p, err := s.Parameter(strings.TrimSpace(name))
		if err != nil {
			return scene.Scene{}, err
		}
		values[p.Name], err = p.ParseValue(text)
		if err != nil {
			return scene.Scene{}, fmt.Errorf("%s: %w", p.Name, err)
		}
	}
	return s.WithValues(values)
}
