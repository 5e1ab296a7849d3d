package formats

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// ErrSeveralQuantities reports text in which more than one column could be the field.
	ErrSeveralQuantities = errors.New("it lists several quantities")
	// ErrOneQuantity reports that a column was asked of a file that offers no choice.
	ErrOneQuantity = errors.New("it holds a single quantity")
)

// head is the first columns of a file, down to one row more than a matrix may have. What is not a number is NaN.
type head [][]float64

func (t *textFile) head() (head, error) {
	const maxColumns = 64
	h := make(head, min(t.width, maxColumns))
	return h, t.eachRow(1, math.MaxInt, func(r row) error {
		for k := range h {
			v, ok := 0.0, false
			if k < len(r.cells) {
				v, ok = parseNumber(r.cells[k])
			}
			if !ok {
				v = math.NaN()
			}
			h[k] = append(h[k], v)
		}
		if len(h[0]) > MaxSamples {
			return errEnough
		}
		return nil
	})
}

func (h head) all(column int, holds func(row int, v float64) bool) bool {
	for row, v := range h[column] {
		if !holds(row, v) {
			return false
		}
	}
	return true
}

func (h head) hasNumbers(column int) bool {
	return !h.all(column, func(_ int, v float64) bool { return math.IsNaN(v) })
}

// counts reports whether a column numbers the rows, from 0 or from 1.
func (h head) counts(column int) bool {
	first := h[column][0]
	return (first == 0 || first == 1) && h.all(column, func(row int, v float64) bool { return v == first+float64(row) })
}

// coordinates returns the columns of x and y, or false for a matrix.
func (h head) coordinates(titles header) (x, y int, ok bool) {
	switch {
	case titles.namesAxes():
		return titles.axis("x"), titles.axis("y"), true
	case len(h) == 3:
		// A matrix that is three wide is short.
		const tallestMatrix = 32
		return 0, 1, titles != nil || len(h[0]) > tallestMatrix || len(h[0]) > 3 && h.fillsGrid(0, 0)
	case len(h) > 3 && h.counts(0):
		x = 1
	}
	const fewestRows = 6
	return x, x + 1, len(h) > 1 && len(h[0]) >= fewestRows && h.fillsGrid(x, 0.9)
}

// fillsGrid reports whether a column and the next pair every x with every y, give or take a few rows,
// as those of a matrix are not likely to. At least some share of the pairs must be different.
func (h head) fillsGrid(x int, different float64) bool {
	xs, ys, pairs := map[float64]bool{}, map[float64]bool{}, map[[2]float64]bool{}
	for row, v := range h[x] {
		xs[v], ys[h[x+1][row]], pairs[[2]float64{v, h[x+1][row]}] = true, true, true
	}
	rows, places := len(h[x]), len(xs)*len(ys)
	if rows > MaxSamples { // too tall for a matrix; and shuffled rows fill nothing until the end
		return true
	}
	return min(len(xs), len(ys)) > 1 && 5*places >= 4*rows && 2*places <= 3*rows && float64(len(pairs)) >= different*float64(rows)
}

var indexTitle = regexp.MustCompile(`^(?i:|#|i|j|k|n|nr|no\.?|id|idx|index|row|node|unnamed: 0)$`)

// isSpare reports whether a column is an index, or the z of a plane.
func (h head) isSpare(column int, name string) bool {
	switch {
	case strings.EqualFold(name, "z"):
		return h.all(column, func(_ int, v float64) bool { return v == h[column][0] })
	case name == "" && column > 0:
		return h.counts(column)
	}
	return h.counts(column) && column == 0 || indexTitle.MatchString(name) && h.all(column, func(_ int, v float64) bool { return v == math.Trunc(v) })
}

// quantity returns the column of the field: the one that is asked for, or else the only one that can be meant.
func (h head) quantity(titles header, x, y int, asked string) (int, error) {
	var others, likely []int
	for k, t := range titles {
		if k == x || k == y {
			continue
		}
		if asked != "" && (strings.EqualFold(asked, t.name) || asked == strconv.Itoa(k+1)) {
			return k, nil
		}
		if others = append(others, k); k < len(h) && h.hasNumbers(k) && !h.isSpare(k, t.name) {
			likely = append(likely, k)
		}
	}
	named := slices.IndexFunc(titles, func(t title) bool { return strings.EqualFold(t.name, "value") })
	switch {
	case len(others) == 0 || len(h) < 3:
		return 0, errors.New("its first row holds coordinates, but no value")
	case asked != "" && len(others) == 1:
		return 0, ErrOneQuantity
	case asked != "":
		return 0, fmt.Errorf("it has no quantity %q, only the %s", asked, titles.list(others))
	case named >= 0:
		return named, nil
	case len(likely) == 1:
		return likely[0], nil
	case len(others) == 1:
		return others[0], nil
	case len(likely) == 0:
		likely = others
	}
	return 0, fmt.Errorf("%w, in %s: keep one", ErrSeveralQuantities, titles.list(likely))
}
