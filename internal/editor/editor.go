// Package editor turns pointer gestures and commands into new scenes, and keeps the history. It draws nothing.
package editor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Editor holds a scene, which is always valid, and what is selected in it.
type Editor struct {
	Tool  *Tool
	Shape string  // that a tool with a choice of shapes draws
	Snap  float64 // the spacing of the grid that points snap to, or 0

	state
	past, future []state
	before       *state // the state at the start of the step that is in progress
	gesture      func(to field.Point, now float64)
	marquee      field.Box
}

type state struct {
	scene     scene.Scene
	selection []int
	held      int // the handle that the keys move, counted from 1, or 0 if they move the selection
}

// New returns an editor with no history.
func New(s scene.Scene) *Editor {
	return &Editor{Tool: &Tools[0], Shape: Shapes[0], state: state{scene: s}}
}

// Scene returns the scene as it is now.
func (e *Editor) Scene() scene.Scene { return e.scene }

// Begin starts a step of many changes, which is undone as one.
func (e *Editor) Begin() {
	if e.before == nil {
		e.before = new(e.state)
	}
}

// Busy reports whether such a step is in progress.
func (e *Editor) Busy() bool { return e.before != nil }

// End finishes the step, and any gesture that was part of it.
func (e *Editor) End() {
	if e.before != nil && !e.before.scene.Equal(e.scene) {
		e.past, e.future = append(e.past, *e.before), nil
	}
	e.before, e.gesture, e.marquee = nil, nil, field.Box{}
}

// Set replaces the scene, unless the new one is not valid.
func (e *Editor) Set(s scene.Scene) error {
	if err := s.Validate(); err != nil {
		return err
	}
	if !e.Busy() {
		e.Begin()
		defer e.End()
	}
	if len(s.Objects) != len(e.scene.Objects) {
		e.Select()
	}
	e.scene = s
	return nil
}

// Undo goes back a step, if there is one.
func (e *Editor) Undo() { e.travel(&e.past, &e.future) }

// Redo takes back an Undo.
func (e *Editor) Redo() { e.travel(&e.future, &e.past) }

func (e *Editor) travel(from, to *[]state) {
	e.End()
	if last := len(*from) - 1; last >= 0 {
		*to, e.state, *from = append(*to, e.state), (*from)[last], (*from)[:last]
	}
}

// Add adds objects, and selects them.
func (e *Editor) Add(objects ...scene.Object) error {
	if err := e.Set(e.scene.Add(objects...)); err != nil {
		return err
	}
	e.Select()
	for k, o := range e.scene.Objects {
		if slices.Contains(objects, o) {
			e.selection = append(e.selection, k)
		}
	}
	return nil
}

// Delete removes the corner that is held, or else the selected objects.
func (e *Editor) Delete() error {
	if e.holdsCorner() {
		return e.removeCorner()
	}
	return e.Set(e.scene.Remove(e.selection...))
}

func moved(s scene.Scene, indices []int, by field.Point) scene.Scene {
	s.Objects = slices.Clone(s.Objects)
	for _, k := range indices {
		s.Objects[k] = scene.Clone(s.Objects[k])
		scene.Move(s.Objects[k], by)
		for _, p := range scene.Positions(s.Objects[k]) {
			*p = tidy(*p)
		}
	}
	return s
}

// Nudge moves the handle that is held, or else the selected objects.
func (e *Editor) Nudge(by field.Point) error {
	if at, ok := e.Held(); ok {
		return e.Set(reshaped(e.scene, e.selection[0], e.held-1, tidy(at.Add(by))))
	}
	return e.Set(moved(e.scene, e.selection, by))
}

// Copy returns the selected objects as the text of a scene.
func (e *Editor) Copy() string {
	s := scene.New(e.scene.Physics)
	for _, k := range e.selection {
		s.Objects = append(s.Objects, e.scene.Objects[k])
	}
	return s.Add().Text()
}

// Paste adds the objects in the text of a scene, or of some of its tables. It moves them clear of any twins.
func (e *Editor) Paste(text string) error {
	pasted, err := scene.Decode(strings.NewReader(text))
	if err != nil && !strings.Contains(strings.ToLower(text), "physics") {
		pasted, err = scene.Decode(strings.NewReader(fmt.Sprintf("physics = %q\n%s", e.scene.Physics, text)))
	}
	if err != nil {
		return fmt.Errorf("the clipboard holds no objects: %w", err)
	}
	if len(pasted.Objects) == 0 {
		return errors.New("the clipboard holds no objects")
	}
	first, step := pasted.Objects[0], e.unit()*4
	for len(scene.Positions(first)) > 0 && slices.ContainsFunc(e.scene.Objects, func(o scene.Object) bool { return scene.SameObject(o, first) }) {
		for _, o := range pasted.Objects {
			scene.Move(o, field.Point{X: step, Y: -step})
		}
		step *= 1.001 // so that even an object too far away to notice one step moves in the end
	}
	return e.Add(pasted.Objects...)
}

// Duplicate adds a corner beside the one that is held, or else a copy of the selected objects beside them.
func (e *Editor) Duplicate() error {
	if e.holdsCorner() {
		return e.addCorner()
	}
	if len(e.selection) == 0 {
		return nil
	}
	return e.Paste(e.Copy())
}

// MendSides makes the other sides of a domain fit one that has just been changed.
func MendSides(old, d scene.Domain) scene.Domain {
	sides, before := []*string{&d.Left, &d.Right, &d.Bottom, &d.Top}, []string{old.Left, old.Right, old.Bottom, old.Top}
	for k, side := range sides {
		switch {
		case *side == before[k]:
		case *side == scene.Open || before[k] == scene.Open:
			return d.WithSides(*side)
		case *side == scene.Periodic || before[k] == scene.Periodic:
			*sides[k^1] = *side
			return d
		}
	}
	return d
}
