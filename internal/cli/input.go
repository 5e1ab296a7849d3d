package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"fieldlab/internal/formats"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
)

// fileFlags say how field files are read.
type fileFlags struct {
	Extent list   `placeholder:"X0,X1,Y0,Y1" help:"${extent_help}"`
	Column string `placeholder:"NAME" help:"${column_help}"`
	Layout string `placeholder:"KIND" help:"How text is laid out, where that is in doubt: list, matrix or labelled."`
}

func (f fileFlags) choice() formats.Choice {
	return formats.Choice{Column: f.Column, Layout: f.Layout, Via: formats.ViaFlags}
}

// read returns a field file, and says how it was read.
func (f fileFlags) read(c *console, path string) (*field.Field, error) {
	reading, err := f.readUntilInterrupted(c, path)
	if err != nil {
		return nil, err
	}
	c.explainReading(path, reading)
	return reading.Field, nil
}

// explainReading gives a reading's warnings, after an account of it if the file is text, which has many layouts.
func (c *console) explainReading(path string, r *formats.Reading) {
	if formats.IsText(path) {
		fmt.Fprintf(c.Err, "Read %s as %s.\n", path, r.How)
	}
	c.warn(r.Warnings...)
}

func (f fileFlags) readUntilInterrupted(c *console, path string) (*formats.Reading, error) {
	return untilInterrupted(c, func() (*formats.Reading, error) { return formats.Read(path, f.choice()) })
}

// untilInterrupted does not make Ctrl-C wait, since reading leaves nothing to clean up.
func untilInterrupted[T any](c *console, read func() (T, error)) (T, error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = read()
		done <- err
	}()
	select {
	case <-c.ctx.Done():
		var nothing T
		return nothing, c.ctx.Err()
	case err := <-done:
		return result, err
	}
}

// fileEngine returns the engine that gives a field which was read from a path.
func fileEngine(path string, data *field.Field) simulation.Engine {
	return simulation.Engine{Device: filepath.Base(path), Precision: data.Precision, Data: data}
}

// place gives the positions of --extent to the fields that have none. Any of them may be nil.
func (f fileFlags) place(c *console, fields ...*field.Field) error {
	if err := f.checkExtent(); err != nil {
		return err
	}
	fields = slices.DeleteFunc(fields, func(data *field.Field) bool { return data == nil })
	if len(fields) == 0 {
		c.ignore("no field file is read", "extent", "column", "layout")
		return nil
	}
	for _, data := range fields {
		if f.Extent != nil && data.AxisUnit == "" {
			data.X = field.Spanning(f.Extent[0], f.Extent[1], data.X.N)
			data.Y = field.Spanning(f.Extent[2], f.Extent[3], data.Y.N)
			data.AxisUnit = "m"
			c.heed("extent")
		}
	}
	own := fields[len(fields)-1].Bounds()
	c.ignore(fmt.Sprintf("the file holds its own coordinates, from %v to %v", own.Min, own.Max), "extent")
	return nil
}

func (f fileFlags) checkExtent() error {
	const smallest = 1e-290
	e := f.Extent
	if err := e.check("--extent", "x0,x1,y0,y1"); err != nil {
		return err
	}
	if e != nil && !(e[1]-e[0] > smallest && e[3]-e[2] > smallest) {
		return errors.New("--extent must run from a lower number to a higher one, along x and along y")
	}
	return nil
}
