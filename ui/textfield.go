package ui

import (
	"regexp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Fyne's text fields swallow every key. Ours pass those that they have no use for on to the window.

// windowKeys matches the names of the plain keys that mean nothing in a line of text.
var windowKeys = regexp.MustCompile(`^(F\d+|Prior|Next|Escape)$`)

func passKeyOfText(from fyne.CanvasObject, e *fyne.KeyEvent, use func(*fyne.KeyEvent)) {
	if windowKeys.MatchString(string(e.Name)) {
		passKey(from, e, nil)
		return
	}
	use(e)
}

func passShortcutOfText(from fyne.CanvasObject, s fyne.Shortcut, use func(fyne.Shortcut)) {
	window, ok := windowCanvas(from).(fyne.Shortcutable)
	if !ok || editsText(s) {
		use(s)
		return
	}
	window.TypedShortcut(s)
}

// editsText reports whether a shortcut is a standard one, such as Paste, or moves or deletes by words.
func editsText(s fyne.Shortcut) bool {
	custom, ok := s.(*desktop.CustomShortcut)
	if !ok {
		return true
	}
	_, isArrow := arrows[custom.KeyName]
	return isArrow || custom.KeyName == fyne.KeyBackspace || custom.KeyName == fyne.KeyDelete
}

// textField is a plain line of text.
type textField struct{ widget.Entry }

func newTextField() *textField { return extended(&textField{}) }

func (f *textField) TypedKey(e *fyne.KeyEvent) { passKeyOfText(f, e, f.Entry.TypedKey) }

func (f *textField) TypedShortcut(s fyne.Shortcut) { passShortcutOfText(f, s, f.Entry.TypedShortcut) }
