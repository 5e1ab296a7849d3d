package formats

import (
	"fmt"
	"slices"
)

// This file holds all that is concluded from the numbers of a table, where its words do not say what it is.

const (
	// tallestNarrowMatrix is the most rows that a matrix of two or three columns is taken to have.
	tallestNarrowMatrix = 32
	// fewestListRows is how many rows it takes before pairs of values fill a grid other than by chance.
	fewestListRows = 6
)

// pairing is how the values of two columns are combined in the rows.
type pairing struct {
	rows   int
	xs, ys int // different values
	pairs  int // different pairs of them
}

func distinct(values []float64) int {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	return len(slices.Compact(sorted))
}

// pairing is the zero value if either column is constant, or never repeats a value.
func (t *table) pairing(x, y int) pairing {
	key := [2]int{x, y}
	if _, ok := t.pairings[key]; !ok {
		t.pairings[key] = pairingOf(t.column(x).values, t.column(y).values)
	}
	return t.pairings[key]
}

func pairingOf(xs, ys []float64) pairing {
	if len(xs) == 0 || len(ys) == 0 {
		return pairing{}
	}
	p := pairing{rows: len(xs), xs: distinct(xs), ys: distinct(ys)}
	if min(p.xs, p.ys) < 2 || max(p.xs, p.ys) == p.rows {
		return pairing{}
	}
	pairs := make([][2]float64, p.rows)
	for k := range pairs {
		pairs[k] = [2]float64{xs[k], ys[k]}
	}
	slices.SortFunc(pairs, func(a, b [2]float64) int { return slices.Compare(a[:], b[:]) })
	p.pairs = len(slices.Compact(pairs))
	return p
}

// fillsExactly reports whether two columns pair every x with every y, as far as the survey goes.
func (t *table) fillsExactly(x, y int) bool {
	p := t.pairing(x, y)
	return p.pairs == t.rows && (p.xs*p.ys == t.rows || !t.complete)
}

// fillsNearly allows for a few rows that are missing or repeated, so that they are reported.
func (t *table) fillsNearly(x, y int) bool {
	if !t.complete {
		return t.fillsExactly(x, y)
	}
	p := t.pairing(x, y)
	places := p.xs * p.ys
	if 5*places < 4*t.rows || 2*places > 3*t.rows {
		return false
	}
	if t.breadth() == 3 {
		return t.rows > 3
	}
	return 10*p.pairs >= 9*t.rows && (t.rows >= fewestListRows || t.isTitled())
}

// guessAxes returns the columns of x and y in a list whose titles do not name them, and whether they fill a grid.
// As a rule they are the first two, after any that counts the rows.
func (t *table) guessAxes() (x, y int, fill bool) {
	const searched = 6
	first := t.margin
	if t.breadth() > 3 && counts(t.column(first).values) {
		first++
	}
	if t.fillsNearly(first, first+1) {
		return first, first + 1, true
	}
	if t.rows >= fewestListRows || t.isTitled() {
		for y := first + 2; y < min(t.width, first+searched); y++ {
			for x := first; x < y; x++ {
				if t.fillsExactly(x, y) {
					return x, y, true
				}
			}
		}
	}
	return first, first + 1, false
}

// fillsGrid reports whether a table is a list beyond doubt. Without titles, no quantity may precede the positions.
func fillsGrid(t *table) bool {
	x, y, fill := t.guessAxes()
	if !fill || t.isTitled() || t.breadth() == 3 {
		return fill
	}
	for k := t.margin; k < y; k++ {
		values := t.column(k).values
		if k != x && span(values) != 0 && !counts(values) {
			return false
		}
	}
	return true
}

