package ui

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2"

	"fieldlab/internal/canvas"
	"fieldlab/internal/export"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// orderPreview shows an order's picture. What the frame on show does not hold, it computes in the background.
type orderPreview struct {
	tasks   *workspace.Tasks
	run     *workspace.Run
	changed func() // is called when a computation has ended
	picture *picture
	order   workspace.Order

	wanted  previewNeeds
	taken   *export.Result // for those needs, or nil
	failure error
	cancel  context.CancelFunc
}

// previewNeeds is what a picture needs beyond the frame on show.
type previewNeeds struct {
	panels string
	crop   field.Box
}

func newOrderPreview(x *exporter, changed func()) *orderPreview {
	v := &orderPreview{tasks: x.tasks, run: x.run, changed: changed, cancel: func() {}}
	v.picture = newPicture(x.tasks, fyne.NewSize(480, 400), func() (render.Drawing, render.Style) {
		return preview{v.order, v.result(), v.isWaiting()}, render.Style{Dark: x.settings.Dark, Em: textSize}
	})
	return v
}

func (v *orderPreview) show(o workspace.Order) {
	v.order = o
	var needs previewNeeds
	if o.ShowsField() {
		needs.crop = o.Crop
	}
	if o.Panels != nil {
		needs.panels = o.PanelList
	}
	if needs != v.wanted {
		v.compute(needs)
	}
	v.picture.redraw()
}

func (v *orderPreview) compute(needs previewNeeds) {
	v.cancel()
	v.wanted = needs
	v.taken = nil
	v.failure = nil
	if needs == (previewNeeds{}) {
		return
	}
	ctx, cancel := context.WithCancel(v.tasks.Context())
	v.cancel = cancel
	order := v.order
	v.tasks.Background(func() func() {
		result, err := order.Preview(ctx, v.run)
		return func() {
			if ctx.Err() != nil {
				return
			}
			cancel()
			v.taken = result
			v.failure = err
			v.picture.redraw()
			v.changed()
		}
	})
}

func (v *orderPreview) isWaiting() bool {
	return v.wanted.panels != "" && v.taken == nil && v.failure == nil
}

// result returns what has been computed, or else the frame on show, with the order's present options.
func (v *orderPreview) result() *export.Result {
	result := export.Result{Frame: v.order.Frame}
	if v.taken != nil {
		result = *v.taken
	}
	result.Options = v.order.Options
	return &result
}

// cautions says what falls short in a picture of the field.
func (v *orderPreview) cautions() []string {
	switch {
	case v.failure != nil:
		return []string{v.failure.Error()}
	case v.isWaiting() || !v.order.ShowsField():
		return nil
	}
	return v.result().Shortcomings()
}

// preview is an order's picture, scaled to fit, above a line that gives its size.
type preview struct {
	workspace.Order
	result  *export.Result
	waiting bool
}

// DrawIn implements render.Drawing.
func (v preview) DrawIn(p render.Painter, area field.Box) {
	if v.waiting {
		p.Write(area.Centre(), "Computing the panels…", 0.5, p.Ink())
		return
	}
	drawing := v.drawing()
	fitted := v.Page.For(drawing)
	size := fitted.Size()
	if v.Medium == workspace.Print && v.IsDrawn() {
		area.Max.Y -= 1.6 * p.Em
		const cm = 72 / 2.54 // points
		text := fmt.Sprintf("%.1f × %.1f cm, in type of %.3g points", size.X/cm, size.Y/cm, fitted.Style().Em)
		p.Write(field.Point{X: area.Centre().X, Y: area.Max.Y + 0.8*p.Em}, text, 0.5, p.Ink())
	}
	scale := min((area.Size().X-4)/size.X, (area.Size().Y-4)/size.Y)
	half := size.Scale(scale / 2)
	page := field.Box{Min: area.Centre().Sub(half), Max: area.Centre().Add(half)}
	p.Style = render.Style{Dark: v.Page.Dark, Em: fitted.Style().Em * scale}
	p.Fill([][]field.Point{canvas.Corners(page)}, p.Paper())
	p.Line(canvas.Pen{Colour: render.SeriesColour(5), Width: 1}, canvas.Closed(canvas.Corners(page))...)
	drawing.DrawIn(p, page)
}

func (v preview) drawing() render.Drawing {
	f := v.Frame
	switch v.Subject.Content {
	case workspace.CutData:
		own := *f
		if f.Comparison != nil {
			own.Layer = f.Comparison.Layer
		}
		own.Cuts = []field.Cut{own.Cuts[v.Subject.Cut]}
		return v.CutPlot(&own)
	case workspace.RadialAverage:
		return v.RingsPlot(f.Field, *f.Rings)
	case workspace.ProbeTraces:
		return render.TraceChart(f.Traces, len(f.Traces.Values[0]))
	case workspace.ProbeSpectra:
		return render.FrequencyChart(f.Traces.Spectra(spectrumSteps), nil)
	}
	if v.Bare || v.Subject.Content == workspace.FieldData {
		return samplesOnly(f)
	}
	return v.result.Drawing()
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
