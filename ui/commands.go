package ui

import (
	"slices"

	"fieldlab/internal/render"
	"fieldlab/sim/scene"
)

// command is something that the menus, the keys and the help page all know about.
type command struct {
	menu, label string
	// key is "Ctrl+S" or "Ctrl+Shift+S" for a shortcut, and otherwise one character or the name of a plain key.
	key string
	run func()
}

// divider is a line between the commands of a menu.
func divider(menu string) command { return command{menu: menu} }

func (l *lab) listCommands() []command {
	view := func(flip func(v *scene.View)) func() {
		return func() { l.complain(l.changeView(flip)) }
	}
	fresh := func(physics string) func() { return func() { l.confirmDiscard(func() { l.show(blank(physics)) }) } }
	page := func(tab int) func() { return func() { l.sidebar.tabs.SelectIndex(tab) } }
	copySelection := func() { l.app.Clipboard().SetContent(l.editor.Copy()) }
	return []command{
		{"File", "New electrostatics", "Ctrl+N", fresh(scene.Electrostatics)},
		{"File", "New membrane", "Ctrl+M", fresh(scene.Membrane)},
		{"File", "Open…", "Ctrl+O", l.open},
		divider("File"),
		{"File", "Save", "Ctrl+S", func() { l.save(nil) }},
		{"File", "Save as…", "Ctrl+Shift+S", func() { l.saveAs(nil) }},
		divider("File"),
		{"File", "Export…", "Ctrl+E", l.showExport},
		{"File", "Screenshot", "F12", l.screenshot},
		divider("File"),
		{"File", "Quit", "Ctrl+Q", l.quit},

		{"Edit", "Undo", "Ctrl+Z", func() { l.set(l.editor.Undo) }},
		{"Edit", "Redo", "Ctrl+Y", func() { l.set(l.editor.Redo) }},
		{"", "", "Ctrl+Shift+Z", func() { l.set(l.editor.Redo) }},
		divider("Edit"),
		{"Edit", "Cut", "Ctrl+X", func() { copySelection(); l.editor.Release(); l.edit(l.editor.Delete) }},
		{"Edit", "Copy", "Ctrl+C", copySelection},
		{"Edit", "Paste", "Ctrl+V", func() { text := l.app.Clipboard().Content(); l.edit(func() error { return l.editor.Paste(text) }) }},
		{"Edit", "Duplicate", "Ctrl+D", func() { l.edit(l.editor.Duplicate) }},
		{"Edit", "Delete", "Delete", func() { l.edit(l.editor.Delete) }},
		{"", "", "BackSpace", func() { l.edit(l.editor.Delete) }},
		divider("Edit"),
		{"Edit", "Select all", "Ctrl+A", func() { l.set(l.editor.SelectAll) }},
		{"Edit", "Select the next object", "]", func() { l.set(func() { l.editor.SelectNext(1) }) }},
		{"Edit", "Select the one before", "[", func() { l.set(func() { l.editor.SelectNext(-1) }) }},
		{"Edit", "Also select the next", "}", func() { l.set(func() { l.editor.SelectAnother(1) }) }},
		{"Edit", "Also select the one before", "{", func() { l.set(func() { l.editor.SelectAnother(-1) }) }},
		divider("Edit"),
		{"Edit", "Hold the next handle", ">", func() { l.view.holdNext(1) }},
		{"Edit", "Hold the one before", "<", func() { l.view.holdNext(-1) }},
		{"Edit", "Snap to a grid", "#", func() { l.set(func() { l.snap = !l.snap }) }},

		{"View", "Zoom in", "+", func() { l.view.zoom(0.5, nil) }},
		{"", "", "=", func() { l.view.zoom(0.5, nil) }},
		{"View", "Zoom out", "-", func() { l.view.zoom(-0.5, nil) }},
		{"View", "Show everything", "0", func() { l.set(func() { l.camera = render.Camera{} }) }},
		divider("View"),
		{"View", "Next quantity", "q", l.nextQuantity},
		{"View", "Next plot", "t", l.nextPlot},
		{"View", "Power spectrum", "x", view(func(v *scene.View) { v.Spectrum = !v.Spectrum })},
		{"View", "3-D surface", "z", view(func(v *scene.View) { v.Surface = !v.Surface })},
		divider("View"),
		{"View", "Hide or reveal the field", "b", l.toggleHidden},
		{"View", "Light or dark", "Ctrl+L", l.toggleDark},
		{"View", "Present", "F5", l.togglePresentation},
		{"", "Back to the field", "Ctrl+0", l.focusField},
		{"", "Notes tab", "Ctrl+1", page(notesTab)},
		{"", "Objects tab", "Ctrl+2", page(objectsTab)},
		{"", "Scene tab", "Ctrl+3", page(sceneTab)},
		{"", "View tab", "Ctrl+4", page(viewTab)},

		{"Run", "Play or pause", "Space", l.togglePlay},
		{"Run", "Step", ".", l.step},
		{"Run", "Reset", "Home", l.reset},
		{"Run", "Reverse time", ",", l.reverse},
		{"Run", "Stopwatch", "u", l.plots.transport.toggleStopwatch},

		{"Examples", "Gallery…", "Ctrl+G", l.showGallery},
		{"Examples", "Next scene", "Next", func() { l.turnSlide(1) }},
		{"Examples", "Previous scene", "Prior", func() { l.turnSlide(-1) }},
		{"Help", "Keys and pointer", "F1", l.showHelp},
		{"Help", "About Fieldlab", "", l.showAbout},
	}
}

// changeView is change for the view. A range suits only one quantity, and a zoom only one plane.
func (l *lab) changeView(edit func(v *scene.View)) error {
	return l.change(func(s *scene.Scene) {
		before := s.View
		if edit(&s.View); s.View.Spectrum != before.Spectrum || s.View.Field != before.Field {
			s.View.Min, s.View.Max = 0, 0
		}
		if s.View.Spectrum != before.Spectrum {
			l.camera = render.Camera{}
		}
	})
}

func (l *lab) showQuantity(name string) {
	l.complain(l.changeView(func(v *scene.View) { v.Field = name }))
}

func (l *lab) nextQuantity() {
	names := scene.Quantities(l.scene().Physics)
	l.showQuantity(names[(slices.Index(names, l.scene().View.Field)+1)%len(names)])
}

func (l *lab) nextPlot() {
	if l.presentation.on {
		l.set(func() { l.presentation.withCuts = !l.presentation.withCuts })
	} else {
		l.plots.next()
	}
}

func (l *lab) toggleDark() {
	l.set(func() { l.dark = !l.dark })
	clear(l.thumbnails)
	l.app.Settings().SetTheme(look{l.dark})
}
