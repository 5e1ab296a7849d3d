package editor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Add adds objects, and selects them.
func (e *Editor) Add(objects ...scene.Object) error {
	e.End()
	return e.add(objects...)
}

func (e *Editor) add(objects ...scene.Object) error {
	if err := e.apply(e.scene.Add(objects...)); err != nil {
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
		return e.apply(reshaped(e.scene, e.selection[0], e.held-1, tidy(at.Add(by))))
	}
	return e.apply(moved(e.scene, e.selection, by))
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

// Copy returns the selected objects as the text of a scene.
func (e *Editor) Copy() string {
	var objects []scene.Object
	for _, k := range e.selection {
		objects = append(objects, e.scene.Objects[k])
	}
	return scene.New(e.scene.Physics).Add(objects...).Text()
}

// Paste adds the objects in the text of a scene, or of some of its tables. It moves them clear of any twins.
func (e *Editor) Paste(text string) error {
	e.End()
	objects, err := e.objectsIn(text)
	if err != nil {
		return err
	}
	step := 4 * e.unit()
	for len(scene.Positions(objects[0])) > 0 && e.hasTwin(objects[0]) {
		for _, o := range objects {
			scene.Move(o, field.Point{X: step, Y: -step})
		}
		step *= 1.001 // so that even an object too far away to notice one step moves in the end
	}
	return e.add(objects...)
}

func (e *Editor) objectsIn(text string) ([]scene.Object, error) {
	pasted, err := scene.Decode(strings.NewReader(text))
	if err != nil && !strings.Contains(strings.ToLower(text), "physics") {
		whole := fmt.Sprintf("physics = %q\n%s", e.scene.Physics, text)
		pasted, err = scene.Decode(strings.NewReader(whole))
	}
	if err != nil {
		return nil, fmt.Errorf("the clipboard holds no objects: %w", err)
	}
	if len(pasted.Objects) == 0 {
		return nil, errors.New("the clipboard holds no objects")
	}
	return pasted.Objects, nil
}

func (e *Editor) hasTwin(o scene.Object) bool {
	return slices.ContainsFunc(e.scene.Objects, func(other scene.Object) bool { return scene.SameObject(other, o) })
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
