package formats

import (
	"io"
	"strings"

	"fieldlab/sim/field"
)

// Table is named columns of numbers, all of one length.
type Table struct {
	Names   []string
	Columns [][]float64
}

// CutTable returns the columns s, x, y and value of a cut. For an arc, a column of angles follows them.
func CutTable(c field.Cut) Table {
	var distances, xs, ys, angles []float64
	for k := range c.Values {
		distances = append(distances, c.Distance(k))
		xs = append(xs, c.At(k).X)
		ys = append(ys, c.At(k).Y)
		angles = append(angles, c.Angle(k))
	}
	t := Table{
		Names:   []string{"s", "x", "y", "value"},
		Columns: [][]float64{distances, xs, ys, c.Values},
	}
	if c.IsArc() {
		t.Names = append(t.Names, "angle")
		t.Columns = append(t.Columns, angles)
	}
	return t
}

// Write writes the table in a format of [Tables]. Only CSV has a plain header; other text has it as a comment.
func (t Table) Write(w io.Writer, extension string) error {
	switch extension {
	case ".npy":
		return writeNPY(w, len(t.Columns), t.byRows(), field.Float64)
	case ".csv":
		return t.writeText(w, "", ',')
	}
	return t.writeText(w, "# ", '\t')
}

func (t Table) byRows() []float64 {
	values := make([]float64, 0, len(t.Columns)*len(t.Columns[0]))
	for k := range t.Columns[0] {
		for _, column := range t.Columns {
			values = append(values, column[k])
		}
	}
	return values
}

func (t Table) writeText(w io.Writer, headerMark string, separator byte) error {
	header := headerMark + strings.Join(t.Names, string(separator)) + "\n"
	if _, err := io.WriteString(w, header); err != nil {
		return err
	}
	var text []byte
	for k := range t.Columns[0] {
		text = text[:0]
		for _, column := range t.Columns {
			text = appendNumber(text, column[k], separator)
		}
		text[len(text)-1] = '\n'
		if _, err := w.Write(text); err != nil {
			return err
		}
	}
	return nil
}

// CellText keeps a spreadsheet from taking a user's words, such as -top.charge, for a formula of its own.
func CellText(text string) string {
	if strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}
