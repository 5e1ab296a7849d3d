package formats

import (
	"errors"
	"fmt"
	"io"

	"fieldlab/sim/field"
)

var errChanged = errors.New("it changed while it was being read: try again")

// readText reads a list of samples or a matrix. The column, if there is one, chooses among the quantities of a list.
func readText(source io.ReadSeeker, size int64, column string) (*field.Field, error) {
	if size > MaxTextBytes {
		return nil, fmt.Errorf("a text file may have at most %d GiB: use .npy", MaxTextBytes>>30)
	}
	t, err := openText(source)
	if err != nil {
		return nil, err
	}
	top, err := t.head()
	if err != nil {
		return nil, err
	}
	titles, err := t.header(top.counts(0))
	if err != nil {
		return nil, err
	}
	x, y, isList := top.coordinates(titles)
	if !isList && column != "" {
		return nil, ErrOneQuantity
	} else if !isList {
		return t.matrix(len(top[0]))
	}
	if titles == nil {
		titles = make(header, t.width)
	}
	t.addUnits(titles, x, y)
	value, err := top.quantity(titles, x, y, column)
	if err != nil {
		return nil, err
	}
	// Only notes at the end of a row may be left out: any other gap could shift the cells after it.
	least := 1 + max(x, y, value)
	for k := least; k < len(top); k++ {
		if top.hasNumbers(k) {
			least = k + 1
		}
	}
	return samples{t, [3]int{x, y, value}, titles, least, len(titles)}.field()
}

func (t *textFile) matrix(rows int) (*field.Field, error) {
	if max(t.width, rows) > MaxSamples {
		return nil, fmt.Errorf("a matrix may have at most %d rows and columns, and a list of samples needs columns of x, y and the value", MaxSamples)
	}
	f, err := allocate(t.width, rows)
	if err != nil {
		return nil, err
	}
	columns, j := make([]int, t.width), 0
	for k := range columns {
		columns[k] = k
	}
	err = t.eachRow(t.width, t.width, func(r row) error {
		if j++; j > rows {
			return errChanged
		}
		return r.read(f.Row(j-1), columns)
	})
	if err == nil && j < rows {
		err = errChanged
	}
	if err != nil {
		return nil, err
	}
	return f, checkShape(t.width, rows)
}
