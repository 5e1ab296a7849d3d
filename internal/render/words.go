package render

import (
	"fmt"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"unicode"

	"fieldlab/internal/frame"
	"fieldlab/internal/physics"
	"fieldlab/internal/units"
)

// Heading returns the title of a frame's figure.
func Heading(f *frame.Frame) string {
	var parts []string
	if f.Scene.Title != "" {
		parts = append(parts, f.Scene.Title)
	}
	if f.Comparison != nil {
		a, b := f.EngineNames()
		parts = append(parts, a+" − "+b)
	} else if f.Engine.Data != nil {
		parts = append(parts, f.Engine.String())
	}
	switch {
	case f.Steady > 0:
		parts = append(parts, "steady at "+units.Format(f.Steady, "Hz", 4))
	case physics.Of(f.Scene.Physics).Evolves || f.Flight != nil:
		parts = append(parts, "t = "+Typeset(units.Format(f.Time, "s", 3)))
	}
	return strings.Join(parts, ", ")
}

// Summary returns a comparison in one line.
func Summary(c *frame.Comparison) string {
	verdict := Caption(string(c.Verdict))
	if c.Differing == 0 {
		return verdict
	}
	return fmt.Sprintf("%s: %s of the peak", verdict, units.Format(c.Relative, "", 2))
}

var longNames = strings.NewReplacer("strength", "field strength |E|", "density", "charge density")

// Caption returns what a quantity is called in print.
func Caption(name string) string {
	name = longNames.Replace(name)
	for short, long := range map[string]string{"ex": "field Ex", "ey": "field Ey"} {
		if name == short || strings.HasSuffix(name, " "+short) {
			name = strings.TrimSuffix(name, short) + long
		}
	}
	runes := []rune(name)
	if len(runes) > 0 {
		runes[0] = unicode.ToUpper(runes[0])
	}
	return string(runes)
}

func titled(name, unit string) string {
	if unit == "" {
		return name
	}
	return name + " (" + unit + ")"
}

var (
	exponentForm = regexp.MustCompile(`\de[-+]\d+`)
	minusSign    = regexp.MustCompile(`(^|[\s(])-(\d|Inf)`)
)

// Typeset turns the numbers in a text from -2e-07 into −2×10⁻⁷.
func Typeset(text string) string {
	text = exponentForm.ReplaceAllStringFunc(text, func(number string) string {
		exponent, _ := strconv.Atoi(number[2:]) // the pattern has checked it
		return number[:1] + "×" + units.Power(exponent)
	})
	return minusSign.ReplaceAllString(text, "$1−$2")
}

// shortened returns a user's text as one line that fits a width.
func (s Style) shortened(text string, width float64) string {
	const longest = 300
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	runes := []rune(strings.Join(words, " "))
	runes = runes[:min(len(runes), longest)]
	if len(runes) == 0 || s.textWidth(string(runes)) <= width {
		return string(runes)
	}
	cut := func(end int) string {
		for end > 0 && unicode.IsMark(runes[end]) { // a letter keeps its accents and vowel signs
			end--
		}
		return string(runes[:end]) + "…"
	}
	tooLong := sort.Search(len(runes), func(end int) bool { return s.textWidth(cut(end)) > width })
	return cut(max(tooLong-1, 0))
}
