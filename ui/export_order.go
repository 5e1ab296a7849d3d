package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fieldlab/internal/canvas"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

var contentLabels = map[workspace.Content]string{
	workspace.Figure:         "Figure",
	workspace.FieldData:      "Field data",
	workspace.RadialAverage:  "Radial average",
	workspace.ProbeTraces:    "Probe traces",
	workspace.ProbeSpectra:   "Probe spectra",
	workspace.ParticleTracks: "Particle tracks",
	workspace.Animation:      "Animation",
}

func subjectLabel(s workspace.Subject) string {
	if s.Content == workspace.CutData {
		return fmt.Sprint("Cut ", s.Cut+1)
	}
	return contentLabels[s.Content]
}

// orderPanel edits an export, beside a preview of it.
type orderPanel struct {
	order   workspace.Order
	box     fyne.CanvasObject
	subject *picker[workspace.Subject]
	problem *problemLabel
	form    *form
	picture *picture
}

func newOrderPanel(tasks *workspace.Tasks, o workspace.Order, settings *workspace.Settings, leave func()) *orderPanel {
	p := &orderPanel{order: o}
	p.subject = newPicker(" ", subjectLabel, func(s workspace.Subject) {
		p.problem.report(p.change(func(o *workspace.Order) { o.Choose(s) }))
	})
	p.form = newForm(p, leave)
	p.picture = newPicture(tasks, fyne.NewSize(480, 400), func() (render.Drawing, render.Style) {
		return preview{p.order}, render.Style{Dark: settings.Dark, Em: textSize}
	})
	options := container.NewVBox()
	p.problem = newProblemLabel(options)
	options.Objects = []fyne.CanvasObject{labelled("Export", p.subject, nil), p.problem.label, p.form.box}
	p.box = container.NewBorder(nil, nil, atLeast(290, 0, options), nil, p.picture)
	p.refresh()
	return p
}

func (p *orderPanel) refresh() {
	p.subject.show(p.order.Subject, p.order.Subjects())
	p.form.refresh()
	p.picture.redraw()
}

// change edits a copy of the order, and keeps it unless it is not valid.
func (p *orderPanel) change(edit func(*workspace.Order)) error {
	defer p.refresh()
	next := p.order
	edit(&next)
	if err := next.Settle(); err != nil {
		return err
	}
	p.order = next
	return nil
}

func (p *orderPanel) properties() (owner any, properties []scene.Property) {
	return nil, p.order.Properties()
}

func (p *orderPanel) edit(edit func([]scene.Property)) error {
	return p.change(func(o *workspace.Order) { edit(o.Properties()) })
}

// preview is an order's picture, scaled to fit.
type preview struct{ workspace.Order }

// DrawIn implements render.Drawing.
func (v preview) DrawIn(p render.Painter, area field.Box) {
	size := v.Page.Size()
	scale := min((area.Size().X-4)/size.X, (area.Size().Y-4)/size.Y)
	half := size.Scale(scale / 2)
	page := field.Box{Min: area.Centre().Sub(half), Max: area.Centre().Add(half)}
	p.Style = render.Style{Dark: v.Page.Dark, Em: v.Page.Style().Em * scale}
	p.Fill([][]field.Point{canvas.Corners(page)}, p.Paper())
	p.Line(canvas.Pen{Colour: render.SeriesColour(5), Width: 1}, canvas.Closed(canvas.Corners(page))...)
	v.drawing().DrawIn(p, page)
}

func (v preview) drawing() render.Drawing {
	f := v.Frame
	switch v.Subject.Content {
	case workspace.CutData:
		layer := f.Layer
		if f.Comparison != nil {
			layer = f.Comparison.Layer
		}
		layer.Cuts = []field.Cut{layer.Cuts[v.Subject.Cut]}
		return render.CutChart(&frame.Frame{Layer: layer}, false)
	case workspace.RadialAverage:
		return render.RingsChart(f.Field, *f.Rings)
	case workspace.ProbeTraces:
		return render.TraceChart(f.Traces, len(f.Traces.Values[0]))
	case workspace.ProbeSpectra:
		return render.FrequencyChart(f.Traces.Spectra(spectrumSteps), nil)
	}
	if v.Bare || v.Subject.Content == workspace.FieldData {
		return samplesOnly(f)
	}
	return v.Figure(f)
}

// samplesOnly returns a figure of a frame's field, or of its difference from another, with nothing drawn over it.
func samplesOnly(f *frame.Frame) *render.Figure {
	bare := &frame.Frame{Layer: f.Layer, Bounds: f.Bounds, Typical: f.Typical, Comparison: f.Comparison}
	view := f.Scene.View
	bare.Scene = f.Scene
	bare.Scene.Objects = nil
	bare.Scene.View = scene.View{
		Field:    view.Field,
		Spectrum: view.Spectrum,
		Colours:  view.Colours,
		Scale:    view.Scale,
		Min:      view.Min,
		Max:      view.Max,
	}
	return &render.Figure{Frame: bare, Compare: render.Alone, Plain: true}
}
