package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// entry is a text field that commits on Enter or when it is left.
// What was typed stays until it is accepted, or Escape is pressed.
type entry struct {
	widget.Entry
	shown   string // the text of the value itself
	commit  func()
	escaped func()
}

func newEntry(commit, escaped func()) *entry {
	e := &entry{commit: commit, escaped: escaped}
	e.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	e.OnSubmitted = func(string) { e.submit() }
	return extended(e)
}

// typed reports whether the field holds something other than its value.
func (e *entry) typed() bool { return e.Text != e.shown }

// show sets the text of the value, and leaves alone what is being typed.
func (e *entry) show(text string) {
	typed := e.typed()
	e.shown = text
	if !typed && e.Text != text {
		e.SetText(text)
	}
}

// showBlank is show for no value, with a word for what that means.
func (e *entry) showBlank(meaning string) {
	e.show("")
	if e.PlaceHolder != meaning {
		e.SetPlaceHolder(meaning)
	}
}

// accept lets the next show replace what was typed, with its usual form.
func (e *entry) accept() { e.shown = e.Text }

func (e *entry) submit() {
	if e.typed() {
		e.commit()
	}
}

// FocusLost implements fyne.Focusable.
func (e *entry) FocusLost() {
	e.Entry.FocusLost()
	e.submit()
}

// TypedKey implements fyne.Focusable.
func (e *entry) TypedKey(event *fyne.KeyEvent) {
	if event.Name != fyne.KeyEscape {
		passKeyOfText(e, event, e.Entry.TypedKey)
		return
	}
	e.SetText(e.shown)
	e.escaped()
}

// TypedShortcut implements fyne.Shortcutable.
func (e *entry) TypedShortcut(s fyne.Shortcut) { passShortcutOfText(e, s, e.Entry.TypedShortcut) }
