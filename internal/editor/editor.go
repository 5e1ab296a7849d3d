// Package editor turns pointer gestures and commands into new scenes, and keeps the history. It draws nothing.
//
// A command may arrive in the middle of a gesture. One that changes the scene first ends the gesture where it is.
package editor

import (
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Editor holds a scene, which is always valid, and what is selected in it.
type Editor struct {
	Tool  *Tool
	Shape Shape   // that a tool with a choice of shapes draws
	Snap  float64 // the spacing of the grid that points snap to, or 0
	Level bool    // whether lines and moves keep to multiples of 45°; a press sets it, and it may change during a drag

	state
	past    []state
	future  []state
	before  *state // the state at the start of the step that is in progress
	gesture func(to field.Point, now float64)
	marquee field.Box
	remark  string // on what the last edit did with a formula
}

// state is what Undo brings back.
type state struct {
	scene     scene.Scene
	selection []int // indices into this scene's objects, the newest last
	held      int   // the handle that the keys move, counted from 1, or 0 if they move the selection
}

// New returns an editor with no history.
func New(s scene.Scene) *Editor {
	e := &Editor{}
	e.Reset(s)
	return e
}

// Reset starts again on another scene, with the tool that suits it and no history.
func (e *Editor) Reset(s scene.Scene) {
	*e = Editor{Tool: firstTool(s.Physics), state: state{scene: s}}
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
		e.past = append(e.past, *e.before)
		e.future = nil
	}
	e.before = nil
	e.gesture = nil
	e.marquee = field.Box{}
}

// Cancel takes back the step that is in progress.
func (e *Editor) Cancel() {
	if e.before != nil {
		e.state = *e.before
	}
	e.End()
}

// Set replaces the scene, unless the new one is not valid. The objects that were selected stay so, wherever they are.
func (e *Editor) Set(s scene.Scene) error {
	if e.gesture != nil {
		e.End()
	}
	return e.apply(s)
}

// apply is Set for a gesture's own changes.
func (e *Editor) apply(s scene.Scene) error {
	if err := s.Validate(); err != nil {
		return err
	}
	if !e.Busy() {
		e.Begin()
		defer e.End()
	}
	e.noteOverridden(s)
	e.state = e.following(s)
	return nil
}

// Undo goes back a step, if there is one.
func (e *Editor) Undo() { e.travel(&e.past, &e.future) }

// Redo takes back an Undo.
func (e *Editor) Redo() { e.travel(&e.future, &e.past) }

func (e *Editor) travel(from, to *[]state) {
	e.End()
	last := len(*from) - 1
	if last < 0 {
		return
	}
	*to = append(*to, e.state)
	e.state = (*from)[last]
	*from = (*from)[:last]
	e.putDownUselessTool()
}
