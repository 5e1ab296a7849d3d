package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fieldlab/internal/live"
	"fieldlab/internal/render"
	"fieldlab/sim/field"
)

// FocusGained implements fyne.Focusable.
func (v *fieldView) FocusGained() { v.focus(true) }

// FocusLost implements fyne.Focusable.
func (v *fieldView) FocusLost() { v.focus(false) }

func (v *fieldView) focus(focused bool) {
	v.focused = focused
	v.redraw()
}

// TypedRune implements fyne.Focusable.
func (v *fieldView) TypedRune(r rune) { v.lab.typedRune(r) }

// TypedKey implements fyne.Focusable.
func (v *fieldView) TypedKey(e *fyne.KeyEvent) { v.lab.typedKey(e) }

// arrow turns a surface, nudges the selection, or moves the cursor, which pans a zoomed picture.
func (v *fieldView) arrow(direction field.Point) {
	l := v.lab
	plot, ok := v.plot(field.Point{})
	if !ok {
		return
	}
	step := render.RoundStep(1.5 / plot.Scale())
	if l.snap || l.shifted() {
		step = snapStep(plot)
	}
	switch {
	case l.scene().View.Surface:
		l.set(func() { l.camera = l.camera.Turned(direction.X/10, -direction.Y/10) })
	case len(l.editor.Selection()) > 0 && v.editable():
		l.edit(func() error { return l.editor.Nudge(direction.Scale(step)) })
	default:
		at := v.cursorOr(plot).Add(direction.Scale(snapStep(plot)))
		if l.status.Frame.Bounds.Contains(at) {
			v.cursor, v.pointer = &at, &at
		}
		l.set(func() {
			if !plot.Box.Contains(at) {
				l.camera.Centre = at
			}
		})
	}
}

func (v *fieldView) cursorOr(plot render.Plot) field.Point {
	if v.cursor != nil {
		return *v.cursor
	}
	return plot.Box.Centre()
}

// useTool clicks at the cursor.
func (v *fieldView) useTool() {
	if plot, ok := v.plot(field.Point{}); ok && v.editable() {
		p := v.press(plot, v.cursorOr(plot), false)
		v.lab.update(func(_ *live.Request, now float64) {
			p.Now = now
			v.lab.editor.Press(p)
			v.lab.editor.End()
		})
	}
}

func (l *lab) shifted() bool {
	driver, ok := l.app.Driver().(desktop.Driver)
	return ok && driver.CurrentKeyModifiers()&fyne.KeyModifierShift != 0
}

// holdNext gives the arrow keys the next handle, and brings it into a zoomed picture.
func (v *fieldView) holdNext(direction int) {
	l := v.lab
	plot, _ := v.plot(field.Point{})
	l.set(func() {
		l.editor.HoldNext(direction)
		if at, ok := l.editor.Held(); ok && !plot.Box.Contains(at) {
			l.camera.Centre = at
		}
	})
}
