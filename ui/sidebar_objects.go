package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/render"
	"fieldlab/sim/scene"
)

// objectsPanel lists the objects, above the values of the one that is selected.
type objectsPanel struct {
	lab       *lab
	box       fyne.CanvasObject
	list      *list
	selected  *widget.Label
	actions   fyne.CanvasObject
	inspector *form

	names     []string // as the list shows them
	selection []int
}

func newObjectsPanel(l *lab) *objectsPanel {
	p := &objectsPanel{lab: l, selected: heading("")}
	p.list = newList(func() int { return len(p.names) }, func() fyne.CanvasObject { return widget.NewLabel("") }, func(k int, row fyne.CanvasObject) {
		label := row.(*widget.Label)
		if label.TextStyle.Bold, label.Importance = false, widget.MediumImportance; slices.Contains(p.selection, k) {
			label.TextStyle.Bold, label.Importance = true, widget.HighImportance
		}
		label.SetText(p.names[k])
	})
	p.list.HideSeparators = true
	p.list.OnSelected = func(k int) {
		p.list.UnselectAll() // the editor holds the selection, which may be of many
		if k < len(l.scene().Objects) && l.shifted() {
			l.set(func() { l.editor.Toggle(k) })
		} else if k < len(l.scene().Objects) {
			l.set(func() { l.editor.Select(k) })
		}
	}
	p.inspector = &form{lab: l, box: container.NewVBox(), sliders: true, blank: "the membrane's",
		read: func() (string, []scene.Property) {
			if selection := l.editor.Selection(); len(selection) == 1 {
				o := l.scene().Objects[selection[0]]
				return fmt.Sprint(l.document.Name, l.scene().Name(o)), l.editor.Properties(o)
			}
			return "", nil
		},
		write: func(edit func([]scene.Property)) error {
			edited := l.scene().Edit(l.editor.Selection()[0], func(o scene.Object) { edit(l.editor.Properties(o)) })
			if err := scene.CheckObject(edited.Objects[l.editor.Selection()[0]]); err != nil {
				return err
			}
			return l.change(func(s *scene.Scene) { *s = edited })
		}}
	p.actions = container.NewHBox(
		newIconButton("Duplicate", theme.ContentCopyIcon(), func() { l.edit(l.editor.Duplicate) }),
		newIconButton("Delete", theme.DeleteIcon(), func() { l.edit(l.editor.Delete) }))
	top := container.NewVBox(atLeast(0, 112, p.list), widget.NewSeparator(), container.NewBorder(nil, nil, nil, p.actions, p.selected))
	p.box = container.NewBorder(top, nil, nil, nil, container.NewVScroll(p.inspector.box))
	return p
}

func (p *objectsPanel) refresh() {
	l := p.lab
	s := l.scene()
	names, counts := make([]string, len(s.Objects)), map[string]int{}
	for k, o := range s.Objects {
		counts[o.Kind()]++
		if names[k] = fmt.Sprint(o.Kind(), " ", counts[o.Kind()]); len(s.Objects) < 1000 {
			if shaped, ok := o.(scene.Shaped); ok {
				names[k] += " (" + shaped.Area().Shape.Name() + ")"
			}
		}
	}
	if selection := l.editor.Selection(); !slices.Equal(names, p.names) || !slices.Equal(selection, p.selection) {
		p.names, p.selection = names, slices.Clone(selection)
		if p.list.Refresh(); len(selection) > 0 {
			l.sidebar.tabs.SelectIndex(objectsTab)
			p.list.ScrollToOffset(float32(max(selection[len(selection)-1]-1, 0)) * (p.selected.MinSize().Height + theme.Padding()))
		}
	}
	switch len(p.selection) {
	case 0:
		setText(p.selected, "Nothing is selected")
	case 1:
		setText(p.selected, render.Caption(s.Name(s.Objects[p.selection[0]])))
	default:
		setText(p.selected, fmt.Sprint(len(p.selection), " selected"))
	}
	setVisible(p.actions, len(p.selection) > 0, p.box)
	p.inspector.refresh()
}
