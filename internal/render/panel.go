package render

import (
	"image"

	"fieldlab/internal/canvas"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
)

// panel is what one plot of a figure shows.
type panel struct {
	frame.Layer
	*shading
	under        *shading // the field beneath a difference, or nil
	heading      string
	wording      Wording
	isDifference bool
	contourCount int

	spotsAbove, spotsBelow bool // whether an automatic range leaves out some of the field
}

func newPanel(layer frame.Layer, s Scale, blocky bool) panel {
	return panel{Layer: layer, shading: shade(layer.Field, s, blocky), contourCount: contourCount}
}

// panels returns what each of the figure's plots shows.
func (f *Figure) panels(dark bool) []panel {
	seen := worthSeeing(f.Frame)
	if f.seen != nil {
		seen = *f.seen
	}
	own := newPanel(f.Frame.Layer, f.scaleOver(seen, dark), f.Frame.Scene.View.Spectrum)
	own.wording = f.Wording
	own.noise = f.Frame.Noise
	own.contourCount = contourCountOf(f.Frame.Scene)
	if isFlat(f.Frame) {
		own.flatten(seen.Max)
	}
	if f.Frame.Scene.View.Automatic() && !own.flat {
		own.spotsAbove = f.Frame.Range.Max > max(seen.Max, own.Max)+f.Frame.Noise
		own.spotsBelow = f.Frame.Range.Min < min(seen.Min, own.Min)-f.Frame.Noise
	}
	if f.Frame.Comparison == nil {
		return []panel{own}
	}
	return f.compared(own, dark)
}

func (panel panel) drawHeatmap(p Painter, plot Plot) {
	pixels := canvas.Pixels(plot.Rect, p.Density())
	if raster, ok := p.Canvas.(*canvas.Raster); ok && pixels.In(raster.Rect) { // which spares a copy in every frame
		panel.paintInto(raster.SubImage(pixels).(*image.RGBA), plot.Box)
		return
	}
	picture := image.NewRGBA(image.Rectangle{Max: pixels.Size()})
	panel.paintInto(picture, plot.Box)
	p.Image(plot.Rect, picture)
}

func (panel panel) paintInto(picture *image.RGBA, box field.Box) {
	if panel.under == nil {
		panel.heatmap(picture, box)
		return
	}
	panel.under.heatmap(picture, box)
	panel.overlay(picture, box)
}

// drawLegend draws the heading above a plot, and the colour bar beside it.
func (panel panel) drawLegend(p Painter, rect field.Box, slim bool) {
	p.writeCentred(pt(rect.Centre().X, rect.Min.Y-p.Em), panel.heading, rect.Size().X+8*p.Em)
	drawColourBar(p, rect, panel, slim)
}

// valueTicks returns about so many for the colour scale, and the unit that their labels are in.
func (panel panel) valueTicks(count int) ([]tick, string) {
	return panel.ticksIn(count, panel.Field.Unit, panel.wording.ValueUnits)
}
