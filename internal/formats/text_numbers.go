package formats

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

const (
	// spreadsheetError matches #N/A, #DIV/0! and their like, in several languages.
	spreadsheetError = `#(?:[A-Z]/[A-Z]\b|NV\b|[¡¿]?\p{Lu}+(?:/0)?[!?])`
	decimal          = `(?:\d+\.?\d*|\.\d+)(?:[eEdD][-+]?\d+)?`
	fixedPoint       = `\d*\.\d+(?:[eEdD][-+]?\d+)?`
)

var (
	numberMarks = strings.NewReplacer(",", ".", "−", "-", "D", "e", "d", "e", "*^", "e", "-nan", "nan", `"`, "")
	// missingWord matches what programs and people write where there is no number.
	missingWord = regexp.MustCompile(`^"?(?:` + spreadsheetError + `|--?|[–—?.]|[-+]?1\.#(?:IND|[QS]NAN)0*(?:e\+0+)?|` +
		`(?i:n/?a|<na>|[-+]?nan[qs]?(?:\(\w*\))?|null|none|nil|missing|masked|undefined|indeterminate))"?$`)
	microsoftInfinity = regexp.MustCompile(`^([-+]?)1\.#INF0*(?:e\+0+)?$`)
	// fortranExponent matches a number whose exponent has three digits, which leave no room for the E.
	fortranExponent = regexp.MustCompile(`^([-+]?\d*\.\d+)([-+]\d{3})$`)
)

// parseNumber reads a cell. One that is empty, or holds a word for "missing", is NaN.
func parseNumber(cell []byte) (float64, bool) {
	if len(cell) == 0 {
		return math.NaN(), true
	}
	v, err := strconv.ParseFloat(string(cell), 64)
	if err == nil {
		return v, true
	}
	if bytes.HasSuffix(cell, []byte(",")) { // that comma separates cells
		return 0, false
	}
	text := numberMarks.Replace(string(cell))
	v, err = strconv.ParseFloat(text, 64)
	if err == nil {
		return v, true
	}
	if missingWord.Match(cell) {
		return math.NaN(), true
	}
	text = microsoftInfinity.ReplaceAllString(text, "${1}Inf")
	text = fortranExponent.ReplaceAllString(text, "${1}e${2}")
	v, err = strconv.ParseFloat(text, 64)
	return v, err == nil
}

const hasThousands = "has a mark between its thousands: save the numbers without one"

// unreadableNumbers lists the cells that are meant as numbers but cannot be read, each with the cause.
var unreadableNumbers = []struct {
	pattern *regexp.Regexp
	cause   string
}{
	{
		regexp.MustCompile(`^\(?[-+]?(?:` + decimal + ` ?[-+] ?)?` + decimal + `(?:[ij]|im)\)?$`),
		"is complex: save its real part, its imaginary part or its magnitude",
	},
	{
		regexp.MustCompile(`^[-+]?` + fixedPoint + `(?:-` + fixedPoint + `)+$`),
		"is several numbers that touch: write them with a space between, or in a wider format",
	},
	{regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:[,.'’\p{Zs}]\d{3})+(?:[.,]\d+)?$`), hasThousands},
	{regexp.MustCompile(`^[-+]?` + decimal + `$`), "is too large for a float64"},
}

// whyUnreadable returns the cause if a cell that cannot be read is meant as a number, and otherwise "".
func whyUnreadable(cell []byte) string {
	for _, kind := range unreadableNumbers {
		if kind.pattern.Match(cell) {
			return kind.cause
		}
	}
	return ""
}

// place is a cell, kept for a message.
type place struct {
	line, column int
	text         string
}

func (p place) String() string {
	return fmt.Sprintf("line %d, column %d: %.40q", p.line, p.column+1, p.text)
}

func notANumber(p place) error {
	cause := whyUnreadable([]byte(p.text))
	switch {
	case cause != "":
	case strings.HasPrefix(p.text, "***"):
		cause = "is a number that did not fit its Fortran format: write it in a wider one"
	case strings.HasPrefix(strings.ToUpper(p.text), "ZONE"):
		cause = "starts a second zone: export one zone at a time"
	default:
		cause = "is not a number"
	}
	return fmt.Errorf("%s %s", p, cause)
}

// tally counts the kinds of cell in a line. Empty cells are none of them.
type tally struct{ numbers, missing, words int }

func tallyOf(cells [][]byte) tally {
	var t tally
	for _, cell := range cells {
		v, ok := parseNumber(cell)
		switch {
		case len(cell) == 0:
		case ok && math.IsNaN(v):
			t.missing++
		case ok || whyUnreadable(cell) != "":
			t.numbers++
		default:
			t.words++
		}
	}
	return t
}

func (t tally) values() int { return t.numbers + t.missing }

// isRow reports whether the line is a row of values, and not a title.
func (t tally) isRow() bool { return t.numbers > t.words || t.words == 0 && t.missing > 1 }

// marks notes how the numbers of a file use commas and points, since 1,234 and 1.234 can each be read in two ways.
type marks struct{ comma, point mark }

type mark struct {
	isDecimal bool  // some number, such as 0,5, shows that
	doubtful  place // the first in which it could stand between thousands
}

var couldBeThousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)

func (m *marks) note(line, column int, number []byte) {
	m.comma.note(',', line, column, number)
	m.point.note('.', line, column, number)
}

func (m *mark) note(symbol byte, line, column int, number []byte) {
	if m.isDecimal || bytes.IndexByte(number, symbol) < 0 {
		return
	}
	m.isDecimal = !couldBeThousands.Match(number)
	if m.doubtful.line == 0 {
		m.doubtful = place{line, column, string(number)}
	}
}

func (m mark) inDoubt() bool { return m.doubtful.line > 0 && !m.isDecimal }

// check fails if one mark is shown to be decimal, and the other could always stand between thousands.
func (m marks) check() (warnings []string, err error) {
	switch {
	case m.comma.inDoubt() && m.point.isDecimal:
		return nil, fmt.Errorf("%s %s", m.comma.doubtful, hasThousands)
	case m.point.inDoubt() && m.comma.isDecimal:
		return nil, fmt.Errorf("%s %s", m.point.doubtful, hasThousands)
	case m.comma.inDoubt():
		const reading = "is read with a decimal comma: if its comma marks thousands, save the numbers without it"
		return []string{fmt.Sprintf("%s %s", m.comma.doubtful, reading)}, nil
	}
	return nil, nil
}
