package ui

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/canvas"
	"fieldlab/internal/export"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// preview is an order's picture, scaled to fit.
type preview struct {
	order
	frame *frame.Frame
}

// DrawIn implements render.Drawing.
func (v preview) DrawIn(p render.Painter, area field.Box) {
	f, size := v.frame, v.Page.Size()
	scale := min((area.Size().X-4)/size.X, (area.Size().Y-4)/size.Y)
	page := field.Box{Min: area.Centre().Sub(size.Scale(scale / 2)), Max: area.Centre().Add(size.Scale(scale / 2))}
	p.Style = render.Style{Dark: v.Page.Dark, Em: v.Page.Style().Em * scale}
	p.Fill([][]field.Point{canvas.Corners(page)}, p.Paper())
	p.Line(canvas.Pen{Colour: render.SeriesColour(5), Width: 1}, canvas.Closed(canvas.Corners(page))...)
	figure := v.Figure(f)
	var drawing render.Drawing = figure
	switch {
	case v.Cut != nil:
		layer := f.Layer
		if f.Comparison != nil {
			layer = f.Comparison.Layer
		}
		layer.Cuts = layer.Cuts[slices.Index(scene.All[*scene.Cut](f.Scene), v.Cut):][:1]
		drawing = render.CutChart(&frame.Frame{Layer: layer}, false)
	case v.Rings:
		drawing = render.RingsChart(f.Field, *f.Rings)
	case v.what == exportTraces:
		drawing = render.TraceChart(f.Traces, len(f.Traces.Values[0]))
	case v.what == exportSpectra:
		drawing = render.FrequencyChart(f.Traces.Spectra(spectrumSteps), nil)
	case v.Bare || v.what == exportField:
		figure.Plain, figure.Scene, figure.Camera, figure.Compare = true, scene.Scene{}, render.Camera{}, render.Alone
		figure.Frame.Ex, figure.Frame.Report, figure.Frame.Scene.View.Contours, figure.Frame.Scene.View.Surface = nil, nil, false, false
	}
	drawing.DrawIn(p, page)
}

func (l *lab) showExport() {
	if l.status.Frame == nil {
		return
	}
	l.set(func() { l.playing = false })
	frame, o := l.status.Frame, l.newOrder()
	picture := newPicture(l.tasks, fyne.NewSize(480, 400), func() (render.Drawing, render.Style) { return preview{o, frame}, l.style() })
	options := &form{lab: l, box: container.NewVBox(), read: func() (string, []scene.Property) { return "", o.properties(frame) }}
	options.write = func(edit func([]scene.Property)) error {
		next := o
		if edit(next.properties(frame)); next.what != o.what && o.Page == usualPage(o.what) {
			next.Page = usualPage(next.what)
		}
		err := next.settle(frame)
		if err == nil {
			o = next
			options.refresh()
			picture.redraw()
		}
		return err
	}
	options.refresh()
	ask(l.window, "Export", container.NewBorder(nil, nil, atLeast(290, 0, options.box), nil, picture), nil, answer{"Cancel", nil}, answer{"Export…", func() {
		askPath(l.window, "Export", o.fileName(l.baseName()), o.extensions(), func(path string) { l.export(o, path) })
	}})
}

// screenshot saves the view as a figure under the next free name, without asking.
func (l *lab) screenshot() {
	if l.status.Frame == nil {
		return
	}
	folder, o := lastFolder(), l.newOrder()
	o.Page.Dark = l.dark
	for number := 1; ; number++ {
		path := filepath.Join(folder, fmt.Sprintf("%s-%d.png", l.baseName(), number))
		if _, err := os.Lstat(path); err != nil {
			l.export(o, path)
			return
		}
	}
}

// export writes an order in the background. If that takes a while, it shows its progress and can be cancelled.
func (l *lab) export(o order, path string) {
	ctx, cancel := context.WithCancel(l.ctx)
	bar, hide := widget.NewProgressBar(), func() {}
	var percent atomic.Int64
	var follow func()
	follow = func() {
		if ctx.Err() == nil {
			bar.SetValue(float64(min(percent.Load(), 99)) / 100) // the file has yet to be finished
			l.after(readoutInterval, follow)
		}
	}
	l.after(time.Second/2, func() {
		if ctx.Err() == nil {
			hide = ask(l.window, "Writing "+filepath.Base(path), atLeast(360, 0, bar), nil, answer{"Cancel", cancel}).Hide
			follow()
		}
	})
	traces := l.status.Frame.Traces
	l.background(func() func() {
		err := o.fulfil(ctx, l.runner, path, func(share float64) { percent.Store(int64(100 * share)) })
		cancelled, warnings := ctx.Err() != nil, export.SoundWarnings(path, traces)
		cancel()
		return func() {
			switch hide(); {
			case err == nil && warnings != nil:
				l.tell("Wrote "+filepath.Base(path)+", but "+warnings[0], widget.WarningImportance)
			case err == nil:
				l.tell("Wrote "+path, widget.SuccessImportance)
			case cancelled:
				l.tell("The export was cancelled, and nothing was written", widget.MediumImportance)
			default:
				l.alert(err)
			}
		}
	})
}
