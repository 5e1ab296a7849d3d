package editor

import (
	"fmt"
	"slices"

	"fieldlab/sim/scene"
)

// propertiesOf returns those of a copy of an object's entry, each with its formulas.
func (e *Editor) propertiesOf(object int) []scene.Property {
	entry := e.scene.Entry(object)
	return inEditingOrder(entry.Formulas.Offer(e.scene.PropertiesOfEntry(&entry)))
}

// inEditingOrder puts the name, which is seldom changed, after an object's own values.
func inEditingOrder(properties []scene.Property) []scene.Property {
	end := slices.IndexFunc(properties, func(p scene.Property) bool { return p.Key == "repeat.count" })
	if end < 0 {
		end = len(properties)
	}
	return slices.Concat(properties[1:end], properties[:1], properties[end:])
}

// withEdited returns the scene after an edit of the properties of each of some objects.
func (e *Editor) withEdited(objects []int, edit func(scene.Object, []scene.Property)) (scene.Scene, error) {
	values := e.scene.Values()
	edited := map[int]scene.Entry{}
	for _, k := range objects {
		entry := e.scene.Entry(k).Clone()
		count := entry.Repeat.Count
		properties := inEditingOrder(e.scene.PropertiesOfEntry(&entry))
		editOne := func(all []scene.Property) { edit(entry.Object, all) }
		if err := entry.Formulas.Edit(properties, values, editOne); err != nil {
			return e.scene, err
		}
		if err := scene.CheckObject(entry.Object); err != nil { // whose message need not name the object
			return e.scene, err
		}
		if entry.Repeat.Count != count {
			e.spaceCopies(&entry)
		}
		edited[k] = entry
	}
	return e.scene.ReplaceEntries(edited), nil
}

// spaceCopies gives a repeat a step along each axis where it has none, so that the copies do not touch.
func (e *Editor) spaceCopies(entry *scene.Entry) {
	size := boundsOf(entry.Object).Size()
	step := &entry.Repeat.Step
	if step.X == 0 {
		step.X = Rounded(size.X+8*e.unit(), 2)
	}
	if step.Y == 0 {
		step.Y = Rounded(size.Y+8*e.unit(), 2)
	}
}

// Properties returns those of the one selected object. The corner that is held takes the place of the list of all.
func (e *Editor) Properties() []scene.Property {
	properties := e.propertiesOf(e.selection[0])
	for k, p := range properties {
		if corner, ok := e.heldCornerIn(p); ok {
			properties[k] = corner
		}
	}
	return withLaunch(e.scene.Objects[e.selection[0]], properties)
}

// WithProperties returns the scene after an edit of a copy of the [Editor.Properties].
func (e *Editor) WithProperties(edit func([]scene.Property)) (scene.Scene, error) {
	return e.withEdited(e.selection[:1], func(o scene.Object, all []scene.Property) {
		shown := slices.Clone(all)
		list := -1
		for k, p := range all {
			if corner, ok := e.heldCornerIn(p); ok {
				shown[k] = corner
				list = k
			}
		}
		editWithLaunch(o, shown, edit)
		if list >= 0 {
			copyPair(all[list].Formulas, 2*(e.held-1), shown[list].Formulas, 0)
		}
	})
}

// heldCornerIn returns the corner that is held as a property of its own, if another is the list that has it.
func (e *Editor) heldCornerIn(list scene.Property) (scene.Property, bool) {
	if !e.holdsCorner() {
		return list, false
	}
	points, index := cornerIn(list, e.held-1)
	if points == nil {
		return list, false
	}
	corner := list
	corner.Label = fmt.Sprintf("Corner %d of %d", e.held, len(list.Numbers())/2)
	corner.Value = &(*points)[index]
	corner.Formulas = map[int]string{}
	copyPair(corner.Formulas, 0, list.Formulas, 2*(e.held-1))
	return corner, true
}

// copyPair copies the formulas of a point, or their absence.
func copyPair(dst map[int]string, to int, src map[int]string, from int) {
	for axis := range 2 {
		delete(dst, to+axis)
		if text, ok := src[from+axis]; ok {
			dst[to+axis] = text
		}
	}
}
