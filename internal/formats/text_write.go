package formats

import (
	"io"
	"strconv"
	"strings"

	"fieldlab/sim/field"
)

// appendNumber writes the shortest digits that read back to the same float64.
func appendNumber(text []byte, v float64, after byte) []byte {
	return append(strconv.AppendFloat(text, v, 'g', -1, 64), after)
}

func writeText(w io.Writer, f *field.Field, csv bool) error {
	var text []byte
	separator := byte('\t')
	if csv {
		text, separator = []byte("x,y,value\n"), ','
	}
	xs := make([][]byte, f.X.N)
	for i := range xs {
		xs[i] = appendNumber(nil, f.X.At(i), separator)
	}
	for j := range f.Y.N {
		y := appendNumber(nil, f.Y.At(j), separator)
		for i, v := range f.Row(j) {
			text = appendNumber(append(append(text, xs[i]...), y...), v, '\n')
		}
		if !csv {
			text = append(text, '\n')
		}
		if _, err := w.Write(text); err != nil {
			return err
		}
		text = text[:0]
	}
	return nil
}

// Table is named columns of numbers, all of one length.
type Table struct {
	Names   []string
	Columns [][]float64
}

// CutTable returns the columns s, x, y and value of a cut.
func CutTable(c field.Cut) Table {
	t := Table{[]string{"s", "x", "y", "value"}, [][]float64{nil, nil, nil, c.Values}}
	for k := range c.Values {
		for column, v := range [3]float64{c.Distance(k), c.At(k).X, c.At(k).Y} {
			t.Columns[column] = append(t.Columns[column], v)
		}
	}
	return t
}

// Write writes the table in a format of [Readable]. Only CSV has a plain header; other text has it as a comment.
func (t Table) Write(w io.Writer, extension string) error {
	if extension == ".npy" {
		var values []float64
		for k := range t.Columns[0] {
			for _, column := range t.Columns {
				values = append(values, column[k])
			}
		}
		return writeNPY(w, len(t.Columns), values, field.Float64)
	}
	text, separator := []byte("# "), "\t"
	if extension == ".csv" {
		text, separator = nil, ","
	}
	if _, err := w.Write(append(text, strings.Join(t.Names, separator)+"\n"...)); err != nil {
		return err
	}
	for k := range t.Columns[0] {
		text = text[:0]
		for _, column := range t.Columns {
			text = appendNumber(text, column[k], separator[0])
		}
		text[len(text)-1] = '\n'
		if _, err := w.Write(text); err != nil {
			return err
		}
	}
	return nil
}
