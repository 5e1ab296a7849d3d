package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fieldlab/internal/editor"
	"fieldlab/sim/scene"
)

const sidebarWidth = 322

// The tabs of the sidebar.
const (
	notesTab = iota
	objectsTab
	sceneTab
	viewTab
)

// sidebar holds the notes, the objects, and the settings of the scene and of its view.
type sidebar struct {
	lab      *lab
	box      fyne.CanvasObject
	tabs     *container.AppTabs
	notes    *notesPanel
	objects  *objectsPanel
	settings *form
	view     *viewPanel
}

func newSidebar(l *lab) *sidebar {
	b := &sidebar{lab: l, notes: newNotesPanel(l), objects: newObjectsPanel(l), view: newViewPanel(l)}
	b.settings = &form{lab: l, box: container.NewVBox(), read: b.readSettings, write: b.writeSettings}
	b.tabs = container.NewAppTabs(container.NewTabItem("Notes", b.notes.box), container.NewTabItem("Objects", b.objects.box),
		container.NewTabItem("Scene", container.NewVScroll(b.settings.box)), container.NewTabItem("View", b.view.box))
	b.box = atLeast(sidebarWidth, 0, b.tabs)
	return b
}

func (b *sidebar) refresh() {
	b.notes.refresh()
	b.objects.refresh()
	b.settings.refresh()
	b.view.refresh()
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
