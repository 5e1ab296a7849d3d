package ui

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"fyne.io/fyne/v2"

	"fieldlab/internal/canvas"
	"fieldlab/internal/editor"
	"fieldlab/internal/frame"
	"fieldlab/internal/live"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

const (
	hitReach = 8  // in units of the window
	maxZoom  = 12 // doublings
)

// fieldView is the picture of the field. The files beside this one give it the pointer, the keys and the marks of the selection.
type fieldView struct {
	picture
	lab       *lab
	requested frame.Viewport
	pointer   *field.Point // in the plane, or nil if the pointer is elsewhere
	cursor    *field.Point // where Enter uses the tool, once the arrow keys have moved it
	focused   bool

	pressed  field.Point // on the canvas
	dragging func(to field.Point)
}

func newFieldView(l *lab) *fieldView {
	v := &fieldView{lab: l}
	v.init(l.tasks, v, fyne.NewSize(320, 220), func() (render.Drawing, render.Style) {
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
	if !l.presentation.on {
		return f
	}
	f.Title = cmp.Or(l.statusBar.currentNotice(), f.Scene.Title) // since the status bar is hidden
	if len(f.Frame.Cuts) > 0 && l.presentation.withCuts {
		if f.Below = render.CutChart(f.Frame, false); l.hidden {
			f.Below = &render.Chart{} // so that nothing moves when the field is revealed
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

func (v *fieldView) wanted() frame.Viewport {
	plot, ok := v.plot(field.Point{})
	if !ok {
		return frame.Viewport{Pixels: image.Pt(512, 512)}
	}
	viewport := frame.Viewport{Pixels: canvas.Pixels(plot.Rect, v.density).Size()}
	if v.lab.camera.Zoom > 0 {
		viewport.Box = plot.Box
	}
	return viewport
}

// viewport returns what the runner should sample.
func (v *fieldView) viewport() frame.Viewport {
	v.requested = v.wanted()
	return v.requested
}

// outgrown reports whether the runner has been asked for something other than what is now needed.
func (v *fieldView) outgrown() bool { return v.wanted() != v.requested }

// Resize implements fyne.Widget.
func (v *fieldView) Resize(size fyne.Size) {
	if v.picture.Resize(size); v.outgrown() {
		v.lab.submit(func(r *live.Request, _ float64) { r.Viewport = v.viewport() })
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

// readout describes what is under the pointer.
func (v *fieldView) readout() string {
	f := v.lab.status.Frame
	if v.pointer == nil || f == nil || f.Scene.View.Surface || !f.Bounds.Contains(*v.pointer) {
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
	return render.Typeset(text)
}
