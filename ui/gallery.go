package ui

import (
	"context"
	"image"
	"math"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/assets"
	"fieldlab/internal/canvas"
	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
)

const (
	thumbnailCells = 200
	thumbnailWidth = 196
)

// newCard puts a picture and a caption on a button.
func newCard(picture fyne.CanvasObject, caption string, behind *button) fyne.CanvasObject {
	label := &widget.Label{Text: caption, Alignment: fyne.TextAlignCenter, Truncation: fyne.TextTruncateEllipsis}
	behind.Importance = widget.LowImportance
	return container.NewStack(behind, container.NewBorder(nil, label, nil, nil, container.NewPadded(picture)))
}

// thumbnail computes an example on a small grid, and draws it.
func thumbnail(ctx context.Context, d document.Document, dark bool) (image.Image, error) {
	s := d.Scene
	if s.Domain.Cells = min(s.Domain.Cells, thumbnailCells); s.Validate() != nil {
		s = d.Scene
	}
	run, err := simulation.Start(ctx, s, simulation.Engine{Device: devices.CPU})
	if err != nil {
		return nil, err
	}
	defer run.Close()
	if dt := run.TimeStep(); dt > 0 {
		steps := int(math.Round(s.View.Time / dt))
		run.Plan(steps, false)
		if err := run.Advance(ctx, steps); err != nil {
			return nil, err
		}
	}
	pixels := image.Pt(2*thumbnailWidth, 3*thumbnailWidth/2)
	frame, err := run.Capture(ctx, nil, frame.Viewport{Pixels: pixels}, false, 0)
	if err != nil {
		return nil, err
	}
	r := canvas.NewRaster(pixels, 2)
	render.Draw(r, render.Style{Dark: dark, Em: 5.5}, &render.Figure{Frame: frame, Scene: s, Plain: true})
	return r.RGBA, nil
}

// eachTopic calls visit with each run of examples that share a topic.
func eachTopic(visit func(topic string, examples []document.Document)) {
	var topic string
	var examples []document.Document
	for _, e := range append(assets.Examples(), assets.Example{}) {
		if e.Topic != topic && examples != nil {
			visit(topic, examples)
			examples = nil
		}
		if d, err := document.OfExample(e); err == nil {
			topic, examples = e.Topic, append(examples, d)
		}
	}
}

func (l *lab) showGallery() {
	ctx, cancel := context.WithCancel(l.ctx)
	tabs, fill := container.NewAppTabs(), map[*container.TabItem]func(){}
	var hide func()
	eachTopic(func(topic string, examples []document.Document) {
		grid, pictures := container.NewGridWrap(fyne.NewSize(thumbnailWidth+14, thumbnailWidth*3/4+38)), []*fynecanvas.Image{}
		for _, d := range examples {
			picture := &fynecanvas.Image{Image: l.thumbnails[d.Name], FillMode: fynecanvas.ImageFillContain, ScaleMode: fynecanvas.ImageScaleFastest}
			card := newCard(picture, d.Scene.Title, newButton("", func() {
				hide()
				l.confirmDiscard(func() { l.show(d) })
			}))
			grid.Add(card)
			pictures = append(pictures, picture)
		}
		page := container.NewTabItem(topic, container.NewVScroll(grid))
		tabs.Append(page)
		fill[page] = func() { l.fillThumbnails(ctx, examples, pictures) }
	})
	tabs.OnSelected = func(page *container.TabItem) {
		if start := fill[page]; start != nil {
			delete(fill, page)
			start()
		}
	}
	tabs.OnSelected(tabs.Selected())
	turn := func(by int) func() {
		return func() { tabs.SelectIndex((tabs.SelectedIndex() + by + len(tabs.Items)) % len(tabs.Items)) }
	}
	pager := container.NewHBox(newButton("Previous topic", turn(-1)), newButton("Next topic", turn(1)))
	size := l.window.Canvas().Size()
	content := atLeast(min(size.Width-60, 1100), min(size.Height-150, 600), container.NewBorder(nil, pager, nil, nil, tabs))
	d := ask(l.window, "Gallery", content, nil, answer{"Close", nil})
	hide = d.Hide
	d.SetOnClosed(cancel)
}

// fillThumbnails makes those that are missing, one after another.
func (l *lab) fillThumbnails(ctx context.Context, examples []document.Document, pictures []*fynecanvas.Image) {
	for k, d := range examples {
		if l.thumbnails[d.Name] != nil || ctx.Err() != nil {
			continue
		}
		dark := l.dark
		l.background(func() func() {
			picture, err := thumbnail(ctx, d, dark)
			return func() {
				if err == nil {
					l.thumbnails[d.Name], pictures[k].Image = picture, picture
					pictures[k].Refresh()
				}
				l.fillThumbnails(ctx, examples[k+1:], pictures[k+1:])
			}
		})
		return
	}
}
