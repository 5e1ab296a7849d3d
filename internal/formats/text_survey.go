package formats

import (
	"math"
	"slices"

	"fieldlab/sim/field"
)

// keptColumns is how many columns, from the left, a survey looks into.
const keptColumns = 64

// survey is what the first rows show, down to one more than a matrix may have.
type survey struct {
	rows       int  // that are not empty
	complete   bool // whether those are all
	last       int  // the line of the last
	emptyRows  int  // between the first and the last
	emptyBelow int
	comment    int // the line of the first comment between two rows, or 0

	margin    int // columns at the left that are empty
	width     int // the most cells that a row fills
	widest    int // the line of such a row
	narrowest int // the fewest cells in a row after the first, empty ones included
	uneven    bool

	columns  map[int]*column // some of them
	marks    marks
	pairings map[[2]int]pairing // of the columns that have been compared
}

// column is the start of a column.
type column struct {
	values   []float64 // NaN where there is no number
	numeric  bool      // some cell is meant as a number
	hasWords bool
	hasText  bool // some cell is not empty
}

// takeSurvey looks into the first [keptColumns] columns, and some others.
func (t *table) takeSurvey(others ...int) error {
	s := &surveyor{table: t, others: others}
	t.survey = survey{
		complete:  true,
		narrowest: math.MaxInt,
		columns:   map[int]*column{},
		pairings:  map[[2]int]pairing{},
	}
	err := t.eachRow(s.visit)
	for t.margin < min(t.width, keptColumns)-1 && !t.column(t.margin).hasText {
		t.margin++
	}
	return err
}

// surveyor is a survey that is under way.
type surveyor struct {
	*table
	others      []int
	kept        []int // the columns that have been met and are looked into
	met         int   // columns
	firstLength int   // cells in the first row
	pending     int   // the line of the first comment below a row
}

func (s *surveyor) visit(r *row) error {
	if r.filled == 0 {
		s.skip(r)
		return nil
	}
	if s.rows == 0 {
		s.firstCells = asStrings(r.cells[:r.filled])
		s.firstLength = len(r.cells)
	}
	s.measure(r)
	s.keep(r)
	s.rows++
	s.last = r.line
	s.comment = s.pending
	s.emptyRows += s.emptyBelow
	s.emptyBelow = 0
	if s.rows > MaxSamples+1 { // a labelled matrix has a row of labels
		s.complete = false
		return errEnough
	}
	return nil
}

func (s *surveyor) skip(r *row) {
	if s.isEmptyRow(r) {
		s.emptyBelow++
	}
	if s.pending == 0 && isComment(r.text) {
		s.pending = r.line
	}
}

// measure notes the length of a row. A stray line of words says nothing about the table, and is refused later.
func (s *surveyor) measure(r *row) {
	if len(r.cells) != s.firstLength {
		s.uneven = true
		if !tallyOf(r.cells[:min(2, len(r.cells))]).isRow() && !tallyOf(r.cells).isRow() {
			return
		}
	}
	if s.rows > 0 {
		s.narrowest = min(s.narrowest, len(r.cells))
	}
	if r.filled > s.width {
		s.width = r.filled
		s.widest = r.line
	}
}

// keep adds a row to the columns that are looked into.
func (s *surveyor) keep(r *row) {
	for ; s.met < s.width; s.met++ {
		if s.met < keptColumns || slices.Contains(s.others, s.met) {
			s.kept = append(s.kept, s.met)
			s.columns[s.met] = &column{values: slices.Repeat([]float64{math.NaN()}, s.rows)}
		}
	}
	for _, k := range s.kept {
		var cell []byte
		if k < len(r.cells) {
			cell = r.cells[k]
		}
		if s.columns[k].add(cell) {
			s.marks.note(r.line, k, cell)
		}
	}
}

// add appends a cell, and reports whether it is a number.
func (c *column) add(cell []byte) bool {
	v, ok := parseNumber(cell)
	if !ok {
		v = math.NaN()
		c.numeric = c.numeric || whyUnreadable(cell) != ""
		c.hasWords = true
	}
	c.values = append(c.values, v)
	c.hasText = c.hasText || len(cell) > 0
	c.numeric = c.numeric || !math.IsNaN(v)
	return !math.IsNaN(v)
}

// column returns the start of a column. One that was not looked into is taken to hold numbers, but has no values.
func (s *survey) column(k int) *column {
	if c, ok := s.columns[k]; ok {
		return c
	}
	return &column{numeric: k < s.width, hasText: k < s.width}
}

// isRegular reports whether all rows have as many cells, and no column is empty throughout.
func (s *survey) isRegular() bool {
	for _, c := range s.columns {
		if !c.hasText {
			return false
		}
	}
	return !s.uneven
}

// breadth returns the number of columns, without the margin.
func (s *survey) breadth() int { return s.width - s.margin }

// counts reports whether some values are 0, 1, 2 … or 1, 2, 3 …
func counts(values []float64) bool { return countsFrom(0, values) || countsFrom(1, values) }

func countsFrom(first float64, values []float64) bool {
	for k, v := range values {
		if v != first+float64(k) {
			return false
		}
	}
	return len(values) > 0
}

func allWhole(values []float64) bool {
	return len(values) > 0 && !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) })
}

// span returns the distance from the lowest finite value to the highest, or 0 if there is none.
func span(values []float64) float64 {
	r := field.RangeOf(values)
	return max(r.Max-r.Min, 0)
}

// isMonotonic reports whether there are two values at least, and they only rise or only fall.
func isMonotonic(values []float64) bool {
	rises, falls := 0, 0
	for k := 1; k < len(values); k++ {
		if values[k] > values[k-1] {
			rises++
		}
		if values[k] < values[k-1] {
			falls++
		}
	}
	return len(values) > 1 && max(rises, falls) == len(values)-1
}

// numbersOf reads some cells, with NaN for those that are not numbers.
func numbersOf(cells []string) []float64 {
	var c column
	for _, cell := range cells {
		c.add([]byte(cell))
	}
	return c.values
}
