package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// mixedValues stands for those that differ.
const mixedValues = "mixed"

// row edits one property of a form.
type row struct {
	form    *form
	index   int // among the form's properties
	shown   scene.Property
	mixed   bool // whether it stands for several values that differ
	box     fyne.CanvasObject
	problem *problemLabel
	entries []*entry
	showers []func(scene.Property) // one for each control
}

// build returns the controls that suit a property's type.
func (r *row) build(p scene.Property) fyne.CanvasObject {
	switch p.Value.(type) {
	case *bool:
		return r.checkBox(p)
	case *[]field.Point, *[][]field.Point:
		return labelled(p.Label, r.pointCount())
	case *string:
		if p.Varying == nil {
			return labelled(p.Label, r.words(p))
		}
	}
	return labelled(p.Label, r.numbers(p))
}

func (r *row) onShow(show func(scene.Property)) { r.showers = append(r.showers, show) }

func (r *row) show(p scene.Property) {
	r.shown = p
	for _, show := range r.showers {
		show(p)
	}
}

// current reports whether the row is still in its form. A control can call back after the form has moved on,
// as when it loses the focus to a click on another object.
func (r *row) current() bool {
	r.form.refresh()
	return slices.Contains(r.form.rows, r)
}

// write changes the property, or says below the row why that is refused.
func (r *row) write(edit func(scene.Property)) {
	if !r.current() {
		return
	}
	r.conclude(r.form.subject.edit(func(all []scene.Property) { edit(all[r.index]) }))
}

// conclude shows how an edit has ended.
func (r *row) conclude(err error) {
	r.problem.report(err)
	if err != nil {
		return
	}
	for _, e := range r.entries {
		e.accept()
	}
	r.form.refresh()
}

func set[T any](r *row, value T) {
	r.write(func(p scene.Property) { *p.Value.(*T) = value })
}

func (r *row) addEntry(text func(scene.Property) string, commit func()) *entry {
	e := newEntry(commit, func() {
		r.problem.report(nil)
		r.form.leave()
	})
	r.entries = append(r.entries, e)
	r.onShow(func(p scene.Property) {
		switch {
		case r.mixed:
			e.showBlank(mixedValues)
		case text(p) == "" && p.Inherits:
			e.showBlank(r.form.blank)
		default:
			e.show(text(p))
		}
	})
	return e
}

func (r *row) checkBox(p scene.Property) fyne.CanvasObject {
	box := newCheckBox(p.Label, func(on bool) { set(r, on) })
	r.onShow(func(p scene.Property) {
		setChecked(box, *p.Value.(*bool) && !r.mixed)
		if box.Partial != r.mixed {
			box.Partial = r.mixed
			box.Refresh()
		}
	})
	return box
}

func (r *row) pointCount() fyne.CanvasObject {
	label := widget.NewLabel("")
	r.onShow(func(p scene.Property) {
		setText(label, fmt.Sprint(len(p.Numbers())/2, " (pick with < and >)"))
	})
	return label
}

func (r *row) words(p scene.Property) fyne.CanvasObject {
	text := func(p scene.Property) string { return *p.Value.(*string) }
	if p.Choices == nil {
		return r.addEntry(text, func() { set(r, r.entries[0].Text) })
	}
	menu := newPicker(" ", itself, func(word string) { set(r, word) })
	r.onShow(func(p scene.Property) {
		if r.mixed {
			menu.show(mixedValues, p.Choices)
			return
		}
		menu.show(text(p), p.Choices)
	})
	return menu
}
