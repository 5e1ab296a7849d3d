package formats

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// The field calculator of Ansys writes a line such as `X, Y, Z, Complex data "Ez"` above its rows.
// Positions are in metres, whatever units the line "Grid Output Min: …" has, unless that ends in `Unit: "mm"`.
var (
	ansysData = regexp.MustCompile(`(?i)^\s*(.*?)\b(?:Complex ?Vector|Scalar|Vector|Complex) data "(.*)"`)
	ansysUnit = regexp.MustCompile(`\bUnit: *"?([^"\s]+)`)
	ansysAxes = regexp.MustCompile(`(?i)^(?:X[,\s]+Y[,\s]+Z[,\s]*)?$`)

	// ansysParts names the columns of a quantity, by how many it has.
	ansysParts = map[int][]string{
		1: {""},
		2: {"real", "imaginary"},
		3: {"x", "y", "z"},
		6: {"x real", "x imaginary", "y real", "y imaginary", "z real", "z imaginary"},
	}
)

func openAnsys(t *table) (contents, error) {
	found := find(t.preamble, ansysData)
	axes, quantity := found[1], found[2]
	if !ansysAxes.MatchString(axes) {
		return contents{}, errors.New("its positions are not X, Y and Z: export it on a Cartesian grid")
	}
	parts := ansysParts[t.width-len(axisLetters)]
	if parts == nil {
		const fault = "line %d has %d values, which are not X, Y, Z and a quantity: include the points in the export"
		return contents{}, fmt.Errorf(fault, t.widest, t.width)
	}
	var h titles
	for _, letter := range axisLetters {
		h = append(h, title{text: letter, name: letter, unit: t.remarked(ansysUnit)})
	}
	for _, part := range parts {
		h = append(h, title{text: strings.TrimSpace(quantity + " " + part), name: quantity})
	}
	l := newList(t, h)
	l.axes = []int{0, 1, 2}
	l.zIsAxis = true
	return l.open()
}
