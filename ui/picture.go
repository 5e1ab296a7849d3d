package ui

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/canvas"
	"fieldlab/internal/render"
)

// picture shows a drawing, which is rendered in the background: one at a time, and always the newest.
type picture struct {
	widget.BaseWidget
	tasks   *tasks
	subject func() (render.Drawing, render.Style) // may give nil, for nothing
	raster  *fynecanvas.Raster

	front, back *canvas.Raster
	density     float64 // pixels to a unit of the window
	busy, stale bool
	shown       int // how many pictures have been
}

func (p *picture) init(t *tasks, self fyne.Widget, least fyne.Size, subject func() (render.Drawing, render.Style)) {
	p.tasks, p.subject, p.density, p.front = t, subject, 1, canvas.NewRaster(image.Pt(1, 1), 1)
	p.raster = fynecanvas.NewRaster(func(width, _ int) image.Image {
		// Only here does the density of the screen become known.
		if density := float64(width) / float64(p.Size().Width); p.Size().Width > 1 && math.Abs(density-p.density) > 0.02 {
			p.density = density
			p.redraw()
		}
		return p.front.RGBA
	})
	p.raster.ScaleMode = fynecanvas.ImageScalePixels
	p.raster.SetMinSize(least)
	p.ExtendBaseWidget(self)
}

func newPicture(t *tasks, least fyne.Size, subject func() (render.Drawing, render.Style)) *picture {
	p := &picture{}
	p.init(t, p, least, subject)
	return p
}

// CreateRenderer implements fyne.Widget.
func (p *picture) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(p.raster) }

// Resize implements fyne.Widget.
func (p *picture) Resize(size fyne.Size) {
	if size != p.Size() {
		p.BaseWidget.Resize(size)
		p.redraw()
	}
}

// Refresh implements fyne.Widget. Fyne calls it when the theme changes.
func (p *picture) Refresh() { p.redraw() }

func (p *picture) redraw() {
	if p.stale = p.busy; p.busy || p.Size().Width < 2 || p.Size().Height < 2 {
		return
	}
	drawing, style := p.subject()
	if drawing == nil {
		drawing = &render.Chart{}
	}
	pixels := image.Pt(int(math.Round(float64(p.Size().Width)*p.density)), int(math.Round(float64(p.Size().Height)*p.density)))
	target, density := p.back, p.density
	p.busy = true
	p.tasks.background(func() func() {
		if target == nil || target.Rect.Size() != pixels || target.Density() != density {
			target = canvas.NewRaster(pixels, density)
		}
		render.Draw(target, style, drawing)
		return func() {
			p.front, p.back, p.busy, p.shown = target, p.front, false, p.shown+1
			if p.raster.Refresh(); p.stale {
				p.redraw()
			}
		}
	})
}
