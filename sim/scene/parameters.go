package scene

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fieldlab/internal/formula"
	"fieldlab/internal/spelling"
	"fieldlab/internal/units"
)

// MaxParameters is the most parameters that a scene may have.
const MaxParameters = 1000

// Parameter is a named number, which formulas can use.
type Parameter struct {
	Name        string
	Label, Unit string // for showing it; either may be empty
	Value       float64
	Formula     string  // of other parameters, if it is derived from them
	Min, Max    float64 // of its slider; both are 0 if it has none
	Step        float64 // between the slider's values, or 0 if it takes any
}

// HasRange reports whether the parameter has a slider.
func (p Parameter) HasRange() bool { return p.Min != 0 || p.Max != 0 }

// ParseValue reads a value for the parameter: a quantity, such as "5 cm", or arithmetic on numbers.
func (p Parameter) ParseValue(text string) (float64, error) {
	e, err := Property{Unit: p.Unit}.evaluate(text, nil)
	return e.value, err
}

// Properties returns the parameter's values but its name and its formula. They lead into the parameter itself.
func (p *Parameter) Properties() []Property {
	return []Property{
		{Key: "value", Label: "Value", Unit: p.Unit, Value: &p.Value, Required: true},
		{Key: "range", Label: "Slider from, to", Unit: p.Unit, Value: Pair{&p.Min, &p.Max}},
		{Key: "step", Label: "Step", Unit: p.Unit, Value: &p.Step, Rule: Positive, Inherits: true},
		{Key: "unit", Label: "Unit", Value: &p.Unit},
		{Key: "label", Label: "Label", Value: &p.Label},
	}
}

func (p *Parameter) check() error {
	exponent, plainUnit := units.Unprefixed(p.Unit)
	switch {
	case p.HasRange() && p.Min >= p.Max:
		return errors.New("range must run from a lower number to a higher one")
	case p.HasRange() && p.Formula != "":
		return errors.New("it follows other parameters, so it cannot have a range")
	case exponent != 0:
		const format = `numbers are SI, so the unit must be %q; a value may still be written "5 %s"`
		return fmt.Errorf(format, plainUnit, p.Unit)
	}
	return nil
}

func checkParameters(parameters []Parameter) error {
	if len(parameters) > MaxParameters {
		return fmt.Errorf("there are %d, and there may be at most %d", len(parameters), MaxParameters)
	}
	taken := map[string]bool{}
	for _, p := range parameters {
		if err := formula.CheckName(p.Name); err != nil {
			return err
		}
		if taken[p.Name] {
			return fmt.Errorf("there are two called %s: give one another name", p.Name)
		}
		taken[p.Name] = true
		if err := checkAll(p.Properties(), p.check); err != nil {
			return fmt.Errorf("%s: %w", p.Name, err)
		}
	}
	return nil
}

// Values returns the value of each parameter, by its name.
func (s Scene) Values() map[string]float64 { return valuesOf(s.Parameters) }

func valuesOf(parameters []Parameter) map[string]float64 {
	values := make(map[string]float64, len(parameters))
	for _, p := range parameters {
		values[p.Name] = p.Value
	}
	return values
}

// Parameter returns the parameter of a name. The error for an unknown one says which there are.
func (s Scene) Parameter(name string) (Parameter, error) {
	var names []string
	for _, p := range s.Parameters {
		if p.Name == name {
			return p, nil
		}
		names = append(names, p.Name)
	}
	if len(names) == 0 {
		return Parameter{}, fmt.Errorf("there is no parameter %q: this scene has no [parameters]", name)
	}
	known := excerpt(strings.Join(names, ", "), 0)
	return Parameter{}, fmt.Errorf("there is no parameter %q%s: use one of %s", name, spelling.Hint(name, names), known)
}

// WithValues returns the scene with other values for some parameters, and all that follows from them.
// A derived parameter that is given a value is derived no longer. It is an error if the scene would not be valid.
func (s Scene) WithValues(values map[string]float64) (Scene, error) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if _, err := s.Parameter(name); err != nil {
			return Scene{}, err
		}
	}
	parameters := slices.Clone(s.Parameters)
	for k, p := range parameters {
		if v, ok := values[p.Name]; ok {
			parameters[k].Value = v
			parameters[k].Formula = ""
		}
	}
	return s.WithParameters(parameters)
}

// WithParameters is [Scene.WithValues] for a whole new list of parameters.
func (s Scene) WithParameters(parameters []Parameter) (Scene, error) {
	parameters, err := Derive(parameters)
	if err != nil {
		return Scene{}, fmt.Errorf("[parameters]: %w", err)
	}
	s = s.Folded()
	s.Parameters = parameters
	values := s.Values()
	s.Formulas, err = reevaluated(s.Formulas.Mark(s.Properties()), values)
	if err != nil {
		return Scene{}, err
	}
	entries := s.Entries()
	for k, e := range entries {
		entries[k], err = e.withValues(values)
		if err != nil {
			return Scene{}, fmt.Errorf("%s: %w", s.Name(e.Object), err)
		}
	}
	s = s.withEntries(entries)
	if err := s.Validate(); err != nil {
		return Scene{}, err
	}
	return s, nil
}

// withValues evaluates the entry's formulas again. An object that they leave as it was stays the same pointer.
func (e Entry) withValues(values map[string]float64) (Entry, error) {
	if e.Formulas == nil {
		return e, nil
	}
	next := e.Clone()
	formulas, err := reevaluated(next.Properties(), values)
	next.Formulas = formulas
	if SameObject(next.Object, e.Object) {
		next.Object = e.Object
	}
	return next, err
}

// Derive returns some parameters with the value of each that has a formula brought up to date.
func Derive(parameters []Parameter) ([]Parameter, error) {
	if err := checkParameters(parameters); err != nil {
		return nil, err
	}
	d := derivation{values: valuesOf(parameters), waiting: map[string]string{}}
	for _, p := range parameters {
		if p.Formula != "" {
			d.waiting[p.Name] = p.Formula
		}
	}
	parameters = slices.Clone(parameters)
	for k, p := range parameters {
		if err := d.derive(p.Name, nil); err != nil {
			return nil, err
		}
		parameters[k].Value = d.values[p.Name]
	}
	return parameters, nil
}

// derivation evaluates each derived parameter once, after those that it needs.
type derivation struct {
	values  map[string]float64
	waiting map[string]string // the formulas that have not been evaluated
}

// derive evaluates a parameter, for which a chain of others is waiting.
func (d derivation) derive(name string, chain []string) error {
	text, waits := d.waiting[name]
	if !waits {
		return nil
	}
	if start := slices.Index(chain, name); start >= 0 {
		cycle := strings.Join(append(chain[start:], name), " needs ")
		return fmt.Errorf("%s: give one of them a number", excerpt(cycle, 0))
	}
	f, err := formula.Parse(text)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for _, needed := range f.Names() {
		if err := d.derive(needed, append(chain, name)); err != nil {
			return err
		}
	}
	d.values[name], err = f.Value(d.values)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	delete(d.waiting, name)
	return nil
}