// hasRowsOfPoints reports whether a table has the look of points or of a curve, though it may fill no grid.
func hasRowsOfPoints(t *table) bool {
	tall := t.rows > tallestNarrowMatrix
	switch {
	case !t.complete || t.breadth() == 1:
		return true
	case t.breadth() == 2:
		first, second := t.column(t.margin).values, t.column(t.margin+1).values
		return (t.isTitled() || tall) && isMonotonic(first) && !slices.Equal(first, second)
	case t.breadth() == 3:
		return t.isTitled() || tall
	}
	// A sentence may have as many words as there are columns, but hardly as many commas.
	return t.isTitled() && t.rows > t.width && (t.separator != ' ' || tall)
}

func doubtMatrix(t *table) doubt {
	top := numbersOf(t.firstCells[min(t.margin, len(t.firstCells)):])
	x, y, fill := t.guessAxes()
	l := cornerLabels(t)
	switch {
	case fill:
		return doubt{fmt.Sprintf("columns %d and %d may be positions", x+1, y+1), List, "reads them so"}
	case t.rows > 2 && countsFrom(0, top):
		return doubt{"its first row may be labels, as pandas writes them, but is read as values", Labelled, "drops it"}
	case l.areEven() && !l.blendIn(t), l.corner == "" && (isEven(l.rows) || isEven(l.columns)):
		return doubt{"its first row and column may be positions, but are read as values", Labelled, "reads them so"}
	case t.titles != nil && !t.titles.areSerial():
		reason := fmt.Sprintf("its columns are read as those of a matrix, whatever their titles (%.40s) say", t.titles)
		return doubt{reason, Matrix, "confirms that"}
	}
	return doubtNarrow(t, Matrix)
}

func doubtLabels(t *table) doubt { return doubtNarrow(t, Labelled) }

// doubtNarrow suspects a matrix of few columns and many rows.
func doubtNarrow(t *table, kind string) doubt {
	const fewColumns = 8
	if t.breadth() > fewColumns || t.rows < 2*t.breadth() {
		return doubt{}
	}
	const reason = "its %d rows of %d values are read as a matrix, but may be a curve or scattered points"
	return doubt{fmt.Sprintf(reason, t.rows, t.breadth()), kind, "confirms the matrix"}
}

// belowNumericHeading returns the rest of a table whose first line is shown, by that rest, to be a heading:
// the size that Fortran programs write, or the numbers that pandas gives to the columns of a list.
func (t *table) belowNumericHeading() *table {
	top := numbersOf(slices.DeleteFunc(slices.Clone(t.firstCells), func(cell string) bool { return cell == "" }))
	couldBeSize := len(top) <= 3 && allWhole(top) && slices.Min(top) > 0 && (t.width < 3 || t.uneven)
	couldBeTitles := len(top) >= 3 && len(top) <= keptColumns && countsFrom(0, top) && !t.isExactList()
	if !couldBeSize && !couldBeTitles {
		return t
	}
	rest, err := openTable(t.source, t.first+1, t.end)
	if err != nil {
		return t
	}
	switch {
	case couldBeSize && rest.width != len(top) && rest.hasSize(top):
		rest.heading = fmt.Sprintf("below its size in line %d", t.first)
		rest.stated = int(product(top))
	case couldBeTitles && rest.rows >= fewestListRows && rest.isExactList():
		rest.heading = fmt.Sprintf("below the numbers of its columns in line %d", t.first)
	default:
		return t
	}
	rest.preamble = slices.Concat(t.preamble, rest.preamble)
	rest.titles, rest.misfit = rest.findTitles()
	return rest
}

func (t *table) isExactList() bool {
	x, y, _ := t.guessAxes()
	return t.fillsExactly(x, y)
}

// hasSize reports whether some counts are those of a list's rows, or of a matrix's rows and columns.
func (t *table) hasSize(size []float64) bool {
	samples := product(size)
	if !t.complete {
		return samples >= float64(t.rows) && samples <= MaxSamples*MaxSamples
	}
	isMatrix := samples == float64(t.rows*t.width) && slices.Contains(size, float64(t.width))
	return isMatrix || samples == float64(t.rows) && (namesAxes(t) || fillsGrid(t))
}

func product(values []float64) float64 {
	p := 1.0
	for _, v := range values {
		p *= v
	}
	return p
}
