package editor

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Copy returns the selected objects as the text of a scene, with the parameters that their formulas need.
func (e *Editor) Copy() string {
	var entries []scene.Entry
	var formulas []string
	for _, k := range e.selection {
		entry := e.scene.Entry(k)
		entries = append(entries, entry)
		for _, p := range entry.Properties() {
			formulas = slices.AppendSeq(formulas, maps.Values(p.Formulas))
		}
	}
	copied := scene.New(e.scene.Physics).AddEntries(entries...)
	copied.Parameters = needed(e.scene.Parameters, formulas...)
	return copied.Text()
}

// Paste adds the objects in the text of a scene, or of some of its tables. It moves them clear of any twins.
// Their formulas take this scene's parameters, and bring along those that it lacks.
func (e *Editor) Paste(text string) error {
	e.End()
	pasted, err := e.sceneIn(text)
	if err != nil {
		return err
	}
	parameters := slices.Clone(e.scene.Parameters)
	values := e.scene.Values()
	for _, p := range pasted.Parameters {
		if _, known := values[p.Name]; !known {
			parameters = append(parameters, p)
		}
	}
	pasted, err = pasted.WithParameters(parameters)
	if err != nil {
		return err
	}
	entries := e.withFreeNames(e.clearOfTwins(pasted).Entries())
	s := e.scene.AddEntries(entries...)
	s.Parameters = pasted.Parameters
	var objects []scene.Object
	for _, entry := range entries {
		objects = append(objects, entry.Object)
	}
	return e.setWithAdded(s, objects)
}

func (e *Editor) sceneIn(text string) (scene.Scene, error) {
	pasted, err := scene.Decode(strings.NewReader(text))
	if err != nil && !strings.Contains(strings.ToLower(text), "physics") {
		head := fmt.Sprintf("physics = %q\n", e.scene.Physics)
		if !e.Geometry().Endless { // so that "2 nC" is a charge
			head += fmt.Sprintf("domain.x = [0, 1]\n%s.geometry = %q\n", e.scene.Physics, e.scene.Geometry)
		}
		pasted, err = scene.Decode(strings.NewReader(head + text))
	}
	if err != nil {
		return scene.Scene{}, fmt.Errorf("the clipboard holds no objects: %w", err)
	}
	if len(pasted.Objects) == 0 {
		return scene.Scene{}, errors.New("the clipboard holds no objects")
	}
	return pasted, nil
}

// clearOfTwins moves pasted objects until the first is not on its twin. A formula of a position gains the shift.
func (e *Editor) clearOfTwins(pasted scene.Scene) scene.Scene {
	first := pasted.Objects[0]
	var shift field.Point
	step := 4 * e.unit()
	for len(scene.Positions(first)) > 0 && e.hasTwin(first) {
		shift = tidy(shift.Add(field.Point{X: step, Y: -step}))
		first = shifted(pasted.Objects[0], shift)
		step *= 1.001 // so that even an object too far away to notice one step moves in the end
	}
	if shift == (field.Point{}) {
		return pasted
	}
	entries := map[int]scene.Entry{}
	for k, entry := range pasted.Entries() {
		entry = entry.Clone()
		shiftAll := func(all []scene.Property) { shiftPositions(all, shift) }
		_ = entry.Formulas.Edit(entry.Properties(), pasted.Values(), shiftAll) // a sum of finite numbers cannot fail
		entries[k] = entry
	}
	return pasted.ReplaceEntries(entries)
}

func shiftPositions(properties []scene.Property, by field.Point) {
	for _, p := range properties {
		if p.Role != scene.Position {
			continue
		}
		for index, v := range p.Numbers() {
			shift := [2]float64{by.X, by.Y}[index%2]
			*v = Rounded(sum(*v, shift), 14) + 0
			if text, ok := p.Formulas[index]; ok {
				p.Formulas[index] = plus(text, shift)
			}
		}
	}
}

// plus returns a formula with a number added.
func plus(text string, v float64) string {
	if strings.ContainsAny(text, "?<>=&|") {
		text = "(" + text + ")"
	}
	if v < 0 {
		return fmt.Sprint(text, " - ", -v)
	}
	return fmt.Sprint(text, " + ", v)
}

func (e *Editor) hasTwin(o scene.Object) bool {
	return slices.ContainsFunc(e.scene.Objects, func(other scene.Object) bool { return scene.SameObject(other, o) })
}

// withFreeNames numbers those of some entries whose names the scene already has.
func (e *Editor) withFreeNames(entries []scene.Entry) []scene.Entry {
	taken := map[string]bool{}
	for k := range e.scene.Objects {
		taken[e.scene.NameOf(k)] = true
	}
	for k, entry := range entries {
		if entry.Name != "" {
			entries[k].Name = freeName(entry.Name, func(name string) bool { return !taken[name] })
			taken[entries[k].Name] = true
		}
	}
	return entries
}

// freeName returns a name or, if that is not free, the same with the first number from 2 that makes it so.
func freeName(name string, isFree func(string) bool) string {
	stem := strings.TrimRight(name, "0123456789")
	for number := 2; !isFree(name); number++ {
		name = fmt.Sprint(stem, number)
	}
	return name
}
