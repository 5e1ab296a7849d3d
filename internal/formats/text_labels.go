package formats

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
)

// labels is what the first row and the first column of a table would be, if they held positions.
type labels struct {
	corner        string    // the cell that they share
	columns, rows []float64 // NaN where one is not a number
}

// cornerLabels takes the first row to be labels. R leaves out the corner, so that row may be one cell short.
func cornerLabels(t *table) labels {
	cells := t.firstCells[min(t.margin, len(t.firstCells)):]
	if len(cells) == t.breadth()-1 && t.uneven && t.narrowest >= t.width {
		cells = slices.Insert(slices.Clone(cells), 0, "")
	}
	if len(cells) != t.breadth() || len(cells) < 3 || t.rows < 3 {
		return labels{}
	}
	return labels{
		corner:  plainText(cells[0]),
		columns: numbersOf(cells[1:]),
		rows:    t.column(t.margin).values[1:],
	}
}

func isEven(values []float64) bool {
	_, _, err := labelledAxis("", values, scale{factor: 1})
	return err == nil
}

func (l labels) areEven() bool { return isEven(l.columns) && isEven(l.rows) }

// blendIn reports whether the first row and column carry on the values next to them, as those of a smooth field do.
func (l labels) blendIn(t *table) bool {
	var down, across trend
	for i, label := range l.columns[:min(len(l.columns), keptColumns-t.margin-1)] {
		values := t.column(t.margin + 1 + i).values
		down.add(label, values[1], values[2])
	}
	second, third := t.column(t.margin+1).values, t.column(t.margin+2).values
	for j := 1; j < min(len(second), len(third)); j++ {
		across.add(l.rows[j-1], second[j], third[j])
	}
	return down.isStraight() && across.isStraight()
}

// trend sums the first and the second differences of runs of three values.
type trend struct{ slope, bend float64 }

func (t *trend) add(a, b, c float64) {
	bend := math.Abs(a - 2*b + c)
	if !math.IsNaN(bend) {
		t.slope += math.Abs(c - b)
		t.bend += bend
	}
}

func (t trend) isStraight() bool { return t.bend <= t.slope/2 }

// hasLabels reports whether a table shows by its corner that it has labels: that is empty, or a word,
// or the number of columns, as gnuplot has it.
func hasLabels(t *table) bool {
	if hasSerialTitles(t) {
		return true
	}
	l := cornerLabels(t)
	if !isMonotonic(l.columns) || !t.complete {
		return false
	}
	corner, isValue := parseNumber([]byte(l.corner))
	switch {
	case !isValue || l.corner == "" && hasNamedRows(t):
		return whyUnreadable([]byte(l.corner)) == "" && (isMonotonic(l.rows) || hasNamedRows(t))
	case !isMonotonic(l.rows) || l.blendIn(t):
		return false
	case l.corner == "":
		return true
	}
	// A small matrix may have that number in its corner by chance.
	return corner == float64(len(l.columns)) && (corner > 3 || corner == 3 && l.areEven())
}

func hasRowLabels(t *table) bool { return isMonotonic(t.column(t.margin).values) || hasNamedRows(t) }

func hasNamedRows(t *table) bool {
	first := t.column(t.margin)
	return first.hasWords && !slices.ContainsFunc(first.values[1:], isPosition)
}

// hasSerialTitles reports whether the line above the rows is like R's "", "V1", "V2", over a column of row names.
func hasSerialTitles(t *table) bool {
	if len(t.preamble) == 0 || t.breadth() < 3 {
		return false
	}
	h := parseTitles(splitText(t.preamble[len(t.preamble)-1].text, t.separator))
	hasCorner := len(h) == t.width && (h[t.margin].text == "" || rowTitle.MatchString(h[t.margin].name))
	lacksCorner := len(h) == t.width-1 && (counts(t.column(0).values) || hasNamedRows(t))
	if !hasCorner && !lacksCorner {
		return false
	}
	return hasRowLabels(t) && h[len(h)-(t.breadth()-1):].areSerial()
}

var (
	rowTitle = regexp.MustCompile(`^(?i:[xy]|index|row|unnamed: 0)$`)
	// cornerAxes matches a corner such as y\x, which names the axis of the rows first, and then gives any unit.
	cornerAxes = regexp.MustCompile(`^(?i)([xy])\b\s*(?:[\\/|]\s*[xy]\b)?(.*)`)
)

func openLabelled(t *table) (contents, error) {
	m, err := labelledMatrix(t)
	if err != nil {
		return contents{}, err
	}
	if err := m.checkCells(); err != nil {
		return contents{}, err
	}
	return m.contents(), nil
}

func labelledMatrix(t *table) (*matrix, error) {
	top := numbersOf(t.firstCells[min(t.margin, len(t.firstCells)):])
	l := cornerLabels(t)
	switch {
	case hasSerialTitles(t) || t.isTitled() && hasRowLabels(t) && !hasLabels(t):
		return withoutLabels(t, 0, 1, "without the labels in its first column")
	case len(top) == t.breadth() && isEven(top) && !hasLabels(t):
		return withoutLabels(t, 1, 0, "without the labels in its first row")
	case l.columns == nil || hasNamedRows(t) || countsFrom(0, l.columns) && countsFrom(0, l.rows):
		return withoutLabels(t, 1, 1, "without the labels in its first row and column")
	}
	m, err := withoutLabels(t, 1, 1, "")
	if err != nil {
		return nil, err
	}
	return m, l.place(m)
}

// withoutLabels returns the matrix that is left when so many rows, 0 or 1, and columns are dropped.
func withoutLabels(t *table, rows, columns int, detail string) (*matrix, error) {
	m, err := newMatrix(t, t.breadth()-columns, t.rows-rows)
	if err != nil {
		return nil, err
	}
	m.labelRow = rows > 0
	m.title.unit = t.remarked(valueRemark)
	m.details = []string{detail}
	return m, nil
}

// place takes the labels as positions. The corner, or a remark, may give their unit.
func (l labels) place(m *matrix) error {
	corner := l.corner
	turned := false
	if parts := cornerAxes.FindStringSubmatch(corner); parts != nil {
		turned = strings.EqualFold(parts[1], "x")
		corner = parts[1] + parts[2]
	}
	positions := parseTitle(corner)
	if isLength(corner) {
		positions.unit = corner
	}
	if !isLength(positions.unit) && !cornerAxes.MatchString(corner) { // the corner names the quantity
		m.title.unit = cmp.Or(positions.unit, m.title.unit)
		positions = title{}
	}
	positions.unit = cmp.Or(positions.unit, m.remarked(axisRemarks["x"]))
	toMetres, err := positionScale(positions)
	if err != nil {
		return err
	}
	detail := "with x from its first row and y from its first column"
	if turned {
		detail = "with x from its first column and y from its first row"
	}
	if positions.unit != "" {
		detail += fmt.Sprintf(" (%s)", positions.unit)
	}
	m.details = []string{detail}
	m.lengthUnit = positions.unit
	return m.place(l.columns, l.rows, toMetres, turned)
}
