package workspace

import (
	"errors"
	"slices"

	"fieldlab/internal/notebook"
	"fieldlab/sim/scene"
)

// errNoParameters reports a scene that has nothing to sweep.
var errNoParameters = errors.New("a sweep needs a parameter: select an object, and make one of its values a parameter")

const (
	// noParameter stands in a list of parameters for none.
	noParameter = "nothing else"
	// usualSeries is the number of values of a second parameter, each of which is a series of the plot.
	usualSeries = 3
)

// SweepPlan is what a sweep is to vary, while the user chooses that.
type SweepPlan struct {
	Vary [2]notebook.Variation
	Time float64

	parameters []scene.Parameter // that can be varied
	evolves    bool
	names      [2]string // that the variations' values are for
}

// Plan returns that of the scene's experiment or, if it has none, one for the first parameter.
func (n *Notebook) Plan() (SweepPlan, error) {
	p := SweepPlan{Time: n.Experiment().Time, evolves: n.draft.Evolves()}
	isDerived := func(parameter scene.Parameter) bool { return parameter.Formula != "" }
	p.parameters = slices.DeleteFunc(slices.Clone(n.draft.Scene().Parameters), isDerived)
	if len(p.parameters) == 0 {
		return p, errNoParameters
	}
	p.Vary = [2]notebook.Variation{notebook.UsualVariation(p.parameters[0]), {Name: noParameter}}
	vary, _ := n.Variations() // what cannot be read is to be chosen again
	copy(p.Vary[:], vary)
	p.names = [2]string{p.Vary[0].Name, p.Vary[1].Name}
	return p, nil
}

// Properties returns the plan's values, for a form.
func (p *SweepPlan) Properties() []scene.Property {
	var names []string
	for _, parameter := range p.parameters {
		names = append(names, parameter.Name)
	}
	others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == p.Vary[0].Name })
	second := variationProperties(&p.Vary[1], "And vary", append([]string{noParameter}, others...))
	second[0].Idle = len(others) == 0
	time := scene.Property{Key: "time", Label: "Run each for", Unit: "s", Value: &p.Time, Rule: scene.NotNegative}
	time.Inherits = true
	time.Idle = !p.evolves
	return slices.Concat(variationProperties(&p.Vary[0], "Vary", names), second, []scene.Property{time})
}

func variationProperties(v *notebook.Variation, label string, names []string) []scene.Property {
	idle := v.Name == noParameter
	return []scene.Property{
		{Key: "name", Label: label, Value: &v.Name, Choices: names},
		{Key: "from", Label: "From", Unit: v.Unit, Value: &v.From, Idle: idle},
		{Key: "to", Label: "To", Unit: v.Unit, Value: &v.To, Idle: idle},
		{Key: "count", Label: "Values", Value: &v.Count, Idle: idle},
		{Key: "log", Label: "In equal ratios, for a log axis", Value: &v.Log, Idle: idle},
	}
}

// Settle gives a newly chosen parameter its usual values, and reports what is wrong with the plan.
func (p *SweepPlan) Settle() error {
	if p.Vary[1].Name == p.Vary[0].Name {
		p.Vary[1].Name = noParameter
	}
	for k, v := range p.Vary {
		index := slices.IndexFunc(p.parameters, func(own scene.Parameter) bool { return own.Name == v.Name })
		if v.Name != p.names[k] && index >= 0 {
			p.Vary[k] = notebook.UsualVariation(p.parameters[index])
			if k == 1 && p.parameters[index].Step == 0 {
				p.Vary[k].Count = usualSeries
			}
		}
		p.names[k] = v.Name
	}
	if p.Time < 0 {
		return errors.New("the time must not be negative")
	}
	for _, v := range p.chosen() {
		if err := v.Check(); err != nil {
			return err
		}
	}
	return nil
}

func (p *SweepPlan) chosen() []notebook.Variation {
	if p.Vary[1].Name == noParameter {
		return p.Vary[:1]
	}
	return p.Vary[:]
}

// Adopt makes a plan that of the scene's experiment.
func (n *Notebook) Adopt(p SweepPlan) {
	before, _ := n.Variations()
	if slices.Equal(before, p.chosen()) && p.Time == n.Experiment().Time {
		return
	}
	n.Change(func(e *scene.Experiment) {
		if len(before) > 0 && before[0].Name != p.Vary[0].Name {
			e.X = ""
		}
		e.Vary = nil
		for _, v := range p.chosen() {
			e.Vary = append(e.Vary, v.String())
		}
		e.Time = p.Time
	})
}
