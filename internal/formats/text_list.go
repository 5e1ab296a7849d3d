package formats

import (
	"cmp"
	"errors"
	"regexp"
	"slices"

	"fieldlab/sim/field"
)

var axisLetters = []string{"x", "y", "z"}

var (
	errCurve  = errors.New("it is a curve, not a field, which needs two columns of positions and one of values")
	errLine   = errors.New("its points lie along a line: it is a curve, not a field")
	errVolume = errors.New("its points do not lie in one plane along the axes: export such a plane")
)

// list is a table with a row for each sample, in any order. A layout fills in the first group of fields.
type list struct {
	*table
	titles  titles // one for each column
	axes    []int  // the columns of x, y and perhaps z
	zIsAxis bool   // z is known to be a position, and cannot be a quantity
	spare   func(column int) bool
	mask    *int // a column that is 0 where a sample has no value

	plane  [2]int // the columns that become the field's x and y
	scales [2]scale
	least  int // cells in a row
	grid   field.Grid
	count  int // of all rows, once the grid is known
}

// newList returns a list with a copy of some titles, which may be nil.
func newList(t *table, h titles) *list {
	own := make(titles, max(len(h), t.width))
	copy(own, h)
	return &list{table: t, titles: own, spare: func(int) bool { return false }}
}

// namedAxes returns the columns that are titled x, y and perhaps z. Those of x and y must be there.
func (h titles) namedAxes() []int {
	axes := []int{h.axis("x"), h.axis("y"), h.axis("z")}
	if axes[2] < 0 {
		return axes[:2]
	}
	return axes
}

func openList(t *table) (contents, error) {
	if t.misfit != nil {
		return contents{}, t.misfit
	}
	l := newList(t, t.titles)
	if t.titles.namesAxes() {
		l.axes = t.titles.namedAxes()
		return l.open()
	}
	x, y, _ := t.guessAxes()
	l.axes = []int{x, y}
	if x == l.titles.axis("z") && (y == l.titles.axis("x") || y == l.titles.axis("y")) {
		l.axes = []int{y, x} // a plane has its axes in the order x, y, z, whatever that of the columns
	}
	l.spare = func(column int) bool { return column < y && span(t.column(column).values) == 0 }
	return l.open()
}

func (l *list) open() (contents, error) {
	if len(l.axes) < 2 || len(l.titles)-l.margin < 3 || slices.Max(l.axes) >= len(l.titles) {
		return contents{}, cmp.Or(l.unreadableInFirstRow(), errCurve)
	}
	if slices.Max(l.axes) >= keptColumns {
		if err := l.takeSurvey(l.axes...); err != nil {
			return contents{}, err
		}
	}
	l.addUnits(l.titles, l.axes)
	if err := l.choosePlane(); err != nil {
		return contents{}, err
	}
	columns := l.quantities()
	if len(columns) == 0 {
		return contents{}, errors.New("its rows hold positions, but no value")
	}
	// Only notes at the end of a row may be left out: any other gap could shift the cells after it.
	l.least = 1 + max(l.plane[0], l.plane[1])
	for k := l.least; k < l.width; k++ {
		if l.column(k).numeric {
			l.least = k + 1
		}
	}
	// Where that is quick, a file that is no grid is refused before a column is asked for.
	if l.complete || l.pairing(l.plane[0], l.plane[1]).pairs == 0 {
		if err := l.findGrid(); err != nil {
			return contents{}, err
		}
	}
	return contents{columns: columns, read: l.read}, nil
}

// unreadableInFirstRow reports a cell that may be several numbers, and so the reason why there seem to be few columns.
func (t *table) unreadableInFirstRow() error {
	for k, cell := range t.firstCells {
		_, ok := parseNumber([]byte(cell))
		if !ok && whyUnreadable([]byte(cell)) != "" {
			return notANumber(place{t.first, k, cell})
		}
	}
	return nil
}

// flatAxis returns which of x, y and z is constant but for rounding, or −1.
func (l *list) flatAxis() int {
	const rounding = 1e-4 // of the other axes' spans
	var spans [3]float64
	for k, column := range l.axes {
		s, _ := positionScale(l.titles[column]) // a unit that is no length leaves it as it is
		spans[k] = s.apply(span(l.column(column).values))
	}
	for _, k := range []int{2, 1, 0} {
		allowed := rounding * min(spans[(k+1)%3], spans[(k+2)%3])
		if !l.zIsAxis { // z may be a quantity of any size, and says nothing of the others
			allowed = 1e-12 * max(spans[0], spans[1])
		}
		if spans[k] == 0 || spans[k] <= allowed {
			return k
		}
	}
	return -1
}

// choosePlane leaves out the axis along which nothing varies. Where z varies over x and y, it may be a quantity.
func (l *list) choosePlane() error {
	plane := l.axes[:2]
	if len(l.axes) == 3 && len(l.titles) > 3 {
		flat := l.flatAxis()
		if flat < 0 && (l.zIsAxis || l.repeatsPoints()) {
			return errVolume
		}
		if flat >= 0 {
			plane = slices.Delete(slices.Clone(l.axes), flat, flat+1)
			alreadySpare := l.spare
			l.spare = func(column int) bool { return column == l.axes[flat] || alreadySpare(column) }
		}
	}
	l.plane = [2]int(plane)
	for k, column := range l.plane {
		s, err := positionScale(l.titles[column])
		if err != nil {
			return err
		}
		l.scales[k] = s
	}
	return nil
}

// repeatsPoints reports whether most pairs of x and y come more than once, as they do in a volume.
func (l *list) repeatsPoints() bool {
	p := l.pairing(l.axes[0], l.axes[1])
	return p.pairs > 0 && 3*p.pairs <= 2*p.rows
}

func (l *list) quantities() []Column {
	var columns []Column
	for k, t := range l.titles {
		isPosition := slices.Contains(l.plane[:], k) || l.zIsAxis && slices.Contains(l.axes, k)
		if isPosition || k < l.margin {
			continue
		}
		c := columnOf(k, t)
		c.Spare = !l.column(k).numeric || l.spare(k) || l.isIndex(k)
		columns = append(columns, c)
	}
	return columns
}

var indexTitle = regexp.MustCompile(`^(?i:#|i|j|k|n|nr|no\.?|id|idx|index|row|node(?: ?number)?|unnamed: 0)$`)

func (l *list) isIndex(column int) bool {
	values := l.column(column).values
	name := l.titles[column].name
	switch {
	case column == l.margin && (name == "" || indexTitle.MatchString(name)):
		return allWhole(values)
	case column == l.margin || name == "":
		return counts(values)
	}
	return indexTitle.MatchString(name) && allWhole(values)
}
