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
	texts, err := l.byKey(settings)
	if err != nil {
		return nil, err
	}
	all := values{}
	for _, p := range l.Parameters {
		if texts[p.Key] == nil {
			texts[p.Key] = []string{p.Default}
		}
		var v value
		for _, text := range texts[p.Key] {
			valid := p.read(tidy(text), &v)
			if !valid {
				return nil, fmt.Errorf("%s must be %s, not %q", p.Key, p.Valid(), text)
			}
		}
		all[p.Key] = v
	}
	return all, nil
}

// byKey returns what each parameter is set to, in the order of the settings.
func (l Lesson) byKey(settings []string) (map[string][]string, error) {
	keys := convert(l.Parameters, func(p Parameter) string { return p.Key })
	texts := map[string][]string{}
	for _, setting := range settings {
		key, text, ok := strings.Cut(setting, "=")
		key = tidy(key)
		if !ok || !slices.Contains(keys, key) {
			return nil, fmt.Errorf("%q is not a setting of the lesson %s: use KEY=VALUE with one of %s",
				setting, l.Name, strings.Join(keys, ", "))
		}
		texts[key] = append(texts[key], text)
	}
	return texts, nil
}

func tidy(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// read adds a setting to v, and reports whether it is valid.
func (p Parameter) read(text string, v *value) bool {
	switch p.Kind {
	case Switch:
		return readSwitch(text, v)
	case Choices:
		return p.readChoices(text, v)
	case Gaussians:
		return p.readGaussians(text, v)
	default:
		return p.readNumber(text, v)
	}
}

func readSwitch(text string, v *value) bool {
	switch text {
	case "false", "off", "no", "0":
		v.numbers = []float64{0}
	case "true", "on", "yes", "1":
		v.numbers = []float64{1}
	default:
		return false
	}
	return true
}

func (p Parameter) readNumber(text string, v *value) bool {
	x, ok := finite(text)
	if !ok || !p.holds(x) {
		return false
	}
	v.numbers = []float64{x}
	switch p.Kind {
	case Whole:
		return x == math.Trunc(x)
	case Even:
		return math.Mod(x, 2) == 0
	default:
		return true
	}
}

func (p Parameter) readChoices(text string, v *value) bool {
	for name := range strings.SplitSeq(text, ",") {
		name = strings.TrimSpace(name)
		switch {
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
		var numbers []float64
		for part := range strings.SplitSeq(triple, ",") {
			x, ok := finite(part)
			if !ok {
				return false
			}
			numbers = append(numbers, x)
		}
		if len(numbers) != 3 || !p.holds(numbers[2]) {
			return false
		}
		v.numbers = append(v.numbers, numbers...)
	}
	return true
}

func (p Parameter) holds(x float64) bool { return x >= p.Min && x <= p.Max }

func finite(text string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return x, err == nil && math.Abs(x) <= math.MaxFloat64
}
