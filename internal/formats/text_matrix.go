package formats

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize/english"

	"fieldlab/sim/field"
)

// matrix is a table whose cells are values, but for labels in its first row and its first columns.
// The value in column i of row j becomes sample rowStart(j) + offsets[i].
type matrix struct {
	*table
	title     title
	labelRow  bool // the first row holds no values
	left      int  // nor do so many columns
	keepEmpty bool // a row of empty cells is a row of NaN
	count     int  // rows of values

	grid       field.Grid
	placed     bool   // the grid is in metres
	lengthUnit string // that the file gives its positions in
	offsets    []int
	rowStart   func(j int) int
	details    []string
}

// newMatrix returns a matrix of so many columns and rows of values, with no positions.
func newMatrix(t *table, nx, ny int) (*matrix, error) {
	if !t.complete || nx > MaxSamples {
		return nil, fmt.Errorf("a matrix may have at most %d rows and columns", MaxSamples)
	}
	if err := checkShape(nx, ny); err != nil {
		return nil, err
	}
	m := &matrix{
		table:    t,
		left:     t.width - nx,
		count:    ny,
		grid:     indices(nx, ny),
		offsets:  make([]int, nx),
		rowStart: func(j int) int { return j * nx },
	}
	for i := range m.offsets {
		m.offsets[i] = i
	}
	return m, nil
}

func plainMatrix(t *table) (*matrix, error) {
	m, err := newMatrix(t, t.breadth(), t.rows+t.emptyRows)
	if err != nil {
		return nil, err
	}
	m.keepEmpty = true
	m.title.unit = t.remarked(valueRemark)
	m.details = []string{"its first row at the lowest y"}
	return m, m.checkCells()
}

func openMatrix(t *table) (contents, error) {
	m, err := plainMatrix(t)
	if err != nil {
		return contents{}, err
	}
	return m.contents(), nil
}

func (m *matrix) contents() contents {
	return contents{
		columns: []Column{{Number: 1}},
		read:    func(Column) (*result, error) { return m.read() },
	}
}

// checkCells finds the line at fault, if the survey has shown that there is one.
func (m *matrix) checkCells() error {
	suspect := m.uneven
	for k := m.left; k < min(m.width, keptColumns); k++ {
		suspect = suspect || m.column(k).hasWords
	}
	if !suspect {
		return nil
	}
	return m.eachValue(func(int, float64) {})
}

// place gives the matrix the positions of its columns and its rows. If it is turned, its rows run along y.
func (m *matrix) place(columns, rows []float64, toMetres scale, turned bool) error {
	names := [2]string{"x", "y"}
	if turned {
		names = [2]string{"y", "x"}
	}
	across, is, err := labelledAxis(names[0], columns, toMetres)
	if err != nil {
		return err
	}
	down, js, err := labelledAxis(names[1], rows, toMetres)
	if err != nil {
		return err
	}
	m.placed = true
	m.offsets = is
	if !turned {
		m.grid = field.Grid{X: across, Y: down}
		m.rowStart = func(j int) int { return js[j] * across.N }
		return nil
	}
	m.grid = field.Grid{X: down, Y: across}
	m.rowStart = func(j int) int { return js[j] }
	for i := range m.offsets {
		m.offsets[i] *= down.N
	}
	return nil
}

func (m *matrix) read() (*result, error) {
	f, err := allocate(m.grid)
	if err != nil {
		return nil, err
	}
	toSI, unit, warnings := valueScale(m.title)
	f.Unit = unit
	if m.placed {
		f.AxisUnit = "m"
	}
	err = m.eachValue(func(sample int, v float64) { f.Values[sample] = toSI.apply(v) })
	if err != nil {
		return nil, err
	}
	if m.comment > 0 {
		const warning = "line %d is a comment between two rows, and the rows on both sides are read as one matrix"
		warnings = append(warnings, fmt.Sprintf(warning, m.comment))
	}
	warnings = append(warnings, m.unusedUnits(titles{m.title, {unit: m.lengthUnit}})...)
	return &result{field: f, details: m.allDetails(), warnings: warnings}, nil
}

// eachValue visits every value, and fails unless the rows fill the grid.
func (m *matrix) eachValue(visit func(sample int, v float64)) error {
	width := m.left + len(m.offsets)
	j := 0
	err := m.eachRow(func(r *row) error {
		isGap := m.keepEmpty && r.line < m.last && m.isEmptyRow(r)
		if r.filled == 0 && !isGap || m.labelRow && r.line == m.first {
			return nil
		}
		if j == m.count {
			return fmt.Errorf("line %d is beyond the %d rows of its grid", r.line, m.count)
		}
		start := m.rowStart(j)
		j++
		if isGap {
			for _, offset := range m.offsets {
				visit(start+offset, math.NaN())
			}
			return nil
		}
		if err := m.checkWidth(r, width, width); err != nil {
			return err
		}
		for i, offset := range m.offsets {
			v, err := r.number(m.left + i)
			if err != nil {
				return err
			}
			visit(start+offset, v)
		}
		return nil
	})
	if err == nil && j < m.count {
		return fmt.Errorf("it is cut short: it has %d of the %d rows of its grid", j, m.count)
	}
	return err
}

// allDetails adds what surrounds the values to the layout's own account.
func (m *matrix) allDetails() []string {
	details := m.details
	if m.title.unit != "" {
		details = append(details, fmt.Sprintf("the values in %.40s", m.title.unit))
	}
	if m.heading != "" {
		details = append(details, m.heading)
	}
	var around []string
	note := func(count int, what string) {
		if count > 0 {
			around = append(around, english.Plural(count, what, ""))
		}
	}
	if !m.placed {
		note(len(m.preamble), "title line")
	}
	note(m.emptyAbove+m.emptyBelow, "empty row")
	note(m.margin, "empty column")
	if around != nil {
		details = append(details, "leaving out "+english.WordSeries(around, "and"))
	}
	return details
}
