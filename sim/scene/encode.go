package scene

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"fieldlab/sim/field"
)

// Text returns the scene as a file, which [Decode] reads back to the bit. Defaults are left out.
func (s Scene) Text() string {
	s = s.Folded()
	var out strings.Builder
	fmt.Fprintf(&out, "version = %d\n", s.version())
	blank := New(s.Physics)
	defaults := blank.sections()
	for k, section := range s.sections() {
		s.Formulas.Mark(section.properties)
		lines := assignments(section.properties, defaults[k].properties)
		if section.name == "domain" {
			out.WriteString(parametersText(s.Parameters))
			lines = s.Domain.assignments(section.properties)
		}
		if section.name != "" && lines != "" {
			fmt.Fprintf(&out, "\n[%s]\n", section.name)
		}
		out.WriteString(lines)
	}
	out.WriteString(s.Experiment.text())
	for _, e := range s.Entries() {
		fmt.Fprintf(&out, "\n[[%s]]\n", e.Object.Kind())
		out.WriteString(assignments(e.Properties(), defaultsOf(e.Object)))
	}
	return out.String()
}

// defaultsOf returns the properties of a new object of the same kind.
func defaultsOf(o Object) []Property {
	e := NewEntry(nil)
	blank, ok := blanks[o.Kind()]
	if !ok {
		return e.around(nil, true)
	}
	return e.around(blank().Properties(), true)
}

// assignments returns the lines of the domain, which are all written out. Four sides of one kind take one word.
func (d Domain) assignments(properties []Property) string {
	if d == d.WithSides(d.Left) {
		isSide := func(p Property) bool { return strings.HasPrefix(p.Key, "boundary.") }
		properties = slices.DeleteFunc(properties, isSide)
		properties = append(properties, Property{Key: "boundary", Value: &d.Left})
	}
	return assignments(properties, nil)
}

// assignments returns a line for each key, with dotted keys gathered into an inline table.
func assignments(properties, defaults []Property) string {
	var keys []string
	values := map[string]string{}
	inline := map[string][]string{}
	for _, p := range properties {
		if !p.isSaved(defaults) {
			continue
		}
		key, inner, dotted := strings.Cut(p.Key, ".")
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
		if dotted {
			inline[key] = append(inline[key], inner+" = "+p.text())
			values[key] = "{ " + strings.Join(inline[key], ", ") + " }"
		} else {
			values[key] = p.text()
		}
	}
	var out strings.Builder
	for _, key := range keys {
		fmt.Fprintf(&out, "%s = %s\n", key, values[key])
	}
	return out.String()
}

// isSaved reports whether the file must hold the value.
func (p Property) isSaved(defaults []Property) bool {
	if p.Key == "" || p.Inherits && p.text() == `""` {
		return false
	}
	same := func(d Property) bool { return d.Key == p.Key && d.text() == p.text() }
	return p.Required || !slices.ContainsFunc(defaults, same)
}

func (p Property) text() string {
	if p.varies() {
		return quote(cmp.Or(p.Formulas[0], *p.Varying))
	}
	index := -1
	next := func(plain string) string {
		index++
		if text, ok := p.Formulas[index]; ok {
			return quote(text)
		}
		return plain
	}
	pair := func(x, y float64) string { return "[" + next(number(x)) + ", " + next(number(y)) + "]" }
	list := func(points []field.Point) string {
		texts := make([]string, len(points))
		for k, point := range points {
			texts[k] = pair(point.X, point.Y)
		}
		return "[" + strings.Join(texts, ", ") + "]"
	}
	switch v := p.Value.(type) {
	case *float64:
		return next(number(*v))
	case *int:
		return next(strconv.Itoa(*v))
	case *bool:
		return strconv.FormatBool(*v)
	case *string:
		return quote(*v)
	case *[]field.Point:
		return list(*v)
	case *[][]field.Point:
		lines := make([]string, len(*v))
		for k, outline := range *v {
			lines[k] = "  " + list(outline) + ",\n"
		}
		return "[\n" + strings.Join(lines, "") + "]"
	default:
		numbers := p.Numbers()
		return pair(*numbers[0], *numbers[1])
	}
}

var shortExponent = strings.NewReplacer("e-0", "e-", "e+0", "e", "e+", "e")

func number(v float64) string {
	if v == 0 && math.Signbit(v) {
		return "-0.0" // the integer -0 has no sign
	}
	return shortExponent.Replace(strconv.FormatFloat(v, 'g', -1, 64))
}

// quote returns a TOML string. Text of several lines keeps them.
func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r != '\n' && unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	if strings.Contains(text, "\n") {
		return `"""` + "\n" + out.String() + `"""`
	}
	return `"` + out.String() + `"`
}
