package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const gripSize = 7 // how thick a sash is to the pointer

// sash is a thin line between two panels, which a drag or the arrow keys move. A double click or Home puts it back.
type sash struct {
	widget.BaseWidget
	upright bool
	moved   func(to float32) // is given a place in the sash's container
	reset   func()

	hovered bool
	focused bool
}

func newSash(upright bool, moved func(to float32), reset func()) *sash {
	return extended(&sash{upright: upright, moved: moved, reset: reset})
}

// along returns the part of a position in the direction in which the sash moves.
func (s *sash) along(p fyne.Position) float32 {
	if s.upright {
		return p.X
	}
	return p.Y
}

// lay puts the line at a place, with some length.
func (s *sash) lay(at, length float32) {
	if s.upright {
		place(s, at-gripSize/2, 0, gripSize, length)
		return
	}
	place(s, 0, at-gripSize/2, length, gripSize)
}

func (s *sash) CreateRenderer() fyne.WidgetRenderer {
	line := &canvas.Rectangle{}
	update := func() {
		line.FillColor = theme.Color(theme.ColorNameSeparator)
		if s.hovered || s.focused {
			line.FillColor = theme.Color(theme.ColorNamePrimary)
		}
	}
	arrange := func(size fyne.Size) {
		if s.upright {
			place(line, gripSize/2, 0, 1, size.Height)
			return
		}
		place(line, 0, gripSize/2, size.Width, 1)
	}
	r := &renderer{objects: []fyne.CanvasObject{line}, update: update, arrange: arrange, least: fixedSize(1, 1)}
	return r.ready()
}

func (s *sash) Dragged(e *fyne.DragEvent)      { s.moved(s.along(s.Position().Add(e.Position))) }
func (s *sash) DragEnd()                       {}
func (s *sash) DoubleTapped(*fyne.PointEvent)  { s.reset() }
func (s *sash) MouseIn(*desktop.MouseEvent)    { s.light(&s.hovered, true) }
func (s *sash) MouseMoved(*desktop.MouseEvent) {}
func (s *sash) MouseOut()                      { s.light(&s.hovered, false) }
func (s *sash) FocusGained()                   { s.light(&s.focused, true) }
func (s *sash) FocusLost()                     { s.light(&s.focused, false) }
func (s *sash) TypedRune(r rune)               { passRune(s, r) }

func (s *sash) light(reason *bool, on bool) {
	*reason = on
	s.Refresh()
}

func (s *sash) Cursor() desktop.Cursor {
	if s.upright {
		return desktop.HResizeCursor
	}
	return desktop.VResizeCursor
}

func (s *sash) TypedKey(e *fyne.KeyEvent) {
	const stride = 24
	use := func(*fyne.KeyEvent) {
		if e.Name == fyne.KeyHome {
			s.reset()
			return
		}
		direction := arrows[e.Name]
		shift := fyne.NewPos(stride*float32(direction.X), -stride*float32(direction.Y))
		s.moved(s.along(s.Position().Add(shift)) + gripSize/2)
	}
	passKey(s, e, use, fyne.KeyLeft, fyne.KeyRight, fyne.KeyUp, fyne.KeyDown, fyne.KeyHome)
}
