package export

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// CheckFigure reports what is wrong with the options of a scene's figure, as far as that is known before a run.
func (o Options) CheckFigure(s scene.Scene) error {
	for _, ends := range [][2]float64{{o.Crop.Min.X, o.Crop.Max.X}, {o.Crop.Min.Y, o.Crop.Max.Y}} {
		wide := ends[1]-ends[0] > 1e-9*max(-ends[0], ends[1], 1e-90)
		if ends != [2]float64{} && !wide {
			const format = "a crop must run from a lower number to a higher one, not from %g to %g"
			return fmt.Errorf(format, ends[0], ends[1])
		}
	}
	if o.Columns < 0 || o.Columns > render.MaxPanels {
		return fmt.Errorf("%d columns are out of range: use from 1 to %d", o.Columns, render.MaxPanels)
	}
	plotsCut := o.Cut != nil || !s.View.Spectrum && len(scene.All[*scene.Cut](s)) > 0
	if len(o.References) > 0 && !plotsCut {
		return errors.New("a reference curve is laid over the plot of a cut, and there is no cut")
	}
	return nil
}

// CheckCrop reports a crop that leaves nothing of a field with some bounds.
func (o Options) CheckCrop(bounds field.Box) error {
	if _, ok := render.Cropped(bounds, o.Crop); ok {
		return nil
	}
	const format = "the crop lies outside the field, where x runs from %.6g to %.6g and y from %.6g to %.6g"
	return fmt.Errorf(format, bounds.Min.X, bounds.Max.X, bounds.Min.Y, bounds.Max.Y)
}

// Picture returns that of a frame. Where room is short, it is set as panels are.
func (o Options) Picture(f *frame.Frame) render.Drawing {
	figure := o.Figure(f)
	below := o.chartBelow(figure.Frame)
	sideBySide := f.Comparison != nil && o.Compare == render.SideBySide
	if sideBySide || o.Page.Fitted {
		return &render.Panels{Figures: []*render.Figure{figure}, Title: figure.Title, Below: below, Columns: o.Columns}
	}
	if below != nil {
		figure.Below = render.Keyed{Chart: below}
	}
	return figure
}

// Figure returns the picture of a frame's field, with nothing below it.
func (o Options) Figure(f *frame.Frame) *render.Figure {
	own := *f
	if !o.Steady {
		own.Typical = 0
	}
	figure := &render.Figure{
		Frame:   &own,
		Scene:   f.Scene,
		Camera:  o.Camera,
		Crop:    o.Crop,
		Wording: o.Wording,
		Compare: o.Compare,
		Title:   o.title(f),
	}
	if o.Crop != (field.Box{}) {
		figure.Camera.Zoom = 0
	}
	if o.HideInstruments {
		figure.HideInstruments()
	}
	return figure
}

func (o Options) title(f *frame.Frame) string {
	switch {
	case o.HideTitle:
		return ""
	case o.fixedTitle != "":
		return o.fixedTitle
	}
	return render.Heading(f)
}

// chartBelow returns the plot that goes below a frame's field, or nil.
func (o Options) chartBelow(f *frame.Frame) *render.Chart {
	switch {
	case o.CutBelow && f.Rings != nil:
		chart := render.RingsChart(f.Field, *f.Rings)
		o.Wording.Reword(chart)
		return chart
	case o.plotsCuts() && len(f.Cuts) > 0:
		return o.cutChart(f)
	}
	return nil
}

func (o Options) plotsCuts() bool { return o.CutBelow || len(o.References) > 0 }

// cutChart plots a frame's cuts. Any references take the place of the exact solution.
func (o Options) cutChart(f *frame.Frame) *render.Chart {
	own := *f
	if len(o.References) > 0 {
		own.Exact = nil
	}
	chart := render.CutChart(&own, o.Compare == render.Alone)
	if len(f.Cuts) == 1 && o.HideInstruments && f.Comparison == nil {
		chart.Series[0].Name = ""
	}
	o.addReferences(chart, f)
	o.Wording.Reword(chart)
	return chart
}

// CutPlot returns the plot of a frame's only cut, as a picture of its own.
func (o Options) CutPlot(f *frame.Frame) render.Drawing {
	chart := o.cutChart(&frame.Frame{Scene: f.Scene, Time: f.Time, Layer: f.Layer})
	chart.Title = o.title(f)
	chart.Series[0].Name = ""
	chart.WhenEmpty = "The cut lies outside the field"
	return o.alone(chart)
}

// RingsPlot returns the plot of a spectrum's radial average, as a picture of its own.
func (o Options) RingsPlot(spectrum *field.Field, rings field.Rings) render.Drawing {
	chart := render.RingsChart(spectrum, rings)
	o.Wording.Reword(chart)
	return o.alone(chart)
}

// alone finishes a plot that is the whole picture, and so has the names of its x and y axes.
func (o Options) alone(chart *render.Chart) render.Drawing {
	chart.X.Name = cmp.Or(o.Wording.X, chart.X.Name)
	chart.Y.Name = cmp.Or(o.Wording.Y, chart.Y.Name)
	isNamed := func(s render.Series) bool { return s.Name != "" }
	if o.Cut != nil && slices.ContainsFunc(chart.Series, isNamed) {
		chart.Series[0].Name = "computed"
	}
	return render.Keyed{Chart: chart}
}
