package cli

import (
	"path/filepath"

	"fieldlab/internal/document"
	"fieldlab/internal/simulation"
)

type convertCommand struct {
	In  string `arg:"" help:"A field file: .npy, or text with three columns or a bare matrix."`
	Out string `arg:"" help:"The file to write. Its extension picks the format."`
	fileFlags
	outputFlags
}

func (v *convertCommand) Run(c *console) error {
	v.Output = append([]string{v.Out}, v.Output...)
	s := document.Viewer()
	options, err := v.prepare(&s)
	if err != nil {
		return err
	}
	data, err := v.read(c, v.In)
	if err == nil {
		err = v.place(c, data)
	}
	if err != nil {
		return err
	}
	v.warnIdle(c, s)
	run, err := simulation.Start(c.ctx, s, simulation.Engine{Device: filepath.Base(v.In), Precision: data.Precision, Data: data})
	if err != nil {
		return err
	}
	defer run.Close()
	result, err := v.take(c, options, run, nil)
	if err == nil {
		err = v.write(c, result)
	}
	if err != nil || !v.JSON {
		return err
	}
	r := result.Frame.Range
	return c.printSummary(object{"shape": [2]int{data.Y.N, data.X.N}, "min": number(r.Min), "max": number(r.Max), "non_finite": r.NonFinite})
}
