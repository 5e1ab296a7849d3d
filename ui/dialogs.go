package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/workspace"
)

// dialogs asks questions over a window.
type dialogs struct {
	window   fyne.Window
	settings *workspace.Settings // for the folder that files are chosen in
}

// answer is a button of a dialog. Its action runs once the dialog has closed.
type answer struct {
	label  string
	action func()
}

// dismiss returns an answer that does nothing.
func dismiss(label string) answer { return answer{label, func() {}} }

// answerButton also takes Enter, and lets Escape choose the dialog's first answer.
type answerButton struct {
	button
	escape func()
}

// TypedKey implements fyne.Focusable.
func (b *answerButton) TypedKey(e *fyne.KeyEvent) {
	switch e.Name {
	case fyne.KeyEscape:
		b.escape()
	case fyne.KeyReturn, fyne.KeyEnter, fyne.KeySpace:
		b.Tapped(nil)
	}
}

func dialogIsOpen(c fyne.Canvas) bool {
	_, open := c.Overlays().Top().(*widget.PopUp)
	return open
}

// escapeDialog lets Escape close the open dialog, whatever in it has the focus. Its answers are its last controls.
func escapeDialog(c fyne.Canvas, e *fyne.KeyEvent) {
	if e.Name != fyne.KeyEscape || !dialogIsOpen(c) {
		return
	}
	c.Unfocus()
	c.FocusPrevious()
	if last, ok := c.Focused().(*answerButton); ok {
		last.escape()
		return
	}
	c.Overlays().Top().Hide() // it only tells something
}

// busy reports whether a dialog or a menu is waiting for the user.
func (d *dialogs) busy() bool { return d.window.Canvas().Overlays().Top() != nil }

// question is an open dialog.
type question struct {
	*dialog.CustomDialog
	usual *answerButton
}

// ask shows a dialog whose first answer is the harmless one, and whose last is the usual one.
// That has the focus, unless something else is given.
func (d *dialogs) ask(title string, content fyne.CanvasObject, focus fyne.Focusable, answers ...answer) question {
	q := question{CustomDialog: dialog.NewCustomWithoutButtons(title, content, d.window)}
	choose := func(a answer) {
		q.Hide()
		a.action()
	}
	var buttons []fyne.CanvasObject
	for _, a := range answers {
		q.usual = extended(&answerButton{escape: with(choose, answers[0])})
		q.usual.Text = a.label
		q.usual.OnTapped = with(choose, a)
		buttons = append(buttons, q.usual)
	}
	q.usual.Importance = widget.HighImportance
	if focus == nil {
		focus = q.usual
	}
	q.SetButtons(buttons)
	q.Show()
	d.window.Canvas().Focus(focus)
	return q
}

func (d *dialogs) askText(title, text string, answers ...answer) {
	const lettersInLine, lineHeight = 58, 19
	lines := 2 + min(len(text)/lettersInLine, 14) + strings.Count(text, "\n")
	content := container.NewVScroll(paragraph(text, widget.MediumImportance))
	d.ask(title, atLeast(460, float32(lines*lineHeight), content), nil, answers...)
}

// alert shows an error that must not be missed.
func (d *dialogs) alert(err error) { d.askText("That did not work", sentence(err), dismiss("Close")) }

// sentence returns an error with a capital letter.
func sentence(err error) string { return workspace.Sentence(err.Error()) }
