package editor

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/formula"
	"fieldlab/sim/scene"
)

// needed returns the parameters that some formulas use, directly or through others, in their own order.
func needed(parameters []scene.Parameter, formulas ...string) []scene.Parameter {
	used := map[string]bool{}
	for len(formulas) > 0 {
		f, err := formula.Parse(formulas[0])
		formulas = formulas[1:]
		if err != nil { // it is the empty one of a parameter that is not derived
			continue
		}
		names := f.Names()
		for _, p := range parameters {
			if !used[p.Name] && slices.Contains(names, p.Name) {
				used[p.Name] = true
				formulas = append(formulas, p.Formula)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(parameters), func(p scene.Parameter) bool { return !used[p.Name] })
}

// Settable returns the nearest value to one that a parameter's slider can take. Without a step, that is a multiple of
// a power of ten that divides its range into at least so many parts.
func Settable(p scene.Parameter, v float64, parts float64) float64 {
	if !p.HasRange() {
		return Rounded(v, 4)
	}
	step := cmp.Or(p.Step, math.Pow(10, math.Floor(math.Log10((p.Max-p.Min)/parts))))
	origin := 0.0
	if p.Step != 0 {
		origin = p.Min
	}
	v = Rounded(sum(origin, math.Round((v-origin)/step)*step), 12)
	return min(max(v, p.Min), p.Max) + 0
}

// FreeParameterName returns a word or, if a scene cannot have a new parameter of that name, the word with a number.
func FreeParameterName(s scene.Scene, word string) string {
	values := s.Values()
	return freeName(word, func(name string) bool {
		_, taken := values[name]
		return !taken && formula.CheckName(name) == nil
	})
}

// NewParameter returns one that could stand for a number of a property, with a range round its value. Its name and
// the text of its value may be empty, and then come from the property.
func NewParameter(s scene.Scene, p scene.Property, index int, name, value string) (scene.Parameter, error) {
	made := scene.Parameter{
		Name:  cmp.Or(name, FreeParameterName(s, nameFor(p, index))),
		Unit:  p.Unit,
		Value: p.Values()[index],
	}
	if p.Inherits && made.Value == 0 && value == "" {
		return made, errors.New("give it a value of its own first")
	}
	if value != "" {
		v, err := made.ParseValue(value)
		if err != nil {
			return made, err
		}
		made.Value = v
	}
	made.Min, made.Max = rangeFor(p, index, made.Value, s.Domain)
	_, isWhole := p.Value.(*int)
	if isWhole || p.Key == "repeat.count" {
		made.Min = math.Ceil(made.Min)
		made.Step = 1
	}
	return made, nil
}

func nameFor(p scene.Property, index int) string {
	word := p.Key[strings.LastIndexByte(p.Key, '.')+1:]
	axis := string("xy"[index%2])
	switch {
	case p.Role == scene.Position:
		return axis + "1"
	case word == "x" || word == "y":
		return word + "_" + [2]string{"min", "max"}[index]
	case len(p.Values()) > 1:
		return word + "_" + axis
	}
	return word
}

func rangeFor(p scene.Property, index int, v float64, domain scene.Domain) (least, most float64) {
	size := SizeOf(p.Unit, v, domain)
	switch {
	case p.Role == scene.Position && index%2 == 0:
		return min(domain.Min.X, v), max(domain.Max.X, v)
	case p.Role == scene.Position:
		return min(domain.Min.Y, v), max(domain.Max.Y, v)
	case p.Unit == "°":
		return -180 * math.Ceil(size/180), 180 * math.Ceil(size/180)
	case p.Rule == scene.Positive || p.Key == "cells":
		return RoundedUp(size / 8), RoundedUp(2 * size)
	case p.Rule == scene.NotNegative:
		return 0, RoundedUp(2 * size)
	}
	return -RoundedUp(2 * size), RoundedUp(2 * size)
}

// SizeOf returns the size of a value. For 0 that is one that is usual for its unit.
func SizeOf(unit string, v float64, domain scene.Domain) float64 {
	usual := map[string]float64{"C/m": 1e-9, "C": 1e-9, "V": 5, "eV": 50, "/s": 2, "°/m": 1000}
	usual["m"] = domain.Size().X / 50
	return math.Abs(cmp.Or(v, usual[unit], 1))
}

// RoundedUp returns the least of 1, 2, 5, 10, 20 and so on that is not below a value.
func RoundedUp(value float64) float64 {
	decade := math.Pow(10, math.Floor(math.Log10(value)))
	for _, leading := range []float64{1, 2, 5} {
		if value <= leading*decade*(1+1e-9) {
			return Rounded(leading*decade, 1)
		}
	}
	return Rounded(10*decade, 1)
}

// Drift gives parameters other values without a step in the history, as a part of the step before.
func (e *Editor) Drift(values map[string]float64) error {
	s, err := e.scene.WithValues(values)
	if err != nil {
		return err
	}
	e.state = e.following(s)
	return nil
}

// WithParameter returns a scene with another version of a parameter, which may have a new name. Unless it is empty, a
// text gives its value: as arithmetic, or as a formula of other parameters, which takes its slider away.
func WithParameter(s scene.Scene, name string, p scene.Parameter, text string) (scene.Scene, error) {
	p.Formula = ""
	v, err := p.ParseValue(text)
	switch {
	case text == "":
	case err == nil:
		p.Value = v
	default:
		p.Formula = text
		p.Min, p.Max, p.Step = 0, 0, 0
	}
	newName := p.Name
	p.Name = name
	parameters := slices.Clone(s.Parameters)
	parameters[slices.IndexFunc(parameters, func(q scene.Parameter) bool { return q.Name == name })] = p
	s, err = s.WithParameters(parameters)
	if err != nil || newName == name {
		return s, err
	}
	return s.WithRenamed(name, newName)
}
