package cli

import (
	"slices"

	"fieldlab/internal/accuracy"
	"fieldlab/internal/backend"
	"fieldlab/internal/devices"
	"fieldlab/internal/export"
	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/internal/sound"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

type modesCommand struct {
	Scene string `arg:"" help:"A scene file or an example."`
	Count int    `default:"10" help:"How many, from 1 to 100."`
	deviceFlags
	openFlags
	Output []string `short:"o" sep:"none" placeholder:"FILE" help:"${modes_output_help}"`
	Shapes []string `sep:"none" placeholder:"FILE.npy" help:"Write the shapes as an array of (count, ny, nx)."`
	JSON   bool     `name:"json" help:"Print the frequencies as JSON."`
	pitchFlag
	errorFlag
	pageFlags
}

func (m *modesCommand) Run(c *console) error {
	d, err := m.open(c, m.Scene)
	if err != nil {
		return err
	}
	page, err := m.page()
	if err != nil {
		return err
	}
	if err := checkPaths(m.Output, export.TraceExtensions); err != nil {
		return err
	}
	if err := m.checkPitch(c, m.Output); err != nil {
		return err
	}
	if err := checkPaths(m.Shapes, []string{".npy"}); err != nil {
		return err
	}
	m.warnIdle(c, m.Output)
	if m.Precision != field.Float64 {
		c.ignore("modes are always found in float64", "precision")
	}

	device, err := c.chosenDevice(devices.ChooseFast(backend.Projecting, m.Device, field.Float64))
	if err != nil {
		return err
	}
	modes, err := simulation.Modes(c.ctx, d.Scene, m.Count, device)
	if err != nil {
		return err
	}
	c.warn(frame.Texts(simulation.ModeWarnings(d.Scene))...)
	c.warn(frame.Texts(simulation.PieceWarnings(modes))...)

	job := accuracy.Job{
		Scene:  d.Scene,
		Engine: simulation.Engine{Device: device},
		Modes:  m.Count,
		Known:  &frame.Results{Frequencies: frame.Frequencies(modes)},
	}
	estimate, err := m.estimate(c, job)
	if err != nil {
		return err
	}
	if err := m.save(c, page, d.Scene, modes); err != nil {
		return err
	}
	return m.report(c, job, estimate)
}

func (m *modesCommand) save(c *console, page render.Page, s scene.Scene, modes []frame.Mode) error {
	for _, path := range m.Output { // first the sounds, which may be refused
		if !export.IsSound(path) {
			continue
		}
		if err := export.SaveScale(c.ctx, path, modes, m.pitchOr(sound.Pitch(s))); err != nil {
			return err
		}
	}
	for _, path := range slices.DeleteFunc(slices.Clone(m.Output), export.IsSound) {
		if err := saveModes(c, path, page, s, modes); err != nil {
			return err
		}
	}
	for _, path := range m.Shapes {
		if err := export.SaveShapes(c.ctx, path, modes); err != nil {
			return err
		}
	}
	return nil
}

func (m *modesCommand) report(c *console, job accuracy.Job, estimate *frame.Estimate) error {
	readings := func(r frame.Results) object { return object{"frequencies": numbers(r.Frequencies)} }
	if m.JSON {
		summary := readings(*job.Known)
		summary["device"] = job.Engine.Device
		summary["precision"] = field.Float64.String()
		addEstimate(summary, estimate, readings)
		return c.printSummary(summary)
	}
	if estimate != nil {
		c.printReadings(render.ReadingsWithErrors(job.Scene, estimate), 7, estimate)
		return nil
	}
	for k, frequency := range job.Known.Frequencies {
		c.printf("%3d  %.7g Hz\n", k+1, frequency)
	}
	return nil
}

// saveModes writes the frequencies as a table, or the shapes as a picture.
func saveModes(c *console, path string, page render.Page, s scene.Scene, modes []frame.Mode) error {
	if formats.IsField(path) {
		return export.SaveTable(c.ctx, path, modesTable(modes))
	}
	var sheet render.Sheet
	for k, mode := range modes {
		sheet.Drawings = append(sheet.Drawings, render.ModeFigure(simulation.Drum(s), mode))
		sheet.Captions = append(sheet.Captions, render.ModeCaption(k, mode))
	}
	return page.Save(c.ctx, path, sheet, "")
}

func modesTable(modes []frame.Mode) formats.Table {
	counts := make([]float64, len(modes))
	for k := range counts {
		counts[k] = float64(k + 1)
	}
	return formats.Table{
		Names:   []string{"mode", "frequency"},
		Columns: [][]float64{counts, frame.Frequencies(modes)},
	}
}
