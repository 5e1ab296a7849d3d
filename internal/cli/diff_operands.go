package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// operand is a SIDE of a difference: an engine, and the cells that it computes the scene with.
type operand struct {
	simulation.Engine
	cells int
}

func (o operand) start(c *console, s scene.Scene) (*simulation.Simulation, error) {
	run, err := simulation.StartToCompare(c.ctx, s, o.Engine)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.Engine, err)
	}
	c.explainCPU(run.WhyCPU)
	return run, nil
}

// operands reads --a and --b.
func (d *diffCommand) operands(c *console, s scene.Scene) (a, b operand, err error) {
	a, err = d.operand(c, d.A, s)
	if err != nil {
		return a, b, err
	}
	b, err = d.operand(c, d.B, s)
	if err != nil {
		return a, b, err
	}
	// A file keeps the time of what it is compared with.
	a.cells = cmp.Or(a.cells, b.cells, s.Domain.Cells)
	b.cells = cmp.Or(b.cells, a.cells)
	if a.cells != b.cells && slices.ContainsFunc(d.Output, isAnimation) {
		return a, b, errors.New("an animation needs the same cells on both sides: write a picture instead")
	}
	c.ignore("each side has its own", "device", "precision", "cells")
	if a.Data != nil && b.Data != nil {
		c.ignore("both sides are files", "field", "steps", "time")
	}
	return a, b, d.placeFiles(c, s, a.Data, b.Data)
}

// placeFiles gives positions to files that hold none. Either may be nil.
func (d *diffCommand) placeFiles(c *console, s scene.Scene, a, b *field.Field) error {
	if err := d.place(c, a, b); err != nil {
		return err
	}
	if d.Scene != "" {
		placeOnDomain(a, s.Domain)
		placeOnDomain(b, s.Domain)
	}
	if a != nil && b != nil && b.AxisUnit != "" {
		document.Place(a, b.Grid)
	}
	return nil
}

// placeOnDomain gives a field the grid that a domain has with some number of cells, if there is one of its shape.
func placeOnDomain(f *field.Field, d scene.Domain) {
	if f == nil {
		return
	}
	moved := d
	moved.Max.Y = d.Grid().Y.End()
	for _, domain := range []scene.Domain{d, moved} {
		domain.Cells = f.X.N - (d.Grid().X.N - d.Cells)
		document.Place(f, domain.Grid())
	}
}

// operand reads one SIDE. The flags fill in the device, the precision and the cells that it leaves open.
func (d *diffCommand) operand(c *console, text string, s scene.Scene) (operand, error) {
	if formats.IsField(text) {
		data, err := d.read(c, text)
		if err != nil {
			return operand{}, err
		}
		return operand{Engine: fileEngine(text, data)}, nil
	}
	name, count, hasCells := strings.Cut(text, "@")
	engine, err := d.engine(c, name)
	if err != nil {
		return operand{}, err
	}
	if !hasCells {
		c.heed("cells")
		return operand{engine, s.Domain.Cells}, nil
	}
	s.Domain.Cells, err = strconv.Atoi(strings.TrimSpace(count))
	if err != nil {
		return operand{}, fmt.Errorf("%q is not a side: put a whole number of cells after the @, as in cpu@512", text)
	}
	if err := s.Validate(); err != nil {
		return operand{}, fmt.Errorf("%s: %w", text, err)
	}
	return operand{engine, s.Domain.Cells}, nil
}

func (d *diffCommand) engine(c *console, text string) (simulation.Engine, error) {
	if formats.IsField(text) {
		return simulation.Engine{}, fmt.Errorf("%s is a file, which has its own cells: leave out the @", text)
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
