package ui

import (
	"fyne.io/fyne/v2"

	"fieldlab/internal/render"
	"fieldlab/sim/field"
)

// FocusGained implements fyne.Focusable. Fyne also calls it when the window comes to the front.
func (v *fieldView) FocusGained() { v.setRinged(v.left) }

// FocusLost implements fyne.Focusable.
func (v *fieldView) FocusLost() {
	v.setRinged(false)
	v.tasks.After(0, func() { v.left = v.window.Canvas().Focused() != v })
}

func (v *fieldView) setRinged(ringed bool) {
	if v.ringed != ringed {
		v.ringed = ringed
		v.redraw()
	}
}

// TypedRune implements fyne.Focusable.
func (v *fieldView) TypedRune(r rune) { v.window.Canvas().OnTypedRune()(r) }

// TypedKey implements fyne.Focusable.
func (v *fieldView) TypedKey(e *fyne.KeyEvent) { v.window.Canvas().OnTypedKey()(e) }

// arrow turns a surface, nudges the selection, or moves the cursor.
func (v *fieldView) arrow(direction field.Point) {
	plot, ok := v.firstPlot()
	switch {
	case !ok:
	case v.draft.Scene().View.Surface:
		v.display.SetCamera(v.display.Camera.Turned(direction.X/10, -direction.Y/10))
	case len(v.draft.Editor.Selection()) > 0 && v.editable():
		v.nudge(plot, direction)
	default:
		v.moveCursor(plot, direction)
	}
}

func (v *fieldView) nudge(plot render.Plot, direction field.Point) {
	distance := render.RoundStep(1.5 / plot.Scale())
	if v.settings.Snap || shiftIsDown() {
		distance = snapStep(plot)
	}
	v.draft.Try(func() error { return v.draft.Editor.Nudge(direction.Scale(distance)) })
}

// moveCursor also pans a zoomed picture, when the cursor would leave it.
func (v *fieldView) moveCursor(plot render.Plot, direction field.Point) {
	at := v.cursorIn(plot).Add(direction.Scale(snapStep(plot)))
	if v.run.Status.Frame.Bounds.Contains(at) {
		v.cursor = &at
		v.pointer = &at
	}
	v.bringIntoView(plot, at)
	v.redraw()
	v.hovered()
}

func (v *fieldView) bringIntoView(plot render.Plot, at field.Point) {
	if !plot.Box.Contains(at) {
		v.panTo(at)
	}
}

func (v *fieldView) cursorIn(plot render.Plot) field.Point {
	if v.cursor != nil {
		return *v.cursor
	}
	return plot.Box.Centre()
}

// useTool clicks at the cursor.
func (v *fieldView) useTool() {
	plot, ok := v.firstPlot()
	if !ok || !v.editable() {
		return
	}
	v.run.AtPresent(func(now float64) {
		v.press(plot, v.cursorIn(plot), false, now)
		v.draft.Editor.End()
	})
}

// holdNext gives the arrow keys the next handle, and brings it into a zoomed picture.
func (v *fieldView) holdNext(direction int) {
	v.draft.Edit(with(v.draft.Editor.HoldNext, direction))
	plot, _ := v.firstPlot()
	if at, ok := v.draft.Editor.Held(); ok {
		v.bringIntoView(plot, at)
	}
}
