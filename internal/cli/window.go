package cli

import (
	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/simulation"
)

type windowCommand struct {
	File string `arg:"" optional:"" help:"A scene, an example, a PNG figure or a field file."`
	deviceFlags
	cellsFlag
	fileFlags
}

func (w *windowCommand) Run(c *console) (err error) {
	side := simulation.Engine{Precision: w.Precision}
	if side.Device, err = devices.Canonical(w.Device); err != nil {
		return err
	}
	d, err := w.document(c)
	if err == nil {
		err = w.place(c, d.Data)
	}
	if err != nil {
		return err
	}
	return c.Window(c.ctx, c.version, d, side)
}

func (w *windowCommand) document(c *console) (document.Document, error) {
	if w.File != "" && !formats.IsField(w.File) {
		return w.open(w.File)
	}
	if c.ignore("no scene is named", "cells"); w.File == "" {
		return document.Document{}, nil
	}
	data, err := w.read(c, w.File)
	return document.OfField(w.File, data), err
}
