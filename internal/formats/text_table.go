package formats

import (
	"errors"
	"fmt"
	"io"
	"regexp"
)

// The most that may stand above the first row.
const (
	maxPreambleLines = 1000
	maxPreambleBytes = 2 * maxLineBytes
)

// table is rows of cells below some lines of words. It is read afresh for each purpose, so that little of it is kept.
type table struct {
	source     io.ReadSeeker
	preamble   []line // the titles and comments above the rows
	emptyAbove int    // rows of empty cells there
	first, end int    // the lines of the rows are in [first, end)
	separator  byte
	firstCells []string // of the first row, without any empty ones at its end
	survey

	titles  titles // of the columns, or nil
	misfit  error  // why a line that names x and y gives no titles
	heading string // says what a line of numbers above the rows is, if there is one
	stated  int    // how many samples the file says that it has, or 0
}

// openTable finds and surveys the rows that start among the lines [from, end).
func openTable(source io.ReadSeeker, from, end int) (*table, error) {
	t := &table{source: source, end: end}
	if err := t.findFirstRow(from); err != nil {
		return nil, err
	}
	if err := t.takeSurvey(); err != nil {
		return nil, err
	}
	if t.separator == '\t' && !t.isRegular() {
		// The tabs may only be there to align the columns.
		spaced := *t
		spaced.separator = ' '
		if spaced.takeSurvey() == nil && spaced.isRegular() {
			t = &spaced
		}
	}
	t.shortenPreamble()
	t.titles, t.misfit = t.findTitles()
	return t, nil
}

// shortenPreamble cuts off lines that are far too long to be titles, since many patterns are tried on them.
func (t *table) shortenPreamble() {
	longest := 4096 + 256*t.width
	for k, l := range t.preamble {
		t.preamble[k].text = l.text[:min(len(l.text), longest)]
	}
}

var (
	// ornament matches a line that says nothing: a rule, or only separators and comment marks.
	ornament = regexp.MustCompile(`^(?:[-=_*+:\s;|,#%]*(?:---|===|___|\*\*\*)[-=_*+:\s;|,#%]*|[\s;|,#%]*)$`)
	// dashes matches the row, below some titles, which says that no column has a unit.
	dashes = regexp.MustCompile(`^(?:"?-"?[\s;|,]+)+"?-"?\s*$`)
)

func (t *table) findFirstRow(from int) error {
	size := 0
	err := eachLine(t.source, from, t.end, func(number int, text []byte) error {
		if len(text) == 0 {
			return nil
		}
		separator, cells := bestSplit(withoutComment(text))
		isUnitless := len(t.preamble) > 0 && dashes.Match(text)
		switch {
		case isUnitless || len(cells) > 1 && filled(cells) == 0:
			t.emptyAbove++
		case tallyOf(cells).isRow():
			t.first = number
			t.separator = separator
			return errEnough
		case !ornament.Match(text):
			t.preamble = append(t.preamble, line{number, plainText(string(text))})
			size += len(text)
		}
		if len(t.preamble) > maxPreambleLines || size > maxPreambleBytes {
			return fmt.Errorf("it holds no rows of numbers in its first %d lines", number)
		}
		return nil
	})
	if err == nil && t.first == 0 {
		return errors.New("it holds no rows of numbers")
	}
	return err
}

// row is a line of cells, which are valid until the next is read.
type row struct {
	line   int
	text   []byte
	cells  [][]byte
	filled int // cells without any empty ones at the end
}

// eachRow visits every line from the first row on: blank ones and comments too, in which no cell is filled.
func (t *table) eachRow(visit func(*row) error) error {
	var r row
	return eachLine(t.source, t.first, t.end, func(number int, text []byte) error {
		r.line = number
		r.text = text
		r.cells = split(r.cells[:0], withoutComment(text), t.separator)
		r.filled = filled(r.cells)
		return visit(&r)
	})
}

func (r *row) number(column int) (float64, error) {
	v, ok := parseNumber(r.cells[column])
	if !ok {
		return 0, notANumber(r.place(column))
	}
	return v, nil
}

func (r *row) place(column int) place { return place{r.line, column, string(r.cells[column])} }

// isEmptyRow reports whether a line is a whole row of empty cells, and not merely blank.
func (t *table) isEmptyRow(r *row) bool {
	return r.filled == 0 && len(r.cells) >= max(2, len(t.firstCells))
}

// checkWidth reports a row that has fewer cells than least, or more values than most.
func (t *table) checkWidth(r *row, least, most int) error {
	if len(r.cells) >= least && r.filled <= most {
		return nil
	}
	for column := range r.cells {
		if _, err := r.number(column); err != nil {
			return err
		}
	}
	const unequal = "line %d has %d values, but line %d has %d: %.40q"
	return fmt.Errorf(unequal, r.line, r.filled, t.widest, t.width, r.text)
}

// section is a part of a file that holds one matrix.
type section struct {
	from, end int
	comments  []line // the first few
}

// sections divides the file at each comment that matches a pattern. What precedes the first is left out.
func (t *table) sections(start *regexp.Regexp) ([]section, error) {
	const mostSections, mostComments, mostBytes = 100_000, 8, 200
	var all []section
	err := eachLine(t.source, 1, t.end, func(number int, text []byte) error {
		if !isComment(text) {
			return nil
		}
		comment := line{number, plainText(string(text[:min(len(text), mostBytes)]))}
		if start.MatchString(comment.text) {
			all = append(all, section{from: number, end: t.end})
		}
		if len(all) > mostSections {
			return fmt.Errorf("it holds more than %d matrices: export fewer", mostSections)
		}
		if len(all) > 0 && len(all[len(all)-1].comments) < mostComments {
			current := &all[len(all)-1]
			current.comments = append(current.comments, comment)
		}
		return nil
	})
	for k := 1; k < len(all); k++ {
		all[k-1].end = all[k].from
	}
	return all, err
}
