package render

import (
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Figure is a picture of a frame.
type Figure struct {
	Frame   *frame.Frame
	Scene   scene.Scene // whose objects are drawn; while they are being dragged, it is ahead of the frame
	Camera  Camera
	Crop    field.Box // as for [Cropped]
	Wording Wording
	Title   string
	Compare Layout
	Below   Drawing
	Plain   bool // the picture alone, without axes, labels or colour bar
	Slim    bool // narrow margins, axes and colour bar, which leave a window's room to the field
	Hidden  bool // the objects without their field
	// Decorate, if not nil, draws more on each plot.
	Decorate func(p Painter, plot Plot)

	inPanels bool         // whether [Panels] draws its axes and its verdict
	seen     *field.Range // that it shares with other panels, or nil
}

// OfField returns a figure of a field that belongs to no scene.
func OfField(f *field.Field, title string) *Figure {
	s := scene.Scene{View: scene.View{Colours: automatic, Scale: automatic}}
	layer := frame.Layer{Field: f, Range: field.RangeOf(f.Values)}
	return &Figure{Title: title, Scene: s, Frame: &frame.Frame{Scene: s, Bounds: f.Bounds(), Layer: layer}}
}

// Scale returns the colour scale of the frame's own field.
func (f *Figure) Scale(dark bool) Scale { return f.scaleOver(worthSeeing(f.Frame), dark) }

func (f *Figure) scaleOver(r field.Range, dark bool) Scale {
	return NewScale(f.Frame.Scene.View, f.Frame.Field, withoutSpikes(f.Frame, r), f.Frame.Typical, dark)
}

// inRelief reports whether the field is drawn as a 3-D surface.
func (f *Figure) inRelief() bool { return f.Frame.Scene.View.Surface && !f.Hidden }

// showsOthers reports whether the picture is not of engine a alone, to which field lines and readings belong.
func (f *Figure) showsOthers() bool { return f.Frame.Comparison != nil && f.Compare != Overlay }

// DrawIn implements [Drawing].
func (f *Figure) DrawIn(p Painter, area field.Box) {
	plots := f.Plots(area, p.Em)
	if f.Title != "" && !f.Plain {
		headings := float64(min(len(plots), 2)) // its own, and those of several plots
		y := plots[0].Rect.Min.Y - (0.4+headingHeight*headings)*p.Em + 0.3*p.Em
		width := area.Size().X - p.Em
		p.scaled(1.25).shrunk(f.Title, width).writeCentred(pt(area.Centre().X, y), f.Title, width)
	}
	if f.Below != nil {
		f.Below.DrawIn(p, field.Box{Min: pt(area.Min.X, belowTop(area, p.Em)), Max: area.Max})
	}
	for k, panel := range f.panels(p.Dark) {
		f.drawPanel(p, plots[k], panel)
		if !f.Plain && !f.inRelief() {
			newAxes(p, plots[k], panel, f.Slim).draw()
		}
		if !f.Plain && !f.Hidden {
			panel.drawLegend(p, plots[k].Rect, f.Slim)
		}
	}
}

func (f *Figure) drawPanel(p Painter, plot Plot, panel panel) {
	if !f.Hidden && !panel.isDifference {
		panel.showWalls(f.Frame.Scene)
	}
	if f.inRelief() {
		f.drawSurface(p, plot, panel)
	} else {
		f.drawFlat(p, plot, panel)
	}
}

// drawFlat draws a panel as a heatmap, with all that lies over it.
func (f *Figure) drawFlat(p Painter, plot Plot, panel panel) {
	o := overlays{
		Painter: p,
		Plot:    plot,
		frame:   f.Frame,
		scene:   f.Scene,
		ink:     p.Ink(),
		hidden:  f.Hidden || f.showsOthers(),
		tags:    &tags{within: plot.Rect},
	}
	if !f.Hidden {
		o.ink = panel.palette.ink()
		o.flight = f.Frame.Flight
		panel.drawHeatmap(p, plot)
	}

	p.Clip(plot.Rect)
	view := f.Frame.Scene.View
	var contours contours
	if view.Contours && !f.Hidden {
		contours = panel.contours()
		o.contourLines(contours)
	}
	if panel.isDifference && !f.Hidden {
		o.ringLargest(f.Frame.Comparison)
		if !f.inPanels {
			o.verdict(f.Frame.Comparison)
		}
	}
	if !view.Spectrum {
		o.draw()
	}
	if view.Labels {
		o.contourLabels(contours)
	}
	if !f.Plain {
		o.tags.draw()
	}
	if f.Decorate != nil {
		f.Decorate(p, plot)
	}
	p.Clip(field.Box{})
}
