package cli

import (
	"errors"
	"os"

	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/formats"
)

type windowCommand struct {
	File string `arg:"" optional:"" help:"A scene, an example, a PNG figure or a field file."`
	deviceFlags
	openFlags
	fileFlags
}

func (w *windowCommand) Run(c *console) error {
	device, err := devices.Canonical(w.Device)
	if err != nil {
		return err
	}
	w.Device = device
	d, err := w.document(c)
	if err != nil {
		w.alert(c, err)
		return err
	}
	awaitsChoice := d.Name == "" && d.Origin.Path != ""
	if awaitsChoice {
		return c.Window(c.ctx, c.version, d, w.engine())
	}
	if err := w.place(c, d.Data); err != nil {
		return err
	}
	return c.Window(c.ctx, c.version, d, w.engine())
}

// alert explains a double click that opens nothing. A name that is no file was typed, perhaps as a command.
func (w *windowCommand) alert(c *console, failure error) {
	_, err := os.Stat(w.File)
	if err == nil && c.Alert != nil && c.ctx.Err() == nil {
		c.Alert(failure.Error())
	}
}

func (w *windowCommand) document(c *console) (document.Document, error) {
	if w.File != "" && !formats.IsField(w.File) {
		return w.open(c, w.File)
	}
	c.ignore("no scene is named", "cells", "set")
	if w.File == "" {
		return document.Document{}, nil
	}
	reading, err := w.readUntilInterrupted(c, w.File)
	_, needsChoice := errors.AsType[*formats.ChoiceError](err)
	if needsChoice && w.Extent == nil { // the window asks, but has no place for an extent
		return document.Document{Origin: document.Origin{Path: w.File, Choice: w.choice()}}, nil
	}
	if err != nil {
		return document.Document{}, err
	}
	c.explainReading(w.File, reading)
	return document.OfReading(w.File, w.choice(), reading), nil
}
