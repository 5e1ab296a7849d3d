package cli

import (
	"cmp"
	"errors"
	"fmt"

	"fieldlab/internal/formats"
	"fieldlab/sim/field"
)

// fileFlags say how field files are read.
type fileFlags struct {
	Extent list   `placeholder:"X0,X1,Y0,Y1" help:"The first and last sample positions of a field file that holds none."`
	Column string `placeholder:"NAME" help:"The title or the number of the column to read, in text that lists several quantities."`
}

// read returns a field file. Ctrl-C does not wait for it, since reading leaves nothing to clean up.
func (f fileFlags) read(c *console, path string) (*field.Field, error) {
	var data *field.Field
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = formats.ReadColumn(path, f.Column)
		done <- err
	}()
	select {
	case <-c.ctx.Done():
		return nil, c.ctx.Err()
	case err := <-done:
		if errors.Is(err, formats.ErrOneQuantity) {
			c.ignore(err.Error(), "column")
			return fileFlags{}.read(c, path)
		}
		if errors.Is(err, formats.ErrSeveralQuantities) {
			err = fmt.Errorf("%w, or choose it with --column", err)
		}
		return data, err
	}
}

// place gives coordinates to the fields that have none. Any of them may be nil.
func (f fileFlags) place(c *console, fields ...*field.Field) error {
	e := f.Extent
	if err := e.check("--extent", "x0,x1,y0,y1"); err != nil {
		return err
	}
	if e != nil && !(e[1]-e[0] > 1e-290 && e[3]-e[2] > 1e-290) {
		return errors.New("--extent must run from a lower number to a higher one, along x and along y")
	}
	var last *field.Field
	placed := false
	for _, data := range fields {
		if last = cmp.Or(data, last); e != nil && data != nil && data.AxisUnit == "" {
			data.X, data.Y, data.AxisUnit = field.Spanning(e[0], e[1], data.X.N), field.Spanning(e[2], e[3], data.Y.N), "m"
			placed = true
		}
	}
	if last == nil {
		c.ignore("no field file is read", "extent", "column")
	} else if !placed {
		c.ignore(fmt.Sprintf("the file holds its own coordinates, from %v to %v", last.Bounds().Min, last.Bounds().Max), "extent")
	}
	return nil
}
