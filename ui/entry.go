package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// entry is a text field that commits on Enter or when it is left. What was typed stays until it is accepted, or Escape is pressed.
type entry struct {
	widget.Entry
	shown         string // the text of the value itself
	commit        func(string) error
	revert, leave func()
}

func newEntry(commit func(string) error, revert, leave func()) *entry {
	e := &entry{commit: commit, revert: revert, leave: leave}
	e.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	e.OnSubmitted = func(string) { e.submit() }
	return extended(e)
}

func (e *entry) show(text string) {
	typed := e.Text != e.shown
	if e.shown = text; !typed && e.Text != text {
		e.SetText(text)
	}
}

func (e *entry) submit() {
	if e.Text != e.shown && e.commit(e.Text) == nil {
		e.shown = e.Text // so that the next refresh may replace it with its usual form
	}
}

// FocusLost implements fyne.Focusable.
func (e *entry) FocusLost() {
	e.Entry.FocusLost()
	e.submit()
}

// TypedKey implements fyne.Focusable.
func (e *entry) TypedKey(key *fyne.KeyEvent) {
	if key.Name != fyne.KeyEscape {
		e.Entry.TypedKey(key)
		return
	}
	e.SetText(e.shown)
	e.revert()
	e.leave()
}
