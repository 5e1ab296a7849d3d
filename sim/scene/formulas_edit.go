package scene

import (
	"maps"
	"slices"
	"strings"

	"fieldlab/internal/formula"
)

// Offer is [Formulas.Mark] for an editor: every property that takes formulas gets a map, even an empty one.
func (f Formulas) Offer(properties []Property) []Property {
	for k, p := range f.Mark(properties) {
		if p.Formulas == nil && p.TakesFormulas() && p.Key != "" {
			properties[k].Formulas = map[int]string{}
		}
	}
	return properties
}

// Edit lets a function change some properties, and put texts into their maps of formulas or delete them.
// It then evaluates the texts of each map that has changed.
func (f *Formulas) Edit(properties []Property, values map[string]float64, edit func([]Property)) error {
	before := make([]map[int]string, len(properties))
	for k, p := range f.Offer(properties) {
		before[k] = maps.Clone(p.Formulas)
	}
	edit(properties)
	for k, p := range properties {
		if maps.Equal(p.Formulas, before[k]) {
			continue
		}
		f.put(p.Key, nil)
		if err := f.Set(p, p.Formulas, values); err != nil {
			return err
		}
	}
	return nil
}

// Overridden returns the formulas that held in an earlier version of the scene, and whose numbers have been changed
// since with no regard for them.
func (s Scene) Overridden(earlier Scene) []string {
	texts := overridden(earlier.Formulas.Mark(earlier.Properties()), s.Formulas, s.Properties())
	withFormulas := map[ID]Entry{}
	for _, e := range earlier.entries {
		if e.Formulas != nil {
			withFormulas[e.id] = e
		}
	}
	for _, e := range s.entries {
		old, ok := withFormulas[e.id]
		if ok && (old.Object != e.Object || old.Repeat != e.Repeat) {
			texts = append(texts, overridden(old.Properties(), e.Formulas, e.Properties())...)
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

func overridden(marked []Property, f Formulas, now []Property) []string {
	holding := f.holding(now)
	var texts []string
	for _, p := range marked {
		for index, text := range p.Formulas {
			_, holds := holding[p.Key][index]
			if !holds && f[p.Key][index].text == text {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// WithRenamed returns the scene with another name for a parameter, in every formula too.
func (s Scene) WithRenamed(name, newName string) (Scene, error) {
	if err := formula.CheckName(newName); err != nil {
		return Scene{}, err
	}
	s = s.reworded(name, newName)
	s.Experiment = s.Experiment.renamed(name, newName)
	for k, p := range s.Parameters {
		if p.Name == name {
			s.Parameters[k].Name = newName
		}
	}
	return s.WithParameters(s.Parameters)
}

// WithoutParameter returns the scene with the value of a parameter in its place, in every formula.
func (s Scene) WithoutParameter(name string) (Scene, error) {
	value := number(s.Values()[name])
	if strings.HasPrefix(value, "-") {
		value = "(" + value + ")"
	}
	s = s.reworded(name, value)
	return s.WithParameters(slices.DeleteFunc(s.Parameters, func(p Parameter) bool { return p.Name == name }))
}

// reworded returns the scene, with parameters of its own, in whose formulas other words stand for a name.
func (s Scene) reworded(name, words string) Scene {
	reword := func(text string) string {
		f, err := formula.Parse(text)
		if err != nil { // it is empty
			return text
		}
		return f.Reworded(func(other string) string {
			if other == name {
				return words
			}
			return other
		})
	}
	s = s.Folded()
	s.Parameters = slices.Clone(s.Parameters)
	for k, p := range s.Parameters {
		s.Parameters[k].Formula = reword(p.Formula)
	}
	s.Formulas = s.Formulas.reworded(reword)
	entries := s.Entries()
	for k, e := range entries {
		entries[k].Formulas = e.Formulas.reworded(reword)
	}
	return s.withEntries(entries)
}

func (f Formulas) reworded(reword func(string) string) Formulas {
	var next Formulas
	for key, byIndex := range f {
		changed := maps.Clone(byIndex)
		for index, e := range changed {
			e.text = reword(e.text)
			changed[index] = e
		}
		next.put(key, changed)
	}
	return next
}
