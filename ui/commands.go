package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
	"fieldlab/internal/render"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// command is something that the menus, the keys and the help page all know about.
type command struct {
	menu, label string
	// key is "Ctrl+S" or "Ctrl+Shift+S" for a shortcut, and otherwise one character or the name of a plain key.
	key string
	run func()
}

func (l *lab) listCommands() []command {
	view := func(flip func(v *scene.View)) func() {
		return func() { l.complain(l.change(func(s *scene.Scene) { flip(&s.View) })) }
	}
	fresh := func(physics string) func() { return func() { l.confirmDiscard(func() { l.show(blank(physics)) }) } }
	page := func(tab **container.TabItem) func() { return func() { l.sidebar.tabs.Select(*tab) } }
	copySelection := func() { l.app.Clipboard().SetContent(l.editor.Copy()) }
	return []command{
		{"File", "New electrostatics", "Ctrl+N", fresh(scene.Electrostatics)},
		{"File", "New membrane", "Ctrl+M", fresh(scene.Membrane)},
		{"File", "Open…", "Ctrl+O", l.open},
		{"File", "Save", "Ctrl+S", func() { l.save(nil) }},
		{"File", "Save as…", "Ctrl+Shift+S", func() { l.saveAs(nil) }},
		{"File", "Export…", "Ctrl+E", l.showExport},
		{"File", "Screenshot", "F12", l.screenshot},
		{"File", "Quit", "Ctrl+Q", l.quit},

		{"Edit", "Undo", "Ctrl+Z", func() { l.set(l.editor.Undo) }},
		{"Edit", "Redo", "Ctrl+Y", func() { l.set(l.editor.Redo) }},
		{"", "", "Ctrl+Shift+Z", func() { l.set(l.editor.Redo) }},
		{"Edit", "Cut", "Ctrl+X", func() { copySelection(); l.editor.Release(); l.edit(l.editor.Delete) }},
		{"Edit", "Copy", "Ctrl+C", copySelection},
		{"Edit", "Paste", "Ctrl+V", func() { text := l.app.Clipboard().Content(); l.edit(func() error { return l.editor.Paste(text) }) }},
		{"Edit", "Duplicate", "Ctrl+D", func() { l.edit(l.editor.Duplicate) }},
		{"Edit", "Delete", "Delete", func() { l.edit(l.editor.Delete) }},
		{"", "", "BackSpace", func() { l.edit(l.editor.Delete) }},
		{"Edit", "Select all", "Ctrl+A", func() { l.set(l.editor.SelectAll) }},
		{"Edit", "Select the next object", "]", func() { l.set(func() { l.editor.SelectNext(1) }) }},
		{"Edit", "Select the one before", "[", func() { l.set(func() { l.editor.SelectNext(-1) }) }},
		{"Edit", "Also select the next", "}", func() { l.set(func() { l.editor.SelectAnother(1) }) }},
		{"Edit", "Also select the one before", "{", func() { l.set(func() { l.editor.SelectAnother(-1) }) }},
		{"Edit", "Hold the next corner or handle", ">", func() { l.view.holdNext(1) }},
		{"Edit", "Hold the one before", "<", func() { l.view.holdNext(-1) }},
		{"Edit", "Snap to a grid", "#", func() { l.set(func() { l.snap = !l.snap }) }},

		{"View", "Zoom in", "+", func() { l.view.zoom(0.5, nil) }},
		{"", "", "=", func() { l.view.zoom(0.5, nil) }},
		{"View", "Zoom out", "-", func() { l.view.zoom(-0.5, nil) }},
		{"View", "Show everything", "0", func() { l.set(func() { l.camera = render.Camera{} }) }},
		{"View", "Next quantity", "q", l.nextQuantity},
		{"View", "Next plot", "t", l.nextPlot},
		{"View", "Power spectrum", "x", view(func(v *scene.View) { v.Spectrum, v.Min, v.Max, l.camera = !v.Spectrum, 0, 0, render.Camera{} })},
		{"View", "3-D surface", "z", view(func(v *scene.View) { v.Surface = !v.Surface })},
		{"View", "Hide or reveal the field", "b", l.toggleHidden},
		{"View", "Light or dark", "Ctrl+L", l.toggleDark},
		{"View", "Present", "F5", l.togglePresentation},
		{"", "Notes tab", "Ctrl+1", page(&l.sidebar.notes)},
		{"", "Objects tab", "Ctrl+2", page(&l.sidebar.objects)},
		{"", "Scene tab", "Ctrl+3", page(&l.sidebar.scene)},
		{"", "View tab", "Ctrl+4", page(&l.sidebar.view)},

		{"Run", "Play or pause", "Space", l.togglePlay},
		{"Run", "Step", ".", l.step},
		{"Run", "Reset", "Home", l.reset},
		{"Run", "Reverse time", ",", l.reverse},
		{"Run", "Stopwatch", "u", l.plots.toggleStopwatch},

		{"Examples", "Gallery…", "Ctrl+G", l.showGallery},
		{"Examples", "Next scene", "Next", func() { l.turnSlide(1) }},
		{"Examples", "Previous scene", "Prior", func() { l.turnSlide(-1) }},
		{"Help", "Keys and pointer", "F1", l.showHelp},
		{"Help", "About Fieldlab", "", l.showAbout},
	}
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

// shortcut returns the command's shortcut, or nil if it has a plain key. Fyne gives six of them types of their own.
func (c command) shortcut() fyne.Shortcut {
	key, isShortcut := strings.CutPrefix(c.key, "Ctrl+")
	if !isShortcut {
		return nil
	}
	standard := map[string]fyne.Shortcut{
		"Z": &fyne.ShortcutUndo{}, "Y": &fyne.ShortcutRedo{}, "X": &fyne.ShortcutCut{}, "C": &fyne.ShortcutCopy{}, "V": &fyne.ShortcutPaste{}, "A": &fyne.ShortcutSelectAll{},
	}
	if s := standard[key]; s != nil {
		return s
	}
	s := &desktop.CustomShortcut{KeyName: fyne.KeyName(key), Modifier: fyne.KeyModifierShortcutDefault}
	if key, shifted := strings.CutPrefix(key, "Shift+"); shifted {
		s.KeyName, s.Modifier = fyne.KeyName(key), s.Modifier|fyne.KeyModifierShift
	}
	return s
}

func (c command) keyName() string {
	if len(c.key) == 1 {
		return strings.ToUpper(c.key)
	}
	return strings.NewReplacer("Next", "Page Down", "Prior", "Page Up").Replace(c.key)
}

// invoke runs a shortcut's command, unless a text field has a use for it or a dialog is open.
func (l *lab) invoke(c command) {
	focused, clipboard := l.window.Canvas().Focused(), l.app.Clipboard()
	forText := map[string]fyne.Shortcut{
		"Cut": &fyne.ShortcutCut{Clipboard: clipboard}, "Copy": &fyne.ShortcutCopy{Clipboard: clipboard},
		"Paste": &fyne.ShortcutPaste{Clipboard: clipboard}, "Select all": &fyne.ShortcutSelectAll{},
	}
	if text, ok := focused.(fyne.Shortcutable); ok && forText[c.label] != nil {
		text.TypedShortcut(forText[c.label])
		return
	}
	if e, ok := focused.(*entry); ok {
		e.submit()
	}
	if _, modal := l.window.Canvas().Overlays().Top().(*widget.PopUp); !modal {
		c.run()
	}
}

func (l *lab) installCommands() {
	l.commands = l.listCommands()
	for _, c := range l.commands {
		if s := c.shortcut(); s != nil {
			l.window.Canvas().AddShortcut(s, func(fyne.Shortcut) { l.invoke(c) })
		}
	}
	l.window.Canvas().SetOnTypedKey(l.typedKey)
	l.window.Canvas().SetOnTypedRune(l.typedRune)
	l.installMenus()
}

func (l *lab) pressed(key string) bool {
	k := slices.IndexFunc(l.commands, func(c command) bool { return c.key == key })
	if k >= 0 {
		l.commands[k].run()
	}
	return k >= 0
}

func (l *lab) typedRune(r rune) {
	key := strings.ToLower(string(r))
	if l.presentation.on && key == "." { // a clicker's blanking button
		key = "b"
	}
	if l.window.Canvas().Overlays().Top() != nil || l.pressed(key) {
		return
	}
	for k := range editor.Tools {
		if tool := &editor.Tools[k]; string(tool.Key) == key && l.offers(tool) {
			l.chooseTool(tool)
		}
	}
}

var arrows = map[fyne.KeyName]field.Point{fyne.KeyLeft: {X: -1}, fyne.KeyRight: {X: 1}, fyne.KeyUp: {Y: 1}, fyne.KeyDown: {Y: -1}}

func (l *lab) typedKey(e *fyne.KeyEvent) {
	direction, isArrow := arrows[e.Name]
	_, holding := l.editor.Held()
	switch {
	case l.window.Canvas().Overlays().Top() != nil:
	case isArrow && l.presentation.on && len(l.editor.Selection()) == 0 && !l.scene().View.Surface:
		l.turnSlide(int(direction.X - direction.Y))
	case isArrow:
		l.view.arrow(direction)
	case e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter:
		l.view.useTool()
	case e.Name == fyne.KeyEscape && l.editor.Busy():
		l.set(l.editor.Cancel)
	case e.Name == fyne.KeyEscape && holding:
		l.set(l.editor.Release)
	case e.Name == fyne.KeyEscape && len(l.editor.Selection()) > 0:
		l.set(func() { l.editor.Select() })
	case e.Name == fyne.KeyEscape && l.presentation.on:
		l.togglePresentation()
	case e.Name == fyne.KeyEscape:
		l.chooseTool(editor.Select)
	case len(e.Name) > 1: // a character arrives as a rune too
		l.pressed(string(e.Name))
	}
}
