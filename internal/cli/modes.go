package cli

import (
	"cmp"

	"fieldlab/internal/export"
	"fieldlab/internal/formats"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
)

type modesCommand struct {
	Scene string `arg:"" help:"A scene file or an example."`
	Count int    `default:"10" help:"How many, from 1 to 100."`
	deviceFlags
	cellsFlag
	Output []string `short:"o" sep:"none" placeholder:"FILE" help:"Write the frequencies as a table, or the shapes as a picture; repeatable."`
	JSON   bool     `name:"json" help:"Print the frequencies as JSON."`
	pageFlags
}

func (m *modesCommand) Run(c *console) error {
	d, err := m.open(m.Scene)
	if err != nil {
		return err
	}
	page, err := m.page()
	if err = cmp.Or(err, checkPaths(m.Output, export.TableExtensions)); err != nil {
		return err
	}
	if m.warnIdle(c, m.Output); m.Precision != field.Float64 {
		c.ignore("modes are always found in float64", "precision")
	}
	device, err := c.chooseDevice(m.Device)
	if err != nil {
		return err
	}
	s := d.Scene
	modes, err := simulation.Modes(c.ctx, s, m.Count, device)
	if err != nil {
		return err
	}
	c.warn(simulation.ModeWarnings(s)...)
	var sheet render.Sheet
	var numbers, frequencies []float64
	for k, mode := range modes {
		sheet.Drawings, sheet.Captions = append(sheet.Drawings, render.ModeFigure(simulation.Drum(s), mode)), append(sheet.Captions, render.ModeCaption(k, mode))
		numbers, frequencies = append(numbers, float64(k+1)), append(frequencies, mode.Frequency)
	}
	for _, path := range m.Output {
		if formats.IsField(path) {
			err = export.SaveTable(c.ctx, path, formats.Table{Names: []string{"mode", "frequency"}, Columns: [][]float64{numbers, frequencies}})
		} else {
			err = page.Save(c.ctx, path, sheet, "")
		}
		if err != nil {
			return err
		}
	}
	if m.JSON {
		return c.printSummary(object{"device": device, "precision": field.Float64.String(), "frequencies": frequencies})
	}
	for k, frequency := range frequencies {
		c.printf("%3d  %.7g Hz\n", k+1, frequency)
	}
	return nil
}
