package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Fyne's controls keep the focus after a click or Tab, and drop every key that they have no use for.
// These pass such keys on to the window, so that its commands still work.

func windowCanvas(o fyne.CanvasObject) fyne.Canvas {
	return fyne.CurrentApp().Driver().CanvasForObject(o)
}

func passRune(from fyne.CanvasObject, r rune) {
	if c := windowCanvas(from); c != nil && c.OnTypedRune() != nil {
		c.OnTypedRune()(r)
	}
}

// passKey gives a control the keys that it uses, and the window all others.
func passKey(from fyne.CanvasObject, e *fyne.KeyEvent, use func(*fyne.KeyEvent), used ...fyne.KeyName) {
	if slices.Contains(used, e.Name) {
		use(e)
	} else if c := windowCanvas(from); c != nil && c.OnTypedKey() != nil {
		c.OnTypedKey()(e)
	}
}

// extended finishes making a widget that embeds one of Fyne's.
func extended[W interface {
	fyne.Widget
	ExtendBaseWidget(fyne.Widget)
}](w W) W {
	w.ExtendBaseWidget(w)
	return w
}

// button also takes Enter.
type button struct {
	widget.Button
	onFocused func() // may be nil
}

func newButton(text string, tapped func()) *button { return newIconButton(text, nil, tapped) }

func newIconButton(text string, icon fyne.Resource, tapped func()) *button {
	return extended(&button{Button: widget.Button{Text: text, Icon: icon, OnTapped: tapped}})
}

func (b *button) FocusGained() {
	if b.Button.FocusGained(); b.onFocused != nil {
		b.onFocused()
	}
}

func (b *button) TypedRune(r rune) { passRune(b, r) }

func (b *button) TypedKey(e *fyne.KeyEvent) {
	passKey(b, e, func(*fyne.KeyEvent) { b.Tapped(nil) }, fyne.KeySpace, fyne.KeyReturn, fyne.KeyEnter)
}

type checkBox struct{ widget.Check }

func (c *checkBox) TypedKey(e *fyne.KeyEvent) { passKey(c, e, c.Check.TypedKey, fyne.KeySpace) }

func (c *checkBox) TypedRune(r rune) {
	c.Check.TypedRune(r)
	passRune(c, r)
}

type choice struct{ widget.Select }

func newChoice(placeholder string, chosen func(string)) *choice {
	return extended(&choice{widget.Select{PlaceHolder: placeholder, OnChanged: chosen}}) // the placeholder sets its width
}

func (c *choice) TypedRune(r rune) { passRune(c, r) }

func (c *choice) TypedKey(e *fyne.KeyEvent) {
	passKey(c, e, c.Select.TypedKey, fyne.KeySpace, fyne.KeyUp, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight)
}

type slider struct{ widget.Slider }

func (s *slider) TypedRune(r rune) { passRune(s, r) }

func (s *slider) TypedKey(e *fyne.KeyEvent) {
	passKey(s, e, s.Slider.TypedKey, fyne.KeyLeft, fyne.KeyRight)
}

type list struct{ widget.List }

func newList(length func() int, create func() fyne.CanvasObject, update func(int, fyne.CanvasObject)) *list {
	return extended(&list{widget.List{Length: length, CreateItem: create, UpdateItem: update}})
}

func (l *list) TypedRune(r rune) { passRune(l, r) }

func (l *list) TypedKey(e *fyne.KeyEvent) {
	passKey(l, e, l.List.TypedKey, fyne.KeySpace, fyne.KeyUp, fyne.KeyDown)
}
