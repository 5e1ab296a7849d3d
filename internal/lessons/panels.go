package lessons

import (
	"image/color"
	"math"

	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/sim/field"
)

// Panel is one picture of a [View].
type Panel = render.Drawing

// DrawIn draws the panels side by side.
func (v View) DrawIn(p render.Painter, area field.Box) {
	width := area.Size().X / float64(len(v.Panels))
	for _, panel := range v.Panels {
		area.Max.X = area.Min.X + width
		panel.DrawIn(p, area)
		area.Min.X = area.Max.X
	}
}

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

// entitle writes a title at the top of an area, and returns the rest.
func entitle(p render.Painter, area field.Box, title string) field.Box {
	p.Em *= 1.2
	p.Write(pt(area.Centre().X, area.Min.Y+p.Em), title, 0.5, p.Ink())
	area.Min.Y += 1.8 * p.Em
	return area
}

// heatmap is a picture of a field.
type heatmap struct {
	title  string
	field  *field.Field
	over   *frame.Comparison // if not nil, a difference to lay over the field
	zoom   float64           // in doublings, on the origin
	blocks int               // if not 0, the samples between the lines of a grid
}

// closeUp returns a picture of a square field about the origin, without the empty margins.
func closeUp(title string, f *field.Field) heatmap {
	const negligible = 1e-6
	floor := negligible * math.Abs(peak(f.Values))
	reach := 4 * f.X.Step
	for k, v := range f.Values {
		if math.Abs(v) >= floor {
			at := f.At(k%f.X.N, k/f.X.N)
			reach = max(reach, math.Abs(at.X), math.Abs(at.Y))
		}
	}
	return heatmap{title: title, field: f, zoom: max(0, math.Log2(-f.X.Origin/reach))}
}

func (h heatmap) DrawIn(p render.Painter, area field.Box) {
	figure := render.OfField(h.field, render.Typeset(h.title))
	figure.Frame.Comparison = h.over
	figure.Compare = render.Overlay
	figure.Camera.Zoom = h.zoom
	if h.blocks > 0 {
		figure.Decorate = h.drawBlocks
	}
	figure.DrawIn(p, area)
}

func (h heatmap) drawBlocks(p render.Painter, plot render.Plot) {
	x := h.field.X // y is the same
	spacing := float64(h.blocks) * x.Step * plot.Scale()
	if spacing < p.Em/3 { // so many lines would hide the picture
		return
	}
	pen := p.Pen(color.NRGBA{110, 110, 110, 150}, 0.8)
	for i := h.blocks; i < x.Cells(); i += h.blocks {
		edge := x.At(i) - x.Step/2
		p.Line(pen, plot.ToCanvas(pt(edge, x.Origin)), plot.ToCanvas(pt(edge, x.End())))
		p.Line(pen, plot.ToCanvas(pt(x.Origin, edge)), plot.ToCanvas(pt(x.End(), edge)))
	}
}
