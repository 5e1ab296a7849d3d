package formats

import (
	"io"
	"strconv"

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
		text = []byte("x,y,value\n")
		separator = ','
	}
	xs := make([][]byte, f.X.N)
	for i := range xs {
		xs[i] = appendNumber(nil, f.X.At(i), separator)
	}
	for j := range f.Y.N {
		y := appendNumber(nil, f.Y.At(j), separator)
		for i, v := range f.Row(j) {
			text = append(text, xs[i]...)
			text = append(text, y...)
			text = appendNumber(text, v, '\n')
		}
		if !csv { // gnuplot ends a row with a blank line
			text = append(text, '\n')
		}
		if _, err := w.Write(text); err != nil {
			return err
		}
		text = text[:0]
	}
	return nil
}
