package ui

import (
	"image"
	"math"

	"fyne.io/fyne/v2"

	"fieldlab/internal/canvas"
	"fieldlab/internal/editor"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
	"fieldlab/sim/field"
)

const (
	fieldEm  = 12 // the size of its text
	hitReach = 8  // in units of the window
	maxZoom  = 12 // doublings
)

// fieldView is the picture of the field.
// The files beside this one give it the pointer, the keys and the marks of the selection.
type fieldView struct {
	picture
	window   fyne.Window
	draft    *workspace.Draft
	run      *workspace.Run
	display  *workspace.Display
	settings *workspace.Settings
	notices  *workspace.Notices
	resized  func()
	hovered  func()
	menu     func(selected bool) *fyne.Menu

	pointer  *field.Point // in the plane, or nil if the pointer is elsewhere
	cursor   *field.Point // where Enter uses the tool, once the arrow keys have moved it
	ringed   bool         // to show the focus
	left     bool         // whether the focus has been with another control
	onObject bool         // whether the pointer is over something that a drag would move
	drag     *drag        // in progress
}

// init finishes a view whose models and functions have been set.
func (v *fieldView) init(tasks *workspace.Tasks) {
	v.prepare(tasks, fyne.NewSize(320, 220), v.drawing)
	v.ExtendBaseWidget(v)
}

// reset forgets what belonged to the document before.
func (v *fieldView) reset() {
	v.drag = nil
	v.cursor = nil
}

// takeFocus leaves out the ring, which is for those who come by the keys.
func (v *fieldView) takeFocus() {
	v.window.Canvas().Focus(v)
	v.left = false
	v.setRinged(false)
}

func (v *fieldView) pointed() *field.Point { return v.pointer }

func (v *fieldView) style() render.Style {
	style := screenStyle(v.settings.Dark, fieldEm)
	if v.display.Presenting {
		style.Em = float64(v.window.Canvas().Size().Height) / linesOnScreen
	}
	return style
}

func (v *fieldView) drawing() (render.Drawing, render.Style) {
	figure := v.figure()
	if figure == nil {
		return nil, v.style()
	}
	figure.Decorate = v.marks().draw
	return figure, v.style()
}

// figure returns the picture of the newest frame, or nil before there is any.
func (v *fieldView) figure() *render.Figure {
	f := v.run.Status.Frame
	if f == nil {
		return nil
	}
	figure := v.display.Figure(f, v.run.Status.Replayed)
	figure.Slim = true
	return figure
}

func onCanvas(p fyne.Position) field.Point { return field.Point{X: float64(p.X), Y: float64(p.Y)} }

// plotAt returns the plot at a place on the canvas, or else the first. It reports false before there is any.
func (v *fieldView) plotAt(at field.Point) (render.Plot, bool) {
	figure := v.figure()
	if figure == nil {
		return render.Plot{}, false
	}
	area := field.Box{Max: onCanvas(fyne.NewPos(v.Size().Components()))}
	plots := figure.Plots(area, v.style().Em)
	for _, plot := range plots {
		if plot.Rect.Contains(at) {
			return plot, true
		}
	}
	return plots[0], true
}

func (v *fieldView) firstPlot() (render.Plot, bool) { return v.plotAt(field.Point{}) }

// widthFor returns how much of some room's width the picture can use.
func (v *fieldView) widthFor(room fyne.Size) float32 {
	figure := v.figure()
	if figure == nil {
		return room.Width
	}
	figure.Camera = render.Camera{}
	area := field.Box{Max: onCanvas(fyne.NewPos(room.Components()))}
	plots := figure.Plots(area, v.style().Em)
	if len(plots) > 1 {
		return room.Width
	}
	// A room so tall that the plot fills its width shows how wide the margins are.
	narrow := figure.Plots(field.Box{Max: field.Point{X: area.Max.X, Y: 1e9}}, v.style().Em)
	margins := area.Max.X - narrow[0].Rect.Size().X
	return float32(math.Ceil(plots[0].Rect.Size().X + margins))
}

// corner returns the lower right one of the first plot.
func (v *fieldView) corner() fyne.Position {
	plot, ok := v.firstPlot()
	if !ok {
		return fyne.NewPos(v.Size().Components())
	}
	return fyne.NewPos(float32(int(plot.Rect.Max.X)), float32(int(plot.Rect.Max.Y)))
}

// viewport returns what the run should sample.
func (v *fieldView) viewport() frame.Viewport {
	plot, ok := v.firstPlot()
	if !ok {
		return frame.Viewport{Pixels: image.Pt(512, 512)}
	}
	viewport := frame.Viewport{Pixels: canvas.Pixels(plot.Rect, v.density).Size()}
	if v.display.Camera.Zoom > 0 {
		viewport.Box = plot.Box
	}
	return viewport
}

// Resize implements fyne.Widget.
func (v *fieldView) Resize(size fyne.Size) {
	if size != v.Size() {
		v.picture.Resize(size)
		v.resized()
	}
}

// editable reports whether the picture shows the plane that the objects lie in.
func (v *fieldView) editable() bool {
	view := v.draft.Scene().View
	return !view.Spectrum && !view.Surface
}

func pointerAt(plot render.Plot, at field.Point) editor.Pointer {
	return editor.Pointer{At: at, Reach: hitReach / plot.Scale()}
}

// press starts a gesture of the editor at a point of the plane.
func (v *fieldView) press(plot render.Plot, at field.Point, extend bool, now float64) {
	e := v.draft.Editor
	e.Snap = 0
	if v.settings.Snap {
		e.Snap = snapStep(plot)
	}
	pointer := pointerAt(plot, at)
	pointer.Extend = extend
	pointer.Now = now
	v.run.PrepareFor(pointer)
	e.Press(pointer)
}

func snapStep(plot render.Plot) float64 { return render.RoundStep(12 / plot.Scale()) }

// zoom magnifies about the middle.
func (v *fieldView) zoom(doublings float64) {
	if plot, ok := v.firstPlot(); ok {
		v.zoomAbout(plot.Rect.Centre(), doublings)
	}
}

// zoomAbout magnifies about a place on the canvas.
func (v *fieldView) zoomAbout(at field.Point, doublings float64) {
	plot, ok := v.plotAt(at)
	if !ok {
		return
	}
	camera := v.display.Camera
	zoom := min(max(camera.Zoom+doublings, 0), maxZoom)
	fixed := plot.ToPlane(at)
	camera.Centre = fixed.Add(plot.Box.Centre().Sub(fixed).Scale(math.Exp2(camera.Zoom - zoom)))
	camera.Zoom = zoom
	v.display.SetCamera(camera)
}

func (v *fieldView) panTo(centre field.Point) {
	camera := v.display.Camera
	camera.Centre = centre
	v.display.SetCamera(camera)
}
