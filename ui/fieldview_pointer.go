package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
	"fieldlab/internal/render"
	"fieldlab/sim/field"
)

// Distances of the pointer, in units of the window.
const (
	tremor        = 2   // that a click may move without becoming a drag
	dragPerRadian = 120 // of a surface
)

// drag is what the pointer does while a button is down. Its points are on the canvas.
type drag struct {
	from   field.Point
	begun  bool // whether the pointer has left the place of the press
	follow func(to field.Point)
}

// MouseDown implements desktop.Mouseable. A drag's own events start late, and carry no buttons or modifiers.
func (v *fieldView) MouseDown(e *desktop.MouseEvent) {
	v.endDrag()
	v.takeFocus()
	v.cursor = nil
	at := onCanvas(e.Position)
	plot, ok := v.plotAt(at)
	tool := v.draft.Editor.Tool.ID
	asksToPan := e.Button == desktop.MouseButtonTertiary || e.Modifier&fyne.KeyModifierShortcutDefault != 0
	switch {
	case !ok || e.Button == desktop.MouseButtonSecondary:
	case v.draft.Scene().View.Surface:
		v.drag = &drag{from: at, follow: v.turning(at)}
	case asksToPan || tool == editor.PanTool || !v.editable():
		v.drag = &drag{from: at, follow: v.panning(plot, at)}
	case plot.Rect.Contains(at) || tool == editor.SelectTool:
		extend := e.Modifier&fyne.KeyModifierShift != 0
		v.run.AtPresent(func(now float64) { v.press(plot, plot.ToPlane(at), extend, now) })
		v.drag = &drag{from: at, follow: v.editing(at)}
	}
}

func (v *fieldView) turning(from field.Point) func(to field.Point) {
	camera := v.display.Camera
	return func(to field.Point) {
		angles := to.Sub(from).Scale(1.0 / dragPerRadian)
		v.display.SetCamera(camera.Turned(angles.X, angles.Y))
	}
}

func (v *fieldView) panning(plot render.Plot, from field.Point) func(to field.Point) {
	return func(to field.Point) {
		shift := plot.ToPlane(to).Sub(plot.ToPlane(from))
		v.panTo(plot.Box.Centre().Sub(shift))
	}
}

func (v *fieldView) editing(from field.Point) func(to field.Point) {
	return func(to field.Point) {
		plot, _ := v.plotAt(from) // anew, since the wheel may have zoomed it
		v.draft.Editor.Level = shiftIsDown()
		v.run.AtPresent(func(now float64) { v.draft.Editor.Drag(plot.ToPlane(to), now) })
	}
}

// endDrag finishes whatever is being dragged, a slider included, and leaves it where it is.
func (v *fieldView) endDrag() {
	v.drag = nil
	if v.draft.Editor.Busy() {
		v.draft.Edit(v.draft.Editor.End)
	}
}

// MouseUp implements desktop.Mouseable.
func (v *fieldView) MouseUp(*desktop.MouseEvent) { v.endDrag() }

// Dragged implements fyne.Draggable.
func (v *fieldView) Dragged(e *fyne.DragEvent) { v.moved(e.Position) }

// DragEnd implements fyne.Draggable.
func (v *fieldView) DragEnd() { v.endDrag() }

func (v *fieldView) moved(position fyne.Position) {
	at := onCanvas(position)
	plot, ok := v.plotAt(at)
	v.pointer = nil
	if ok && plot.Rect.Contains(at) && !v.draft.Scene().View.Surface {
		v.pointer = new(plot.ToPlane(at))
	}
	if v.drag == nil {
		v.onObject = v.pointer != nil && v.editable() && v.hits(plot, *v.pointer)
	}
	if v.drag != nil && (v.drag.begun || at.Sub(v.drag.from).Norm() > tremor) {
		v.drag.begun = true
		v.drag.follow(at)
	}
	v.hovered()
}

func (v *fieldView) hits(plot render.Plot, at field.Point) bool {
	_, hit := v.draft.Editor.Hit(pointerAt(plot, at))
	return hit
}

// MouseIn implements desktop.Hoverable.
func (v *fieldView) MouseIn(e *desktop.MouseEvent) { v.moved(e.Position) }

// MouseMoved implements desktop.Hoverable.
func (v *fieldView) MouseMoved(e *desktop.MouseEvent) { v.moved(e.Position) }

// MouseOut implements desktop.Hoverable.
func (v *fieldView) MouseOut() {
	v.pointer = nil
	v.hovered()
}

// Cursor implements desktop.Cursorable.
func (v *fieldView) Cursor() desktop.Cursor {
	switch {
	case v.pointer == nil || !v.editable():
	case v.draft.Editor.Tool.Places():
		return desktop.CrosshairCursor
	case v.onObject:
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// Scrolled implements fyne.Scrollable.
func (v *fieldView) Scrolled(e *fyne.ScrollEvent) {
	v.zoomAbout(onCanvas(e.Position), wheelDoublings(e))
}

// wheelDoublings returns how far a turn of the wheel zooms.
func wheelDoublings(e *fyne.ScrollEvent) float64 {
	return min(max(float64(e.Scrolled.DY)/40, -0.5), 0.5)
}

// TappedSecondary implements fyne.SecondaryTappable.
func (v *fieldView) TappedSecondary(e *fyne.PointEvent) {
	v.selectAt(onCanvas(e.Position))
	selected := len(v.draft.Editor.Selection()) > 0
	widget.ShowPopUpMenuAtPosition(v.menu(selected), v.window.Canvas(), e.AbsolutePosition)
}

// selectAt selects the object at a place on the canvas, unless that is already part of the selection.
func (v *fieldView) selectAt(at field.Point) {
	plot, ok := v.plotAt(at)
	if !ok || !v.editable() {
		return
	}
	e := v.draft.Editor
	object, ok := e.Hit(pointerAt(plot, plot.ToPlane(at)))
	if ok && !e.IsSelected(object) {
		v.draft.Edit(func() { e.Select(object) })
	}
}
