package cli

import (
	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/sim"
)

type windowCommand struct {
	File string `arg:"" optional:"" help:"A scene, an example, a PNG figure or a field file."`
	deviceFlags
	cellsFlag
	extentFlag
}

func (w *windowCommand) Run(c *console) (err error) {
	side := sim.Side{Precision: w.Precision}
	if side.Device, err = devices.Canonical(w.Device); err != nil {
		return err
	}
	var d document.Document
	if w.File != "" {
		if d, err = document.Open(w.File); err == nil {
			err = w.place(d.Data)
		}
		if err == nil && w.Cells != nil {
			d.Scene.Domain.Cells = *w.Cells
			err = d.Scene.Validate()
		}
	}
	if err != nil {
		return err
	}
	return c.Window(c.ctx, c.version, d, side)
}
