package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
	"fieldlab/internal/render"
	"fieldlab/sim/scene"
)

const sidebarWidth = 322

// sidebar holds the notes, the objects, and the settings of the scene and of its view.
type sidebar struct {
	lab                             *lab
	box                             fyne.CanvasObject
	tabs                            *container.AppTabs
	notes, objects, scene, view     *container.TabItem
	text                            *widget.RichText
	warnings, selected              *widget.Label
	list                            *list
	inspector, settings, appearance *form
	lock                            *widget.Button

	markdown  string
	names     []string
	selection []int
}

func newSidebar(l *lab) *sidebar {
	b := &sidebar{lab: l, text: widget.NewRichText(), warnings: paragraph("", widget.WarningImportance), selected: heading("")}
	b.text.Wrapping = fyne.TextWrapWord
	b.notes = container.NewTabItem("Notes", container.NewVScroll(container.NewVBox(b.warnings, b.text, container.NewHBox(widget.NewButton("Edit notes…", b.editNotes)))))
	b.objects = container.NewTabItem("Objects", b.objectsPage())
	b.settings = &form{lab: l, box: container.NewVBox(), read: b.readSettings, write: b.writeSettings}
	b.scene = container.NewTabItem("Scene", container.NewVScroll(b.settings.box))
	b.appearance = &form{lab: l, box: container.NewVBox(), blank: "auto",
		read: func() (string, []scene.Property) { return "", b.viewProperties(new(l.scene().View)) },
		write: func(edit func([]scene.Property)) error {
			return l.changeView(func(v *scene.View) { edit(b.viewProperties(v)) })
		}}
	b.lock = widget.NewButton("", l.toggleRange)
	b.view = container.NewTabItem("View", container.NewVScroll(container.NewVBox(b.appearance.box,
		container.NewGridWithColumns(2, b.lock, widget.NewButton("Fit range now", l.fitRange)))))
	b.tabs = container.NewAppTabs(b.notes, b.objects, b.scene, b.view)
	b.box = atLeast(sidebarWidth, 0, b.tabs)
	return b
}

