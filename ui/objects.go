package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"fieldlab/internal/editor"
	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
)

// objectList lists the scene's objects, and marks those that are selected.
type objectList struct {
	draft *workspace.Draft
	box   *fyne.Container
	list  *list
	empty fyne.CanvasObject

	entries   []objectEntry // as the list shows them
	selection []int
}

// objectEntry is what the list says of an object.
type objectEntry struct {
	icon  icon
	name  string
	value string
}

func newObjectList(draft *workspace.Draft) *objectList {
	p := &objectList{draft: draft, empty: hint("Choose a tool on the left, and click on the field.")}
	p.list = newList(func() int { return len(p.entries) }, newObjectRow, p.fillRow)
	p.list.HideSeparators = true
	p.list.OnSelected = p.pick
	p.box = container.NewStack(p.list, p.empty)
	return p
}

func newObjectRow() fyne.CanvasObject {
	fill := &canvas.Rectangle{CornerRadius: cornerSize}
	picture := &canvas.Image{FillMode: canvas.ImageFillContain}
	line := newPair()
	arrange := func(size fyne.Size) {
		fill.Resize(size)
		place(picture, gap, (size.Height-18)/2, 18, 18)
		place(line, 2*gap+18, 0, size.Width-3*gap-18, size.Height)
	}
	return container.New(arrangement{arrange, fixedSize(0, controlSize-2)}, fill, picture, line)
}

func (p *objectList) fillRow(k int, row fyne.CanvasObject) {
	parts := row.(*fyne.Container).Objects
	entry := p.entries[k]
	parts[0].(*canvas.Rectangle).FillColor = colourIf(slices.Contains(p.selection, k), colourTint)
	parts[1].(*canvas.Image).Resource = inked(entry.icon, colourMuted)
	parts[2].(*pair).set(entry.name, entry.value)
	row.Refresh()
}

func (p *objectList) pick(k int) {
	p.list.UnselectAll() // the editor holds the selection, which may be of many
	e := p.draft.Editor
	switch {
	case k >= len(e.Scene().Objects): // the list is behind the scene
	case shiftIsDown():
		p.draft.Edit(with(e.Toggle, k))
	default:
		p.draft.Edit(func() { e.Select(k) })
	}
}

func entryOf(d editor.Description) objectEntry {
	entry := objectEntry{icon: contoursIcon, name: d.String(), value: render.Typeset(d.Value)}
	if d.Tool != nil {
		entry.icon = toolIcons[d.Tool.ID]
	}
	return entry
}

func (p *objectList) refresh() {
	var entries []objectEntry
	for _, d := range editor.Describe(p.draft.Scene()) {
		entries = append(entries, entryOf(d))
	}
	selection := p.draft.Editor.Selection()
	reselected := !slices.Equal(selection, p.selection)
	setVisible(p.empty, len(entries) == 0, p.box)
	if slices.Equal(entries, p.entries) && !reselected {
		return
	}
	p.entries = entries
	p.selection = slices.Clone(selection)
	p.list.Refresh()
	if reselected && len(selection) > 0 {
		p.list.ScrollTo(selection[len(selection)-1])
	}
}
