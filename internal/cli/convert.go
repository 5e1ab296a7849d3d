package cli

import (
	"errors"

	"fieldlab/internal/document"
	"fieldlab/internal/simulation"
)

type convertCommand struct {
	In  string `arg:"" help:"A field file: .npy, or text that holds a list of samples or a matrix."`
	Out string `arg:"" help:"The file to write. Its extension picks the format."`
	fileFlags
	outputFlags
}

func (v *convertCommand) Run(c *console) error {
	if v.Panels != "" {
		return errors.New("--panels is for run, since a file holds one field at one time")
	}
	v.Output = append([]string{v.Out}, v.Output...)
	s := document.Viewer()
	options, err := v.prepare(&s, false)
	if err != nil {
		return err
	}
	reading, err := v.readUntilInterrupted(c, v.In)
	if err != nil {
		return err
	}
	c.explainReading(v.In, reading)
	data := reading.Field
	if err := v.place(c, data); err != nil {
		return err
	}
	v.warnIdle(c, s)

	run, err := simulation.Start(c.ctx, s, fileEngine(v.In, data))
	if err != nil {
		return err
	}
	defer run.Close()
	result, err := v.take(c, options, run, nil)
	if err != nil {
		return err
	}
	if err := v.write(c, result); err != nil {
		return err
	}
	if !v.JSON {
		return nil
	}
	values := result.Frame.Range
	return c.printSummary(object{
		"shape":      shape(data.Grid),
		"layout":     reading.How,
		"min":        number(values.Min),
		"max":        number(values.Max),
		"non_finite": values.NonFinite,
	})
}
