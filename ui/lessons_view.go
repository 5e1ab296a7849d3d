package ui

import (
	"image"
	"sync"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/canvas"
	"fieldlab/internal/lessons"
	"fieldlab/internal/render"
)

// lessonView is one tab of a lesson: a finding above its pictures, which are drawn in the background.
type lessonView struct {
	widget.BaseWidget
	finding *widget.Label
	raster  *fynecanvas.Raster
	workers *sync.WaitGroup

	view    *lessons.View
	picture image.Image
	drawn   lessonPicture // what picture shows
	drawing bool
}

// lessonPicture is all that a picture depends on.
type lessonPicture struct {
	view   *lessons.View
	pixels image.Point
	dark   bool
}

func newLessonView(workers *sync.WaitGroup) *lessonView {
	v := &lessonView{finding: &widget.Label{Wrapping: fyne.TextWrapWord}, workers: workers, picture: image.NewRGBA(image.Rect(0, 0, 1, 1))}
	v.raster = fynecanvas.NewRaster(v.latest)
	v.raster.SetMinSize(fyne.NewSize(600, 200))
	v.ExtendBaseWidget(v)
	return v
}

func (v *lessonView) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewBorder(lessonProse(v.finding, 2), nil, nil, nil, v.raster))
}

func (v *lessonView) show(view *lessons.View) {
	v.view = view
	v.finding.SetText(view.Finding)
	v.Refresh()
}

// latest returns the newest finished picture at once. If that is out of date, it has another drawn.
func (v *lessonView) latest(width, height int) image.Image {
	_, green, _, _ := theme.Color(theme.ColorNameBackground).RGBA()
	picture, want := v.picture, lessonPicture{v.view, image.Pt(width, height), green < 0x8000}
	if want == v.drawn || v.drawing || v.view == nil || min(width, height) < 1 {
		return picture
	}
	v.drawing = true
	size := v.raster.Size()
	style := render.Style{Dark: want.dark, Em: float64(max(min(size.Width/105, size.Height/24), 10))}
	v.workers.Go(func() {
		surface := canvas.NewRaster(want.pixels, float64(width)/float64(max(size.Width, 1)))
		render.Draw(surface, style, want.view)
		fyne.Do(func() {
			v.picture, v.drawn, v.drawing = surface.RGBA, want, false
			v.raster.Refresh()
		})
	})
	return picture
}
