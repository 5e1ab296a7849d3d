package ui

import (
	"fmt"
	"image"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/canvas"
	"fieldlab/internal/editor"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
	"fieldlab/sim"
	"fieldlab/sim/field"
)

const (
	hitReach = 8  // in units of the window
	maxZoom  = 12 // doublings
)

// fieldView is the picture of the field, and takes the pointer and the keys.
type fieldView struct {
	picture
	requested sim.Viewport
	pointer   *field.Point // in the plane, or nil if the pointer is elsewhere
	cursor    *field.Point // where Enter uses the tool, once the arrow keys have moved it
	focused   bool

	pressed  field.Point // on the canvas
	dragging func(to field.Point)
}

func newFieldView(l *lab) *fieldView {
	v := &fieldView{}
	v.init(l, v, fyne.NewSize(320, 220), func() (render.Drawing, render.Style) {
		if f := v.figure(); f != nil {
			f.Decorate = v.decoration()
			return f, l.style()
		}
		return nil, l.style()
	})
	return v
}

func (v *fieldView) figure() *render.Figure {
	l := v.lab
	if l.status.Frame == nil {
		return nil
	}
	f := &render.Figure{Frame: l.status.Frame, Scene: l.scene(), Camera: l.camera, Compare: l.compare, Hidden: l.hidden}
	if f.Scene.Physics != f.Frame.Scene.Physics {
		f.Scene = f.Frame.Scene
	}
	if l.presentation.on {
		if f.Title = f.Scene.Title; len(f.Frame.Cuts) > 0 && !l.hidden && l.presentation.withCuts {
			f.Below = render.CutChart(f.Frame, false)
		}
	}
	return f
}

func onCanvas(p fyne.Position) field.Point { return field.Point{X: float64(p.X), Y: float64(p.Y)} }

// plot returns the plot at a place on the canvas, or else the first. It reports false before there is any.
func (v *fieldView) plot(at field.Point) (render.Plot, bool) {
	f := v.figure()
	if f == nil {
		return render.Plot{}, false
	}
	plots := f.Plots(field.Box{Max: onCanvas(fyne.NewPos(v.Size().Components()))}, v.lab.style().Em)
	for _, p := range plots {
		if p.Rect.Contains(at) {
			return p, true
		}
	}
	return plots[0], true
}

func (v *fieldView) wanted() sim.Viewport {
	plot, ok := v.plot(field.Point{})
	if !ok {
		return sim.Viewport{Pixels: image.Pt(512, 512)}
	}
	viewport := sim.Viewport{Pixels: canvas.Pixels(plot.Rect, v.density).Size()}
	if v.lab.camera.Zoom > 0 {
		viewport.Box = plot.Box
	}
	return viewport
}

// viewport returns what the runner should sample.
func (v *fieldView) viewport() sim.Viewport {
	v.requested = v.wanted()
	return v.requested
}

// outgrown reports whether the runner has been asked for something other than what is now needed.
func (v *fieldView) outgrown() bool { return v.wanted() != v.requested }

// Resize implements fyne.Widget.
func (v *fieldView) Resize(size fyne.Size) {
	if v.picture.Resize(size); v.outgrown() {
		v.lab.runner.Update(func(r *sim.Request, _ float64) { r.Viewport = v.viewport() })
	}
}

// editable reports whether the picture shows the plane that the objects lie in.
func (v *fieldView) editable() bool {
	view := v.lab.scene().View
	return !view.Spectrum && !view.Surface
}

func (v *fieldView) press(plot render.Plot, at field.Point, extend bool) editor.Pointer {
	if v.lab.editor.Snap = 0; v.lab.snap {
		v.lab.editor.Snap = snapStep(plot)
	}
	return editor.Pointer{At: at, Reach: hitReach / plot.Scale(), Extend: extend}
}

func snapStep(plot render.Plot) float64 { return render.RoundStep(12 / plot.Scale()) }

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
			l.set(func() {
				l.camera.Turn, l.camera.Tilt = camera.Turn+(to.X-at.X)/120, min(max(camera.Tilt+(to.Y-at.Y)/120, -0.6), 1)
			})
		}
	case e.Button == desktop.MouseButtonTertiary || l.editor.Tool == editor.Pan || !v.editable() || e.Modifier&fyne.KeyModifierShortcutDefault != 0:
		v.dragging = func(to field.Point) {
			l.set(func() { l.camera.Centre = plot.Box.Centre().Sub(plot.ToPlane(to).Sub(plot.ToPlane(at))) })
		}
	case plot.Rect.Contains(at) || l.editor.Tool == editor.Select:
		p := v.press(plot, plot.ToPlane(at), e.Modifier&fyne.KeyModifierShift != 0)
		l.update(func(_ *sim.Request, now float64) {
			p.Now = now
			l.editor.Press(p)
		})
		v.dragging = func(to field.Point) {
			l.update(func(_ *sim.Request, now float64) { l.editor.Drag(plot.ToPlane(to), now) })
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

// zoom magnifies about a place on the canvas or, without one, about the middle.
func (v *fieldView) zoom(doublings float64, about *field.Point) {
	l := v.lab
	plot, ok := v.plot(field.Point{})
	if about != nil {
		plot, ok = v.plot(*about)
	} else {
		about = new(plot.Rect.Centre())
	}
	if zoom := min(max(l.camera.Zoom+doublings, 0), maxZoom); ok {
		fixed := plot.ToPlane(*about)
		centre := fixed.Add(plot.Box.Centre().Sub(fixed).Scale(math.Exp2(l.camera.Zoom - zoom)))
		l.set(func() { l.camera.Zoom, l.camera.Centre = zoom, centre })
	}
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
	if driver, ok := l.app.Driver().(desktop.Driver); l.snap || ok && driver.CurrentKeyModifiers()&fyne.KeyModifierShift != 0 {
		step = snapStep(plot)
	}
	switch {
	case l.scene().View.Surface:
		l.set(func() {
			l.camera.Turn, l.camera.Tilt = l.camera.Turn+direction.X/10, min(max(l.camera.Tilt-direction.Y/10, -0.6), 1)
		})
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
		v.lab.update(func(_ *sim.Request, now float64) {
			p.Now = now
			v.lab.editor.Press(p)
			v.lab.editor.End()
		})
	}
}

// readout describes what is under the pointer.
func (v *fieldView) readout() string {
	f := v.lab.status.Frame
	if v.pointer == nil || f == nil || !f.Bounds.Contains(*v.pointer) {
		return ""
	}
	p, unit := *v.pointer, f.Field.AxisUnit
	text := fmt.Sprintf("x %s   y %s", units.Format(p.X, unit, 3), units.Format(p.Y, unit, 3))
	if value := f.Field.Value(p); !math.IsNaN(value) && !v.lab.hidden {
		text += "   " + units.Format(value, f.Field.Unit, 4)
	}
	if c := f.Comparison; c != nil && c.Differing > 0 {
		text += "   Δ " + units.Format(c.Layer.Field.Value(p), f.Field.Unit, 2)
	}
	return text
}
