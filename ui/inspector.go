package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"fieldlab/internal/editor"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// inspector edits the values of the object that is selected.
type inspector struct {
	draft *workspace.Draft

	box     fyne.CanvasObject
	title   *caption
	actions fyne.CanvasObject
	align   *button
	form    *form
}

func newInspector(draft *workspace.Draft, c *commands, leave, showSliders func()) *inspector {
	p := &inspector{draft: draft, title: newCaption("", theme.ColorNameForeground)}
	p.title.bold = true
	p.form = newForm(p, leave)
	p.form.sliding = draft
	p.form.parameters = &parameterMaker{draft, showSliders}
	p.align = newMenuButton(nil, "Line the objects up", func() []*fyne.MenuItem { return alignItems(draft) })
	p.align.Text = "Align"
	p.actions = inRow(p.align, c.button(duplicate, "", copyIcon), c.button(deleteSelection, "", deleteIcon))
	p.box = scrolling(p.form.box)
	return p
}

// reset forgets what belonged to the document before.
func (p *inspector) reset() { clear(p.form.scales) }

// height returns what it takes to show all values.
func (p *inspector) height() float32 { return p.form.box.MinSize().Height + 12 }

func (p *inspector) properties() (owner any, properties []scene.Property) {
	e := p.draft.Editor
	var ids []scene.ID
	for _, k := range e.Selection() {
		ids = append(ids, e.Scene().ID(k))
	}
	if len(ids) == 1 {
		p.form.mixed = nil
		return ids[0], e.Properties()
	}
	properties, p.form.mixed = e.Shared()
	return fmt.Sprint(ids), properties
}

func (p *inspector) edit(edit func([]scene.Property)) error {
	e := p.draft.Editor
	if len(e.Selection()) == 1 {
		return p.draft.Take(e.WithProperties(edit))
	}
	return p.draft.Take(e.WithShared(edit))
}

// alignItems returns a menu item for each way to line up the selection.
func alignItems(draft *workspace.Draft) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, way := range editor.Alignments {
		item := fyne.NewMenuItem(way.String(), with(draft.Try, func() error { return draft.Editor.Align(way) }))
		item.Disabled = !draft.Editor.CanAlign(way)
		items = append(items, item)
	}
	return items
}

func (p *inspector) heading() string {
	s := p.draft.Scene()
	selection := p.draft.Editor.Selection()
	switch len(selection) {
	case 0:
		return ""
	case 1:
		return editor.Describe(s)[selection[0]].String()
	}
	return fmt.Sprint(len(selection), " objects")
}

// blank returns what an empty field of the selection stands for.
func (p *inspector) blank() string {
	selection := p.draft.Editor.Selection()
	if len(selection) > 0 && p.draft.Scene().Objects[selection[0]].Kind() == "charged" {
		return "two cells"
	}
	return "as outside"
}

func (p *inspector) refresh() {
	p.title.set(p.heading())
	setVisible(p.align, len(p.draft.Editor.Selection()) > 1, p.actions)
	p.form.blank = p.blank()
	p.form.refresh()
}
