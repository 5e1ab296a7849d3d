package svg

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/srwiley/rasterx"
)

// text is what is left of an attribute that is being read.
type text string

var leadingNumber = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)

func (t *text) skipSeparators() { *t = text(strings.TrimLeft(string(*t), ", \t\r\n")) }

func (t *text) number() (float64, bool) {
	const longest = 64
	t.skipSeparators()
	digits := leadingNumber.FindString(string((*t)[:min(len(*t), longest)]))
	*t = (*t)[len(digits):]
	v, err := strconv.ParseFloat(digits, 64)
	return v, err == nil
}

// flag reads a 0 or a 1, which needs nothing between it and the next number.
func (t *text) flag() (float64, bool) {
	t.skipSeparators()
	if *t == "" || (*t)[0] != '0' && (*t)[0] != '1' {
		return 0, false
	}
	v := float64((*t)[0] - '0')
	*t = (*t)[1:]
	return v, true
}

// numbersIn returns the first few numbers of a list.
func numbersIn(t string) []float64 {
	const most = 7
	rest := text(t)
	var numbers []float64
	for len(numbers) < most {
		v, ok := rest.number()
		if !ok {
			break
		}
		numbers = append(numbers, v)
	}
	return numbers
}

var units = map[text]float64{"in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96.0 / 72, "pc": 16, "em": 16}

// length reads a number with a unit, or a percentage of a whole. It is 0 if there is none.
func length(t string, whole float64) float64 {
	rest := text(t)
	v, ok := rest.number()
	switch {
	case !ok:
		return 0
	case rest == "%":
		return v * whole / 100
	}
	return v * cmp.Or(units[rest], 1)
}

// fraction reads an opacity, which is 1 if there is none.
func fraction(t string) float64 {
	if numbersIn(t) == nil {
		return 1
	}
	return min(max(length(t, 1), 0), 1)
}

func parseTransform(list string) (rasterx.Matrix2D, error) {
	const degree = math.Pi / 180
	m := rasterx.Identity
	for item := range strings.SplitSeq(list, ")") {
		name, arguments, _ := strings.Cut(item, "(")
		v := numbersIn(arguments)
		switch fmt.Sprint(strings.Trim(name, ", \t\r\n"), len(v)) {
		case "0", "none0":
		case "matrix6":
			m = m.Mult(rasterx.Matrix2D{A: v[0], B: v[1], C: v[2], D: v[3], E: v[4], F: v[5]})
		case "translate1":
			m = m.Translate(v[0], 0)
		case "translate2":
			m = m.Translate(v[0], v[1])
		case "scale1", "scale2":
			m = m.Scale(v[0], v[len(v)-1])
		case "rotate1":
			m = m.Rotate(v[0] * degree)
		case "rotate3":
			m = m.Translate(v[1], v[2]).Rotate(v[0]*degree).Translate(-v[1], -v[2])
		case "skewX1":
			m = m.SkewX(v[0] * degree)
		case "skewY1":
			m = m.SkewY(v[0] * degree)
		default:
			return m, fmt.Errorf("the transform %.60q is not understood", list)
		}
	}
	return m, nil
}