func (b *sidebar) objectsPage() fyne.CanvasObject {
	l := b.lab
	b.list = newList(func() int { return len(b.names) }, func() fyne.CanvasObject { return widget.NewLabel("") }, func(k int, row fyne.CanvasObject) {
		label := row.(*widget.Label)
		if label.TextStyle.Bold, label.Importance = false, widget.MediumImportance; slices.Contains(b.selection, k) {
			label.TextStyle.Bold, label.Importance = true, widget.HighImportance
		}
		label.SetText(b.names[k])
	})
	b.list.HideSeparators = true
	b.list.OnSelected = func(k int) {
		b.list.UnselectAll() // the editor holds the selection, which may be of many
		if k < len(l.scene().Objects) && l.shifted() {
			l.set(func() { l.editor.Toggle(k) })
		} else if k < len(l.scene().Objects) {
			l.set(func() { l.editor.Select(k) })
		}
	}
	b.inspector = &form{lab: l, box: container.NewVBox(), sliders: true, blank: "the membrane's",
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
	actions := container.NewHBox(
		widget.NewButtonWithIcon("Duplicate", theme.ContentCopyIcon(), func() { l.edit(l.editor.Duplicate) }),
		widget.NewButtonWithIcon("Delete", theme.DeleteIcon(), func() { l.edit(l.editor.Delete) }))
	top := container.NewVBox(atLeast(0, 112, b.list), widget.NewSeparator(), container.NewBorder(nil, nil, nil, actions, b.selected))
	return container.NewBorder(top, nil, nil, nil, container.NewVScroll(b.inspector.box))
}

func (b *sidebar) viewProperties(v *scene.View) []scene.Property {
	properties := v.Properties(b.lab.scene().Physics)
	for k, p := range properties {
		needsScene := !slices.Contains([]string{"colours", "scale", "range", "spectrum", "surface", "contours", "labels"}, p.Key)
		properties[k].Idle = p.Key == "field" || p.Key == "time" || needsScene && b.lab.isFile() || p.Key == "labels" && !v.Contours
		properties[k].Inherits = p.Key == "range"
		if f := b.lab.status.Frame; f != nil && p.Key == "range" {
			properties[k].Unit = quantityUnit(f.Field.Unit)
		}
	}
	return properties
}

// quantityUnit returns the unit in which a range is typed. A prefix on a squared unit would be ambiguous.
func quantityUnit(unit string) string {
	if strings.HasSuffix(unit, "²") {
		return ""
	}
	return unit
}

const mixedSides = "mixed"

func settingsOf(s *scene.Scene, all *string) []scene.Property {
	if *all = mixedSides; s.Domain == s.Domain.WithSides(s.Domain.Left) {
		*all = s.Domain.Left
	}
	domain := s.Domain.Properties(s.Physics)
	return slices.Concat(domain[:3], []scene.Property{{Label: "All edges", Value: all, Choices: scene.Sides(s.Physics)}}, domain[3:], s.Settings())
}

func (b *sidebar) readSettings() (string, []scene.Property) {
	if b.lab.isFile() {
		return "file", nil
	}
	return "", settingsOf(new(b.lab.scene()), new(""))
}

func (b *sidebar) writeSettings(edit func([]scene.Property)) error {
	return b.lab.change(func(s *scene.Scene) {
		var all string
		old, properties := s.Domain, settingsOf(s, &all)
		before := all
		if edit(properties); all != before {
			s.Domain = s.Domain.WithSides(all)
		} else {
			s.Domain = editor.MendSides(old, s.Domain)
		}
	})
}

func (b *sidebar) refresh() {
	l := b.lab
	s := l.scene()
	markdown := "## " + strings.Join(strings.Fields(s.Title), " ") + "\n\n" + s.Notes
	if s.Title == "" && s.Notes == "" {
		markdown = "Choose a tool on the left, and click on the field. F1 lists the keys."
	}
	if data := l.document.Data; data != nil {
		markdown = fmt.Sprintf("A field of %d × %d samples, from a file. Cut it, probe it, take its spectrum, or compare it with another.", data.X.N, data.Y.N)
	}
	if markdown != b.markdown {
		b.markdown = markdown
		b.text.ParseMarkdown(strings.ReplaceAll(markdown, "![", "!\\[")) // a scene's notes must not fetch pictures
	}
	setText(b.warnings, strings.Join(l.messages(), "\n\n"))
	setVisible(b.warnings, b.warnings.Text != "", b.notes.Content)

	names, counts := make([]string, len(s.Objects)), map[string]int{}
	for k, o := range s.Objects {
		counts[o.Kind()]++
		if names[k] = fmt.Sprint(o.Kind(), " ", counts[o.Kind()]); len(s.Objects) < 1000 {
			if shaped, ok := o.(scene.Shaped); ok {
				names[k] += " (" + shaped.Area().Shape.Name() + ")"
			}
		}
	}
	if selection := l.editor.Selection(); !slices.Equal(names, b.names) || !slices.Equal(selection, b.selection) {
		b.names, b.selection = names, slices.Clone(selection)
		if b.list.Refresh(); len(selection) > 0 {
			b.tabs.Select(b.objects)
			b.list.ScrollToOffset(float32(max(selection[len(selection)-1]-1, 0)) * (b.selected.MinSize().Height + theme.Padding()))
		}
	}
	if len(b.selection) == 1 {
		setText(b.selected, render.Caption(s.Name(s.Objects[b.selection[0]])))
	} else {
		setText(b.selected, fmt.Sprint(len(b.selection), " selected"))
	}
	setButton(b.lock, map[bool]string{true: "Lock range", false: "Automatic range"}[s.View.Automatic()], false, widget.MediumImportance)
	b.inspector.refresh()
	b.settings.refresh()
	b.appearance.refresh()
}

func (b *sidebar) editNotes() {
	l := b.lab
	title, notes := widget.NewEntry(), widget.NewMultiLineEntry()
	title.SetText(l.scene().Title)
	notes.SetText(l.scene().Notes)
	notes.Wrapping = fyne.TextWrapWord
	content := container.NewBorder(container.NewVBox(widget.NewLabel("Title"), title, widget.NewLabel("Notes, in Markdown")), nil, nil, nil, atLeast(520, 260, notes))
	ask(l.window, "Notes on this scene", content, title, answer{"Cancel", nil}, answer{"Keep", func() {
		l.complain(l.change(func(s *scene.Scene) { s.Title, s.Notes = title.Text, notes.Text }))
	}})
}

// toggleRange locks the colour range as it is now, or lets it follow the data again.
func (l *lab) toggleRange() {
	if f := l.view.figure(); f != nil && l.scene().View.Automatic() {
		scale := f.Scale(l.dark)
		l.setRange(scale.Min, scale.Max)
	} else {
		l.setRange(0, 0)
	}
}

// fitRange locks the colour range to the values that the field has now.
func (l *lab) fitRange() {
	if f := l.status.Frame; f != nil {
		view := f.Scene.View
		view.Min, view.Max = 0, 0
		scale := render.NewScale(view, f.Field, f.Range, 0, l.dark)
		l.setRange(scale.Min, scale.Max)
	}
}

func (l *lab) setRange(lo, hi float64) {
	l.complain(l.change(func(s *scene.Scene) { s.View.Min, s.View.Max = lo, hi }))
}
