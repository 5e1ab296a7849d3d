package ui

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
	"fieldlab/internal/live"
	"fieldlab/sim/field"
)

const dragPerRadian = 120 // of a surface, in units of the window

// MouseDown implements desktop.Mouseable. A drag's own events start late, and carry no buttons or modifiers.
func (v *fieldView) MouseDown(e *desktop.MouseEvent) {
	l, at := v.lab, onCanvas(e.Position)
	l.window.Canvas().Focus(v)
	plot, ok := v.plot(at)
	v.pressed, v.dragging, v.cursor = at, nil, nil
	camera := l.camera
	switch {
	case !ok || e.Button == desktop.MouseButtonSecondary:
	case l.scene().View.Surface:
		v.dragging = func(to field.Point) {
			l.set(func() { l.camera = camera.Turned((to.X-at.X)/dragPerRadian, (to.Y-at.Y)/dragPerRadian) })
		}
	case e.Button == desktop.MouseButtonTertiary || l.editor.Tool == editor.Pan || !v.editable() || e.Modifier&fyne.KeyModifierShortcutDefault != 0:
		v.dragging = func(to field.Point) {
			l.set(func() { l.camera.Centre = plot.Box.Centre().Sub(plot.ToPlane(to).Sub(plot.ToPlane(at))) })
		}
	case plot.Rect.Contains(at) || l.editor.Tool == editor.Select:
		p := v.press(plot, plot.ToPlane(at), e.Modifier&fyne.KeyModifierShift != 0)
		l.update(func(_ *live.Request, now float64) {
			p.Now = now
			l.editor.Press(p)
		})
		v.dragging = func(to field.Point) {
			l.update(func(_ *live.Request, now float64) { l.editor.Drag(plot.ToPlane(to), now) })
		}
	}
}

// MouseUp implements desktop.Mouseable.
func (v *fieldView) MouseUp(*desktop.MouseEvent) { v.DragEnd() }

// Dragged implements fyne.Draggable.
func (v *fieldView) Dragged(e *fyne.DragEvent) { v.moved(e.Position) }

// DragEnd implements fyne.Draggable.
func (v *fieldView) DragEnd() {
	if v.dragging != nil {
		v.dragging = nil
		v.lab.set(v.lab.editor.End)
	}
}

func (v *fieldView) moved(position fyne.Position) {
	at := onCanvas(position)
	v.pointer = nil
	if plot, ok := v.plot(at); ok && plot.Rect.Contains(at) && !v.lab.scene().View.Surface {
		v.pointer = new(plot.ToPlane(at))
	}
	if v.dragging != nil && at.Sub(v.pressed).Norm() > 2 {
		v.pressed = field.Point{X: math.Inf(1)} // from now on, every move counts
		v.dragging(at)
	}
	v.lab.refreshSoon()
}

// MouseIn implements desktop.Hoverable.
func (v *fieldView) MouseIn(e *desktop.MouseEvent) { v.moved(e.Position) }

// MouseMoved implements desktop.Hoverable.
func (v *fieldView) MouseMoved(e *desktop.MouseEvent) { v.moved(e.Position) }

// MouseOut implements desktop.Hoverable.
func (v *fieldView) MouseOut() {
	v.pointer = nil
	v.lab.refreshSoon()
}

// Cursor implements desktop.Cursorable.
func (v *fieldView) Cursor() desktop.Cursor {
	if tool := v.lab.editor.Tool; v.pointer != nil && v.editable() && tool != editor.Select && tool != editor.Pan {
		return desktop.CrosshairCursor
	}
	return desktop.DefaultCursor
}

// Scrolled implements fyne.Scrollable.
func (v *fieldView) Scrolled(e *fyne.ScrollEvent) {
	v.zoom(min(max(float64(e.Scrolled.DY)/40, -0.5), 0.5), new(onCanvas(e.Position)))
}

// TappedSecondary implements fyne.SecondaryTappable.
func (v *fieldView) TappedSecondary(e *fyne.PointEvent) {
	l := v.lab
	if plot, ok := v.plot(onCanvas(e.Position)); ok && v.editable() {
		if hit := l.editor.Hit(v.press(plot, plot.ToPlane(onCanvas(e.Position)), false), false); hit >= 0 && !slices.Contains(l.editor.Selection(), hit) {
			l.set(func() { l.editor.Select(hit) })
		}
	}
	widget.ShowPopUpMenuAtPosition(l.contextMenu(), l.window.Canvas(), e.AbsolutePosition)
}
