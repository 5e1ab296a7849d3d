package ui

import (
	"runtime"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fieldlab/internal/document"
)

func (l *lab) menuItem(c command) *fyne.MenuItem {
	if c.run == nil {
		return fyne.NewMenuItemSeparator()
	}
	item := &fyne.MenuItem{Label: c.label, Action: c.run, Shortcut: c.shortcut(), IsQuit: c.label == "Quit"}
	if item.Shortcut != nil {
		item.Action = func() { l.invoke(c) }
	} else if c.key != "" && runtime.GOOS != "darwin" { // whose own menus would take the key from text fields
		item.Shortcut = &desktop.CustomShortcut{KeyName: fyne.KeyName(c.keyName())} // without a modifier, it is only shown
	}
	return item
}

func (l *lab) installMenus() {
	if l.presentation.on {
		l.window.SetMainMenu(nil)
		return
	}
	var menus []*fyne.Menu
	for _, name := range []string{"File", "Edit", "View", "Run", "Examples", "Lessons", "Help"} {
		menu := fyne.NewMenu(name)
		for _, c := range l.commands {
			if c.menu == name {
				menu.Items = append(menu.Items, l.menuItem(c))
			}
		}
		switch name {
		case "File":
			menu.Items = slices.Insert(menu.Items, 3, l.recentMenu())
		case "Examples":
			menu.Items = append(menu.Items, l.exampleMenus()...)
		case "Lessons":
			menu.Items = l.lessonItems()
		}
		menus = append(menus, menu)
	}
	l.window.SetMainMenu(fyne.NewMainMenu(menus...))
}

func (l *lab) recentMenu() *fyne.MenuItem {
	item := &fyne.MenuItem{Label: "Open recent", ChildMenu: fyne.NewMenu(""), Disabled: len(l.recent) == 0}
	for _, path := range l.recent {
		item.ChildMenu.Items = append(item.ChildMenu.Items, fyne.NewMenuItem(path, func() { l.openPath(path) }))
	}
	return item
}

func (l *lab) exampleMenus() []*fyne.MenuItem {
	items := []*fyne.MenuItem{fyne.NewMenuItemSeparator()}
	eachTopic(func(topic string, examples []document.Document) {
		menu := fyne.NewMenu("")
		for _, d := range examples {
			menu.Items = append(menu.Items, fyne.NewMenuItem(d.Scene.Title, func() { l.confirmDiscard(func() { l.show(d) }) }))
		}
		items = append(items, &fyne.MenuItem{Label: topic, ChildMenu: menu})
	})
	return items
}

func (l *lab) contextMenu() *fyne.Menu {
	menu, labels := fyne.NewMenu(""), []string{"Paste"}
	if len(l.editor.Selection()) > 0 {
		labels = []string{"Cut", "Copy", "Paste", "Duplicate", "Delete"}
	}
	for _, label := range append(labels, "Select all", "Show everything", "Export…") {
		c := l.commands[slices.IndexFunc(l.commands, func(c command) bool { return c.label == label })]
		item := l.menuItem(c)
		item.Action = c.run
		menu.Items = append(menu.Items, item)
	}
	return menu
}
