package editor

import (
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Add adds objects, and selects them.
func (e *Editor) Add(objects ...scene.Object) error {
	e.End()
	return e.add(objects...)
}

func (e *Editor) add(objects ...scene.Object) error {
	return e.setWithAdded(e.scene.Add(objects...), objects)
}

// setWithAdded sets a scene, and selects the objects that are new in it.
func (e *Editor) setWithAdded(s scene.Scene, objects []scene.Object) error {
	if err := e.apply(s); err != nil {
		return err
	}
	added := setOf(objects)
	e.Select(e.indicesWhere(func(k int) bool { return added[e.scene.Objects[k]] })...)
	return nil
}

// Delete removes the corner that is held, or else the selected objects.
func (e *Editor) Delete() error {
	e.End()
	if e.holdsCorner() {
		return e.removeCorner()
	}
	return e.apply(e.scene.Remove(e.selection...))
}

// Nudge moves the handle that is held, or else the selected objects.
func (e *Editor) Nudge(by field.Point) error {
	e.End()
	if at, ok := e.Held(); ok {
		return e.follow(e.scene, reshaped(e.scene, e.selection[0], e.held-1, tidy(at.Add(by))))
	}
	return e.follow(e.scene, moved(e.scene, e.selection, by))
}

func moved(s scene.Scene, indices []int, by field.Point) scene.Scene {
	objects := make(map[int]scene.Object, len(indices))
	for _, k := range indices {
		objects[k] = shifted(s.Objects[k], by)
	}
	return s.Replace(objects)
}

// shifted returns a copy of an object in another place.
func shifted(o scene.Object, by field.Point) scene.Object {
	o = scene.Clone(o)
	for _, p := range scene.Positions(o) {
		*p = tidy(field.Point{X: sum(p.X, by.X), Y: sum(p.Y, by.Y)})
	}
	return o
}

// Duplicate adds a corner beside the one that is held, or else a copy of the selected objects beside them.
func (e *Editor) Duplicate() error {
	e.End()
	if e.holdsCorner() {
		return e.addCorner()
	}
	if len(e.selection) == 0 {
		return nil
	}
	return e.Paste(e.Copy())
}
