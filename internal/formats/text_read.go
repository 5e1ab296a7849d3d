package formats

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"fieldlab/sim/field"
)

var errChanged = errors.New("it changed while it was being read: try again")

// contents is what a layout finds in a table.
type contents struct {
	columns []Column // one at least
	read    func(Column) (*result, error)
}

// result is one quantity of a file.
type result struct {
	field    *field.Field
	details  []string // of how it was read, each to follow a comma
	warnings []string
}

func openText(source io.ReadSeeker, size int64) (*table, error) {
	if size > MaxTextBytes {
		return nil, fmt.Errorf("a text file may have at most %d GiB: use .npy", MaxTextBytes>>30)
	}
	t, err := openTable(source, 1, math.MaxInt)
	if err != nil {
		return nil, err
	}
	return t.belowNumericHeading(), nil
}

func readText(source io.ReadSeeker, size int64, choice Choice) (*Reading, error) {
	t, err := openText(source, size)
	if err != nil {
		return nil, err
	}
	l := layoutOf(t, choice.Layout)
	found, err := readAs(l, t, choice)
	if err != nil {
		return nil, withMatrixAsRemedy(err, l, t, choice)
	}
	r := &Reading{
		Field:    found.field,
		How:      describe(l.name, found.field, found.details),
		Warnings: found.warnings,
	}
	if choice.Layout == "" && l.doubt != nil {
		r.Warnings = append(r.Warnings, l.doubt(t).warnings(choice.Via)...)
	}
	return r, nil
}

func readAs(l layout, t *table, choice Choice) (*result, error) {
	markWarnings, err := t.marks.check()
	if err != nil {
		return nil, err
	}
	c, err := l.open(t)
	if err != nil {
		return nil, err
	}
	column, err := choice.pick(c.columns)
	if err != nil {
		return nil, err
	}
	found, err := c.read(column)
	if err != nil {
		return nil, err
	}
	found.warnings = append(found.warnings, markWarnings...)
	if choice.Column != "" && choice.matches(c.columns) == nil {
		found.warnings = append(found.warnings, choice.idleColumn())
	}
	return found, nil
}

// withMatrixAsRemedy adds to the failure of a layout that was only a guess that the file could be a plain matrix.
func withMatrixAsRemedy(err error, l layout, t *table, choice Choice) error {
	_, isChoice := errors.AsType[*ChoiceError](err)
	if isChoice || !l.guessed || choice.Layout != "" {
		return err
	}
	if _, failure := openMatrix(t); failure != nil {
		return err
	}
	return needsChoice("%v. If it is a plain matrix, use %s", err, choice.Via.layout(Matrix))
}

func inspectText(source io.ReadSeeker, size int64, choice Choice) (Offer, error) {
	t, err := openText(source, size)
	if err != nil {
		return Offer{}, err
	}
	offer := Offer{Layout: layoutOf(t, choice.Layout).kind}
	for _, kind := range Layouts {
		c, err := layoutOf(t, kind).open(t)
		if err != nil {
			continue
		}
		offer.Layouts = append(offer.Layouts, kind)
		if kind == offer.Layout && (len(c.columns) > 1 || c.columns[0].Title != "") {
			offer.Columns = withKeys(c.columns)
			taken, _ := choice.pick(offer.Columns) // which has no key if there is none to take
			offer.Column = taken.Key
		}
	}
	offer.Lines, err = t.firstLines()
	return offer, err
}

// firstLines returns the start of the file, down to a few rows of numbers, cut to a width that can be shown.
func (t *table) firstLines() ([]string, error) {
	const rows, mostLines, mostRunes = 8, 40, 200
	var lines []string
	err := eachLine(t.source, 1, min(t.first+rows, mostLines), func(_ int, text []byte) error {
		lines = append(lines, strings.ToValidUTF8(fmt.Sprintf("%.*s", mostRunes, text), unreadable))
		return nil
	})
	return lines, err
}
