package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// inspector edits the values of the object that is selected.
type inspector struct {
	draft *workspace.Draft

	box     fyne.CanvasObject
	title   *widget.Label
	actions fyne.CanvasObject
	form    *form
}

func newInspector(draft *workspace.Draft, c *commands, leave func()) *inspector {
	p := &inspector{draft: draft, title: heading("")}
	p.form = newForm(p, leave)
	p.form.sliding = draft
	p.form.blank = "the membrane's"
	p.actions = container.NewHBox(
		newIconButton("Duplicate", theme.ContentCopyIcon(), c.action(duplicate)),
		newIconButton("Delete", theme.DeleteIcon(), c.action(deleteSelection)),
	)
	top := container.NewBorder(nil, nil, nil, p.actions, p.title)
	p.box = container.NewBorder(top, nil, nil, nil, container.NewVScroll(p.form.box))
	return p
}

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
		return "Nothing is selected"
	case 1:
		return render.Caption(s.Name(s.Objects[selection[0]]))
	}
	return fmt.Sprint(len(selection), " selected")
}

func (p *inspector) refresh() {
	setText(p.title, p.heading())
	setVisible(p.actions, len(p.draft.Editor.Selection()) > 0, p.box)
	p.form.refresh()
}
