package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
	"fieldlab/sim/field"
)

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
	return strings.NewReplacer("Next", "Page Down", "Prior", "Page Up", "Delete", "Del").Replace(c.key)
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
		escapeDialog(l.window.Canvas(), e)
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
