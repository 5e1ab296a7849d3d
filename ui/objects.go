package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// objectList lists the scene's objects, and marks those that are selected.
type objectList struct {
	draft  *workspace.Draft
	reveal func() // brings the list into view
	list   *list

	names     []string // as the list shows them
	selection []int
}

func newObjectList(draft *workspace.Draft, reveal func()) *objectList {
	p := &objectList{draft: draft, reveal: reveal}
	newRow := func() fyne.CanvasObject { return widget.NewLabel("") }
	p.list = newList(func() int { return len(p.names) }, newRow, p.fillRow)
	p.list.HideSeparators = true
	p.list.OnSelected = p.pick
	return p
}

func (p *objectList) fillRow(k int, row fyne.CanvasObject) {
	label := row.(*widget.Label)
	selected := slices.Contains(p.selection, k)
	label.TextStyle.Bold = selected
	label.Importance = widget.MediumImportance
	if selected {
		label.Importance = widget.HighImportance
	}
	label.SetText(p.names[k])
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

func objectNames(s scene.Scene) []string {
	names := make([]string, len(s.Objects))
	counts := map[string]int{}
	for k, o := range s.Objects {
		counts[o.Kind()]++
		names[k] = fmt.Sprint(o.Kind(), " ", counts[o.Kind()])
		if shaped, ok := o.(scene.Shaped); ok {
			names[k] += " (" + shaped.Area().Shape.Name() + ")"
		}
	}
	return names
}

func (p *objectList) refresh() {
	names := objectNames(p.draft.Scene())
	selection := p.draft.Editor.Selection()
	if slices.Equal(names, p.names) && slices.Equal(selection, p.selection) {
		return
	}
	p.names = names
	p.selection = slices.Clone(selection)
	p.list.Refresh()
	if len(selection) == 0 {
		return
	}
	p.reveal()
	newest := selection[len(selection)-1]
	rowHeight := p.list.CreateItem().MinSize().Height + theme.Padding()
	p.list.ScrollToOffset(float32(max(newest-1, 0)) * rowHeight)
}
