package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// reader scrolls a text. Unlike Fyne's scroller it takes the focus, so that the arrow keys can do that too.
type reader struct {
	widget.BaseWidget
	scroll *container.Scroll
	ring   *canvas.Rectangle
}

func newReader(content fyne.CanvasObject) *reader {
	ring := &canvas.Rectangle{StrokeColor: accent, StrokeWidth: 2}
	ring.Hide()
	return extended(&reader{scroll: container.NewVScroll(content), ring: ring})
}

func (r *reader) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(r.scroll, r.ring))
}

func (r *reader) FocusGained()     { setVisible(r.ring, true, r) }
func (r *reader) FocusLost()       { setVisible(r.ring, false, r) }
func (r *reader) TypedRune(c rune) { passRune(r, c) }

func (r *reader) TypedKey(e *fyne.KeyEvent) {
	passKey(r, e, func(*fyne.KeyEvent) {
		r.scroll.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, 3*textSize*float32(arrows[e.Name].Y))})
	}, fyne.KeyUp, fyne.KeyDown)
}
