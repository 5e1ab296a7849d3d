package ui

import (
	"runtime"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fieldlab/internal/lessons"
	"fieldlab/internal/workspace"
)

// The commands in their groups, for the menus and the help page.
var (
	openGroup = slices.Concat([]commandID{showTemplates}, newScenes(), []commandID{divider, openFile})
	saveGroup = []commandID{readAgain, divider, save, saveAs, divider, showExport, screenshot, divider, quit}
	editGroup = []commandID{
		undo, redo, divider,
		cutSelection, copySelection, paste, duplicate, deleteSelection, divider,
		selectAll, selectNext, selectPrevious, alsoSelectNext, alsoSelectPrevious, divider,
		holdNext, holdPrevious, toggleSnap,
	}
	viewGroup = []commandID{
		zoomIn, zoomOut, showEverything, divider,
		nextQuantity, nextPlot, toggleSpectrum, toggleSurface, divider,
		toggleSidebar, toggleTools, toggleDark, divider,
		toggleHidden, present,
	}
	runGroup = []commandID{
		togglePlaying, step, stepBack, reset, reverse, toggleStopwatch, nextStrobe, divider,
		toggleListening, toggleMute, saveSound,
	}
	tableGroup   = []commandID{divider, record, sweep}
	exampleGroup = []commandID{showGallery, nextScene, previousScene}
	helpGroup    = []commandID{showHelp, showAbout}
	panelGroup   = []commandID{backToField, showNotes, showObjects, showScene, showView}
)

// menus is the menu bar, which a presentation hides, and the field's context menu.
type menus struct {
	window     fyne.Window
	commands   *commands
	keyboard   *keyboard
	files      *files
	draft      *workspace.Draft
	display    *workspace.Display
	settings   *workspace.Settings
	openLesson func(lessons.Lesson)

	shown   bool
	moving  bool        // whether the commands of time are enabled
	recent  []string    // as the bar lists them
	inserts []commandID // that suit the document
}

func (m *menus) refresh() {
	wanted := !m.display.Presenting
	inserts := insertsFor(m.draft)
	same := m.shown == wanted && slices.Equal(m.inserts, inserts)
	if same && m.moving == m.draft.Evolves() && slices.Equal(m.recent, m.settings.Recent) {
		return
	}
	m.shown = wanted
	m.inserts = inserts
	m.moving = m.draft.Evolves()
	m.recent = m.settings.Recent
	if !wanted {
		m.window.SetMainMenu(nil)
		return
	}
	file := slices.Concat(m.items(openGroup), []*fyne.MenuItem{m.recentItem()}, m.items(saveGroup))
	examples := slices.Concat(m.items(exampleGroup), m.topicItems())
	m.window.SetMainMenu(fyne.NewMainMenu(
		fyne.NewMenu("File", file...),
		fyne.NewMenu("Edit", m.items(withInserts(editGroup, inserts))...),
		fyne.NewMenu("View", m.items(viewGroup)...),
		fyne.NewMenu("Run", m.items(slices.Concat(runGroup, tableGroup))...),
		fyne.NewMenu("Examples", examples...),
		fyne.NewMenu("GPU lessons", m.lessonItems()...),
		fyne.NewMenu("Help", m.items(helpGroup)...),
	))
}

func (m *menus) items(ids []commandID) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, id := range ids {
		items = append(items, m.item(id))
	}
	return items
}

func (m *menus) item(id commandID) *fyne.MenuItem {
	if id == divider {
		return fyne.NewMenuItemSeparator()
	}
	c := m.commands.get(id)
	item := fyne.NewMenuItem(c.label, m.commands.action(id))
	item.IsQuit = id == quit
	item.Disabled = !m.moving && slices.Contains(runGroup, id)
	item.Shortcut = c.key.shortcut()
	switch {
	case item.Shortcut != nil: // the item then gets the shortcut before any text field does
		item.Action = with(m.keyboard.invoke, id)
	case c.key != "" && runtime.GOOS != "darwin": // whose own menus would take the key from text fields
		item.Shortcut = &desktop.CustomShortcut{KeyName: fyne.KeyName(c.key.name())} // with no modifier, only shown
	}
	return item
}

func (m *menus) recentItem() *fyne.MenuItem {
	menu := fyne.NewMenu("")
	for _, path := range m.recent {
		menu.Items = append(menu.Items, fyne.NewMenuItem(path, with(m.files.openPath, path)))
	}
	return &fyne.MenuItem{Label: "Open recent", ChildMenu: menu, Disabled: len(m.recent) == 0}
}

func (m *menus) topicItems() []*fyne.MenuItem {
	items := []*fyne.MenuItem{fyne.NewMenuItemSeparator()}
	for _, topic := range workspace.Topics() {
		menu := fyne.NewMenu("")
		for _, example := range topic.Examples {
			menu.Items = append(menu.Items, fyne.NewMenuItem(example.Scene.Title, with(m.files.replace, example)))
		}
		items = append(items, &fyne.MenuItem{Label: topic.Name, ChildMenu: menu})
	}
	return items
}

func (m *menus) lessonItems() []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, lesson := range lessons.All() {
		items = append(items, fyne.NewMenuItem(lesson.Title, with(m.openLesson, lesson)))
	}
	return items
}

// context returns the field's menu, with or without a selection.
func (m *menus) context(selected bool) *fyne.Menu {
	ids := []commandID{paste}
	if selected {
		ids = []commandID{cutSelection, copySelection, paste, duplicate, deleteSelection}
	}
	ids = append(ids, selectAll, showEverything, showExport)
	if !selected {
		ids = withInserts(ids, insertsFor(m.draft))
	}
	items := m.items(ids)
	for k, item := range items {
		if ids[k] != divider {
			item.Action = m.commands.action(ids[k]) // it is about the field, whatever has the focus
		}
	}
	if len(m.draft.Editor.Selection()) > 1 {
		items = append(items, &fyne.MenuItem{Label: "Align", ChildMenu: fyne.NewMenu("", alignItems(m.draft)...)})
	}
	return fyne.NewMenu("", items...)
}
