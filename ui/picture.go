package ui

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/canvas"
	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
	"fieldlab/sim/field"
)

// subject returns what a picture is to show now, which may be nil for nothing.
type subject func() (render.Drawing, render.Style)

// lazy is a drawing that is worked out only when it is drawn, away from Fyne's goroutine.
type lazy func() render.Drawing

// DrawIn implements render.Drawing.
func (l lazy) DrawIn(p render.Painter, area field.Box) { l().DrawIn(p, area) }

// picture shows a drawing, which is rendered in the background: one at a time, and always the newest.
type picture struct {
	widget.BaseWidget
	tasks   *workspace.Tasks
	subject subject
	raster  *fynecanvas.Raster

	front   *canvas.Raster // on show
	back    *canvas.Raster // to draw the next one in
	density float64        // pixels to a unit of the window
	busy    bool
	stale   bool // whether another is wanted after the one in progress
	shown   int  // how many pictures have been
}

func newPicture(tasks *workspace.Tasks, least fyne.Size, s subject) *picture {
	p := &picture{}
	p.prepare(tasks, least, s)
	return extended(p)
}

func (p *picture) prepare(tasks *workspace.Tasks, least fyne.Size, s subject) {
	p.tasks = tasks
	p.subject = s
	p.density = 1
	p.front = canvas.NewRaster(image.Pt(1, 1), 1)
	p.raster = fynecanvas.NewRaster(p.pixels)
	p.raster.ScaleMode = fynecanvas.ImageScalePixels
	p.raster.SetMinSize(least)
}

// pixels gives Fyne the picture. Only here does the density of the screen become known.
func (p *picture) pixels(width, _ int) image.Image {
	density := float64(width) / float64(p.Size().Width)
	if p.Size().Width > 1 && math.Abs(density-p.density) > 0.02 {
		p.density = density
		p.redraw()
	}
	return p.front.RGBA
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

func (p *picture) shownSoFar() int { return p.shown }

func (p *picture) redraw() {
	p.stale = p.busy
	if p.busy || p.Size().Width < 2 || p.Size().Height < 2 {
		return
	}
	drawing, style := p.subject()
	if drawing == nil {
		drawing = &render.Chart{}
	}
	density := p.density
	width := math.Round(float64(p.Size().Width) * density)
	height := math.Round(float64(p.Size().Height) * density)
	pixels := image.Pt(int(width), int(height))
	target := p.back
	p.busy = true
	p.tasks.Background(func() func() {
		if target == nil || target.Rect.Size() != pixels || target.Density() != density {
			target = canvas.NewRaster(pixels, density)
		}
		render.Draw(target, style, drawing)
		return with(p.finish, target)
	})
}

func (p *picture) finish(drawn *canvas.Raster) {
	p.back = p.front
	p.front = drawn
	p.busy = false
	p.shown++
	p.raster.Refresh()
	if p.stale {
		p.redraw()
	}
}
