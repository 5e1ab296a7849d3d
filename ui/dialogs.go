package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"
)

// answer is a button of a dialog. Its action, which may be nil, runs once the dialog has closed.
type answer struct {
	label  string
	action func()
}

// answerButton also takes Enter, and lets Escape choose the dialog's first answer.
type answerButton struct {
	widget.Button
	escape func()
}

// TypedKey implements fyne.Focusable.
func (b *answerButton) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyEscape:
		b.escape()
	case fyne.KeyReturn, fyne.KeyEnter, fyne.KeySpace:
		b.OnTapped()
	}
}

// escapeDialog lets Escape close the open dialog, whatever in it has the focus. Its answers are its last controls.
func escapeDialog(c fyne.Canvas, key *fyne.KeyEvent) {
	if _, open := c.Overlays().Top().(*widget.PopUp); open && key.Name == fyne.KeyEscape {
		c.Unfocus()
		c.FocusPrevious()
		if last, ok := c.Focused().(*answerButton); ok {
			last.escape()
		}
	}
}

// ask shows a dialog whose first answer is the harmless one, and whose last is the usual one.
// That has the focus, unless something else is given.
func ask(parent fyne.Window, title string, content fyne.CanvasObject, focus fyne.Focusable, answers ...answer) *dialog.CustomDialog {
	d := dialog.NewCustomWithoutButtons(title, content, parent)
	choose := func(a answer) func() {
		return func() {
			if d.Hide(); a.action != nil {
				a.action()
			}
		}
	}
	var buttons []fyne.CanvasObject
	var last *answerButton
	for _, a := range answers {
		last = extended(&answerButton{Button: widget.Button{Text: a.label, OnTapped: choose(a)}, escape: choose(answers[0])})
		buttons = append(buttons, last)
	}
	if last.Importance = widget.HighImportance; focus == nil {
		focus = last
	}
	d.SetButtons(buttons)
	d.Show()
	parent.Canvas().Focus(focus)
	return d
}

func askText(parent fyne.Window, title, text string, answers ...answer) {
	lines := float32(2 + min(len(text)/58, 14) + strings.Count(text, "\n"))
	ask(parent, title, atLeast(460, 19*lines, container.NewVScroll(paragraph(text, widget.MediumImportance))), nil, answers...)
}

// alert shows an error that must not be missed.
func (l *lab) alert(err error) {
	askText(l.window, "That did not work", sentence(err), answer{"Close", nil})
}
