package lessons

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Kind is the form of a parameter's value.
type Kind int

// The kinds of parameter.
const (
	Whole     Kind = iota
	Even           // a whole number that two divides
	Real           // any number
	Switch         // true or false
	Choices        // any of Options, separated by commas; repeatable
	Gaussians      // x,y,variance, where Min and Max bound the variance; repeatable, or separated by semicolons
)

// Parameter is a control of a lesson.
type Parameter struct {
	Key, Label string
	Kind       Kind
	Default    string
	Min, Max   float64
	Options    []Option
	Needs      string // the switch without which it has no effect, if any
}

// Option is one of a parameter's choices.
type Option struct{ Name, Label string }

// Valid describes the values that p takes.
func (p Parameter) Valid() string {
	whole := fmt.Sprintf("number from %.0f to %.0f", p.Min, p.Max)
	switch p.Kind {
	case Whole:
		return "a whole " + whole
	case Even:
		return "an even " + whole
	case Real:
		return fmt.Sprintf("a number from %g to %g", p.Min, p.Max)
	case Switch:
		return "true or false"
	case Choices:
		return "none, all, or any of " + strings.Join(p.names(), ",")
	default:
		return fmt.Sprintf("x,y,variance, with a variance from %g to %g", p.Min, p.Max)
	}
}

func (p Parameter) names() []string {
	return convert(p.Options, func(o Option) string { return o.Name })
}

// value is what a parameter was set to: numbers, or the names of choices.
type value struct {
	numbers []float64
	names   []string
}

type values map[string]value

func (v values) number(key string) float64 { return v[key].numbers[0] }
func (v values) whole(key string) int      { return int(v.number(key)) }
func (v values) on(key string) bool        { return v.number(key) != 0 }

// parse checks settings, and fills in the defaults.
func (l Lesson) parse(settings []string) (values, error) {
	keys, given := convert(l.Parameters, func(p Parameter) string { return p.Key }), map[string][]string{}
	for _, setting := range settings {
		key, text, ok := strings.Cut(setting, "=")
		if key = strings.ToLower(strings.TrimSpace(key)); !ok || !slices.Contains(keys, key) {
			return nil, fmt.Errorf("%q is not a setting of the lesson %s: use KEY=VALUE with one of %s", setting, l.Name, strings.Join(keys, ", "))
		}
		given[key] = append(given[key], text)
	}
	all := values{}
	for _, p := range l.Parameters {
		var v value
		if given[p.Key] == nil {
			given[p.Key] = []string{p.Default}
		}
		for _, text := range given[p.Key] {
			if !p.read(strings.ToLower(strings.TrimSpace(text)), &v) {
				return nil, fmt.Errorf("%s must be %s, not %q", p.Key, p.Valid(), text)
			}
		}
		all[p.Key] = v
	}
	return all, nil
}

// read adds a setting to v, and reports whether it is valid.
func (p Parameter) read(text string, v *value) bool {
	switch p.Kind {
	case Switch:
		state := slices.Index([]string{"false", "true", "off", "on", "no", "yes", "0", "1"}, text)
		v.numbers = []float64{float64(state % 2)}
		return state >= 0
	case Choices:
		return p.readChoices(text, v)
	case Gaussians:
		return p.readGaussians(text, v)
	default:
		x, ok := finite(text)
		v.numbers = []float64{x}
		return ok && p.holds(x) && (p.Kind == Real || x == math.Trunc(x)) && (p.Kind != Even || int(x)%2 == 0)
	}
}

func (p Parameter) readChoices(text string, v *value) bool {
	for name := range strings.SplitSeq(text, ",") {
		switch name = strings.TrimSpace(name); {
		case name == "all":
			v.names = p.names()
		case slices.Contains(p.names(), name):
			v.names = append(v.names, name)
		case name != "none" && name != "":
			return false
		}
	}
	return true
}

func (p Parameter) readGaussians(text string, v *value) bool {
	for triple := range strings.SplitSeq(text, ";") {
		if strings.TrimSpace(triple) == "" {
			continue
		}
		parts := strings.Split(triple, ",")
		for k, part := range parts {
			x, ok := finite(part)
			if !ok || len(parts) != 3 || (k == 2 && !p.holds(x)) {
				return false
			}
			v.numbers = append(v.numbers, x)
		}
	}
	return true
}

func (p Parameter) holds(x float64) bool { return x >= p.Min && x <= p.Max }

func finite(text string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return x, err == nil && math.Abs(x) <= math.MaxFloat64
}
