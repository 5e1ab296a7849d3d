package formats

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"fieldlab/internal/units"
)

const (
	// lengthUnit matches the units of length but "in", which is also a word.
	lengthUnit = `(?i:[kcmuμnp\x{FFFD}]m|(?:centi|milli|micro|nano)?met(?:er|re)s?|` +
		`microns?|inch(?:es)?|ft|feet|mils?)|m`
	// bareUnit matches the units that are known as such without brackets.
	bareUnit = lengthUnit + `|[kmuμ\x{FFFD}]?V(?:/[cm]?m)?|[pnuμm\x{FFFD}]?C/[cm]?m\^?[23]`
)

// scale turns a number into SI: it is multiplied by a factor and by a power of ten, each of which is exact.
type scale struct {
	factor   float64
	exponent int
}

func (s scale) apply(v float64) float64 {
	if s.exponent == 0 {
		return v * s.factor
	}
	return units.Shift(v*s.factor, s.exponent)
}

var (
	otherLengths = map[string]scale{
		"in": {254, -4}, "inch": {254, -4}, "inches": {254, -4},
		"ft": {3048, -4}, "feet": {3048, -4},
		"mil": {254, -7}, "mils": {254, -7},
		"å": {1, -10}, "angstrom": {1, -10},
	}
	spelledLengths = strings.NewReplacer(
		"microns", "um", "micron", "um", "centi", "c", "milli", "m", "micro", "u", "nano", "n",
		"meters", "m", "metres", "m", "meter", "m", "metre", "m",
	)
)

// lengthScale returns what turns a unit of length into metres.
func lengthScale(unit string) (scale, bool) {
	unit = strings.ToLower(unit) // MM is not meant as megametres
	if s, ok := otherLengths[unit]; ok {
		return s, true
	}
	exponent, plain := units.Unprefixed(spelledLengths.Replace(unit))
	return scale{1, exponent}, plain == "m"
}

func isLength(unit string) bool {
	_, ok := lengthScale(unit)
	return ok
}

const notUTF8 = "holds a character that is not UTF-8: save the file as UTF-8"

// positionScale returns what turns the positions under a title into metres. Without a unit, they are in metres.
func positionScale(t title) (scale, error) {
	s, ok := lengthScale(cmp.Or(t.unit, "m"))
	if ok {
		return s, nil
	}
	name := cmp.Or(t.name, "a position")
	if strings.Contains(t.unit, unreadable) {
		return s, fmt.Errorf("the unit of %.40s, %.40q, %s", name, t.unit, notUTF8)
	}
	const remedy = "convert it, or take the unit out of the header"
	return s, fmt.Errorf("%.40s is in %.40q, which is not a unit of length: %s", name, t.unit, remedy)
}

// valueScale returns what turns the values under a title into SI, and the unit that they then have.
// A unit that is not made of V, C, m and s only labels them.
func valueScale(t title) (s scale, unit string, warnings []string) {
	if strings.Contains(t.unit, unreadable) {
		warnings = []string{fmt.Sprintf("the values are not converted, since their unit, %.40q, %s", t.unit, notUTF8)}
	}
	respelled := spelledVolts.Replace(strings.ReplaceAll(t.unit, " ", ""))
	exponent, unit := units.Unprefixed(respelled)
	if unit == respelled && unit != "V" { // there is nothing to convert
		unit = t.unit
	}
	return scale{1, exponent}, unit, warnings
}

var spelledVolts = strings.NewReplacer(
	"kilo", "k", "milli", "m", "micro", "u", "volts", "V", "Volts", "V", "volt", "V", "Volt", "V", "v", "V",
)

// remarkOn returns the pattern of remarks such as "Length unit: mm", "x position (mm)" and "x, y in mm".
func remarkOn(axis string) *regexp.Regexp {
	const (
		ofAll = `\b(?:length|lateral|position|coordinate)s? units?[\s:=,;]+|` +
			`\b(?:lengths|positions|coordinates)(?: are)? in `
		named = `(?: positions?| coordinates?| are| is)*(?: ?[(\[]| in )`
		unit  = `(?:(?:in )?(` + lengthUnit + `)(?:[^\w/]|$)|(in)(?:[)\]]|[\s,;]*$))`
	)
	return regexp.MustCompile(`(?i)(?:` + ofAll + `|\b` + axis + named + `)` + unit)
}

var (
	axisRemarks = map[string]*regexp.Regexp{
		"x": remarkOn(`x(?:(?:,| and)? ?y)?(?:(?:,| and)? ?z)?`),
		"y": remarkOn(`y(?:(?:,| and)? ?z)?`),
		"z": remarkOn(`z`),
	}
	valueRemark = regexp.MustCompile(`(?i)^[#%\s]*value units?\s*[:=]\s*([^\s,;]+)`)
	brackets    = strings.NewReplacer("(", "", ")", "", "[", "", "]", "")
)

// remarked returns what a pattern captures in a remark above the rows, or "".
func (t *table) remarked(remark *regexp.Regexp) string {
	found := find(t.preamble, remark)
	if found == nil {
		return ""
	}
	return cmp.Or(found[1:]...)
}

// addUnits gives titles the units that stand in a row of their own, or in a remark. The axes are x, y and perhaps z.
func (t *table) addUnits(h titles, axes []int) {
	x, y := axes[0], axes[1]
	for _, l := range t.preamble {
		cells := splitText(brackets.Replace(l.words()), t.separator)
		if max(x, y) < len(cells) && len(cells) <= len(h) && isLength(cells[x]) && isLength(cells[y]) {
			for k, cell := range cells {
				h[k].unit = cmp.Or(strings.Trim(cell, "-"), h[k].unit)
			}
		}
	}
	for k, column := range axes {
		h[column].unit = cmp.Or(h[column].unit, t.remarked(axisRemarks[axisLetters[k]]))
	}
}

// mentionedUnit matches a unit that would scale a number, where it does not belong to one, as in "a gap of 5 mm".
var mentionedUnit = regexp.MustCompile(`(?:^|[(\[",;=\t]|[^\d\s] +)` +
	`([cmuμn]m|inches|[kmuμ]V(?:/[cm]?m)?|V/[cm]m|[pnuμm]C/[cm]?m\^?[23])(?:$|[\s)\]",;]|\.(?:\s|$))`)

// unusedUnits warns if the text mentions a unit that none of some titles has been given.
func (t *table) unusedUnits(h titles) []string {
	lines := append(slices.Clone(t.preamble), line{t.first, strings.Join(t.firstCells, ",")})
	given := map[string]bool{}
	for _, title := range h {
		given[strings.ToLower(title.unit)] = true
	}
	for _, l := range lines {
		for _, found := range mentionedUnit.FindAllStringSubmatch(l.text, -1) {
			if !given[strings.ToLower(found[1])] {
				const warning = "line %d mentions %s, but gives it to no column, so nothing is converted from it"
				return []string{fmt.Sprintf(warning, l.number, found[1])}
			}
		}
	}
	return nil
}
