package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/canvas"
	"fieldlab/internal/export"
	"fieldlab/internal/formats"
	"fieldlab/internal/render"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// What can be exported, besides each cut.
const (
	exportFigure    = "Figure"
	exportField     = "Field data"
	exportRings     = "Radial average"
	exportTraces    = "Probe traces"
	exportSpectra   = "Probe spectra"
	exportAnimation = "Animation"
)

// order is an export as the dialog describes it.
type order struct {
	export.Options
	what, extension string
	duration        float64 // of an animation, in simulated seconds
}

func (l *lab) newOrder() order {
	f := l.status.Frame
	o := order{what: exportFigure, extension: ".png", duration: max(f.Time, f.Scene.Domain.Size().X/f.Scene.Speed)}
	o.Options = export.Options{Page: render.DefaultPage, Steady: true, Compare: l.compare, Camera: l.camera, Frames: 90, FPS: 30}
	return o
}

func exportable(f *sim.Frame) []string {
	whats := []string{exportFigure, exportField}
	for k := range f.Cuts {
		whats = append(whats, fmt.Sprint("Cut ", k+1))
	}
	if f.Rings != nil {
		whats = append(whats, exportRings)
	}
	if len(f.Traces.Values) > 0 {
		whats = append(whats, exportTraces, exportSpectra)
	}
	if f.Scene.Physics == scene.Membrane {
		whats = append(whats, exportAnimation)
	}
	return whats
}

func (o *order) extensions() []string {
	switch {
	case o.what == exportFigure && o.Bare:
		return []string{".png"}
	case o.what == exportFigure:
		return render.Pictures
	case o.what == exportField:
		return formats.Writable
	case o.what == exportAnimation:
		return export.Animations
	case o.what == exportTraces:
		return append([]string{".csv", ".wav", ".dat", ".npy"}, render.Pictures...)
	}
	return append([]string{".csv", ".dat", ".npy"}, render.Pictures...)
}

func (o *order) properties(f *sim.Frame) []scene.Property {
	filmed := o.what == exportAnimation
	drawn := filmed || slices.Contains(render.Pictures, o.extension) && !o.Bare
	return []scene.Property{
		{Label: "Export", Value: &o.what, Choices: exportable(f)},
		{Label: "Format", Value: &o.extension, Choices: o.extensions()},
		{Label: "Width, pixels", Value: &o.Page.Pixels.X, Idle: !drawn},
		{Label: "Height, pixels", Value: &o.Page.Pixels.Y, Idle: !drawn},
		{Label: "Dots an inch", Value: &o.Page.DPI, Idle: !drawn},
		{Label: "Light on dark", Value: &o.Page.Dark, Idle: !drawn},
		{Label: "Plot the cuts below", Value: &o.CutBelow, Idle: !drawn || !filmed && o.what != exportFigure},
		{Label: "Pixels only, one a sample", Value: &o.Bare, Idle: o.what != exportFigure},
		{Label: "From 0 to", Unit: "s", Value: &o.duration, Idle: !filmed},
		{Label: "Frames", Value: &o.Frames, Idle: !filmed},
		{Label: "Frames a second", Value: &o.FPS, Idle: !filmed},
	}
}

// settle fits the rest of the order to what is exported, and checks it.
func (o *order) settle(f *sim.Frame) error {
	o.Cut, o.Rings, o.Bare = nil, o.what == exportRings, o.Bare && o.what == exportFigure
	if k := slices.Index(exportable(f), o.what) - 2; strings.HasPrefix(o.what, "Cut") {
		o.Cut = scene.All[*scene.Cut](f.Scene)[k]
	}
	if !slices.Contains(o.extensions(), o.extension) {
		o.extension = o.extensions()[0]
	}
	if o.what != exportAnimation {
		return o.Page.Check()
	}
	if !(o.duration > 0 && o.duration < 1e6*f.Traces.TimeStep*100) {
		return errors.New("the time must be greater than 0, and at most 100 million steps")
	}
	return errors.Join(o.Page.Check(), o.CheckAnimation(f.Scene))
}

// preview is an order's picture, scaled to fit.
type preview struct {
	order
	frame *sim.Frame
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
		drawing = render.CutChart(&sim.Frame{Layer: layer}, false)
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
		edit(next.properties(frame))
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
		askPath(l.window, "Export", l.baseName()+o.extension, o.extensions(), func(path string) { l.export(o, path) })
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
			bar.SetValue(float64(percent.Load()) / 100)
			l.after(readoutInterval, follow)
		}
	}
	l.after(time.Second/2, func() {
		if ctx.Err() == nil {
			hide = ask(l.window, "Writing "+filepath.Base(path), atLeast(360, 0, bar), nil, answer{"Cancel", cancel}).Hide
			follow()
		}
	})
	l.background(func() func() {
		err := o.fulfil(ctx, l.runner, path, func(share float64) { percent.Store(int64(100 * share)) })
		cancelled := ctx.Err() != nil
		cancel()
		return func() {
			switch hide(); {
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

func (o order) fulfil(ctx context.Context, runner *sim.Runner, path string, progress func(float64)) error {
	var result *export.Result
	var dt float64
	traced := o.what == exportTraces || o.what == exportSpectra
	err := runner.Inspect(ctx, func(a, b *sim.Simulation) (err error) {
		dt = a.TimeStep()
		result, err = export.Take(ctx, a, b, o.Options, !traced && o.NeedsField(path))
		return err
	})
	switch {
	case err != nil:
		return err
	case o.what == exportAnimation:
		return result.Animate(ctx, path, int(o.duration/dt+0.5), progress)
	case traced:
		return export.SaveTraces(ctx, path, result.Frame.Traces, o.what == exportSpectra, o.Page)
	}
	progress(0.5)
	return result.Save(ctx, path)
}
