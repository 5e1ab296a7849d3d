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
	c := windowCanvas(from)
	if c != nil && c.OnTypedRune() != nil {
		c.OnTypedRune()(r)
	}
}

// passKey gives a control the keys that it uses, and the window all others.
func passKey(from fyne.CanvasObject, e *fyne.KeyEvent, use func(*fyne.KeyEvent), used ...fyne.KeyName) {
	if slices.Contains(used, e.Name) {
		use(e)
		return
	}
	c := windowCanvas(from)
	if c != nil && c.OnTypedKey() != nil {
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

type checkBox struct{ widget.Check }

func newCheckBox(text string, changed func(on bool)) *checkBox {
	return extended(&checkBox{widget.Check{Text: text, OnChanged: changed}})
}

func (c *checkBox) TypedKey(e *fyne.KeyEvent) { passKey(c, e, c.Check.TypedKey, fyne.KeySpace) }

func (c *checkBox) TypedRune(r rune) {
	c.Check.TypedRune(r)
	passRune(c, r)
}

// picker is a drop-down list of values, each of which is shown by a label.
type picker[T comparable] struct {
	widget.Select
	label  func(T) string
	values []T
}

// newPicker returns one that is as wide as a sample text.
func newPicker[T comparable](widest string, label func(T) string, picked func(T)) *picker[T] {
	p := &picker[T]{label: label}
	p.PlaceHolder = widest
	p.OnChanged = func(string) {
		if p.SelectedIndex() >= 0 { // the values may have changed while the list was open
			picked(p.values[p.SelectedIndex()])
		}
	}
	return extended(p)
}

// itself is the label of a word that users know as it is.
func itself(word string) string { return word }

// show sets the values on offer and the present one, which need not be among them. It does not call back.
func (p *picker[T]) show(present T, values []T) {
	var labels []string
	for _, v := range values {
		labels = append(labels, p.label(v))
	}
	p.values = values
	if p.Selected != p.label(present) || !slices.Equal(p.Options, labels) {
		p.Selected = p.label(present)
		p.Options = labels
		p.Refresh()
	}
}

func (p *picker[T]) TypedRune(r rune) { passRune(p, r) }

func (p *picker[T]) TypedKey(e *fyne.KeyEvent) {
	passKey(p, e, p.Select.TypedKey, fyne.KeySpace, fyne.KeyUp, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight)
}

type list struct{ widget.List }

func newList(length func() int, create func() fyne.CanvasObject, update func(int, fyne.CanvasObject)) *list {
	return extended(&list{widget.List{Length: length, CreateItem: create, UpdateItem: update}})
}

func (l *list) TypedRune(r rune) { passRune(l, r) }

func (l *list) TypedKey(e *fyne.KeyEvent) {
	passKey(l, e, l.List.TypedKey, fyne.KeySpace, fyne.KeyUp, fyne.KeyDown)
}
