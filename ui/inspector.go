package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// inspector edits the values of the object that is selected.
type inspector struct {
	draft *workspace.Draft

	box     fyne.CanvasObject
	title   *caption
	actions fyne.CanvasObject
	form    *form
}

func newInspector(draft *workspace.Draft, c *commands, leave func()) *inspector {
	p := &inspector{draft: draft, title: newCaption("", theme.ColorNameForeground)}
	p.title.bold = true
	p.form = newForm(p, leave)
	p.form.sliding = draft
	p.form.blank = "as outside"
	p.actions = inRow(c.button(duplicate, "", copyIcon), c.button(deleteSelection, "", deleteIcon))
	p.box = scrolling(p.form.box)
	return p
}

// reset forgets what belonged to the document before.
func (p *inspector) reset() { clear(p.form.scales) }

// height returns what it takes to show all values.
func (p *inspector) height() float32 { return p.form.box.MinSize().Height + 12 }

func (p *inspector) properties() (owner any, properties []scene.Property) {
	object, ok := p.draft.Editor.Only()
	if !ok {
		return nil, nil
	}
	s := p.draft.Scene()
	return s.ID(object), p.draft.Editor.Properties(s.Objects[object])
}

func (p *inspector) edit(edit func([]scene.Property)) error {
	object, _ := p.draft.Editor.Only() // without one, the form has no rows
	return p.draft.ChangeObject(object, func(o scene.Object) { edit(p.draft.Editor.Properties(o)) })
}

func (p *inspector) heading() string {
	s := p.draft.Scene()
	selection := p.draft.Editor.Selection()
	switch len(selection) {
	case 0:
		return ""
	case 1:
		return workspace.ObjectNames(s)[selection[0]]
	}
	return fmt.Sprint(len(selection), " selected")
}

func (p *inspector) refresh() {
	p.title.set(p.heading())
	p.form.refresh()
}
