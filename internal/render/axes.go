package render

import (
	"fmt"
	"image"
	"image/color"

	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
)

func widest(ticks []tick, em float64) (width float64) {
	for _, t := range ticks {
		width = max(width, canvas.TextWidth(t.label, em))
	}
	return width
}

// fitting returns the ticks or, on a sliver of an axis that has no room for their labels, the first alone.
func fitting(ticks []tick, room float64) []tick {
	if len(ticks) > 1 && float64(len(ticks)) > room+0.5 {
		return ticks[:1]
	}
	return ticks
}

func (s Style) axisPen() canvas.Pen { return s.Pen(faded(s.Ink(), 0.8), 1) }

// axisNames returns those of the plane or, for a unit that is no length, those of a spectrum.
func axisNames(unit string) [2]string {
	if unit != "m" && unit != "" {
		return [2]string{"kx", "ky"}
	}
	return [2]string{"x", "y"}
}

func drawAxes(p Painter, plot Plot, unit string) {
	r, pen, names := plot.Rect, p.axisPen(), axisNames(unit)
	p.Line(pen, canvas.Closed(canvas.Corners(r))...)
	ticks, prefixed := linearTicks(plot.Box.Min.X, plot.Box.Max.X, int(r.Size().X/(4*p.Em)), unit)
	if width := widest(ticks, p.Em); width > 3*p.Em {
		ticks, prefixed = linearTicks(plot.Box.Min.X, plot.Box.Max.X, int(r.Size().X/(width+p.Em)), unit)
	}
	for _, t := range fitting(ticks, r.Size().X/(widest(ticks, p.Em)+p.Em/2)) {
		at := pt(plot.ToCanvas(pt(t.value, 0)).X, r.Max.Y)
		p.Line(pen, at, at.Add(pt(0, 0.35*p.Em)))
		p.Write(at.Add(pt(0, 1.1*p.Em)), t.label, 0.5, p.Ink())
	}
	p.Write(pt(r.Centre().X, r.Max.Y+2.4*p.Em), titled(names[0], prefixed), 0.5, p.Ink())

	ticks, prefixed = linearTicks(plot.Box.Min.Y, plot.Box.Max.Y, int(r.Size().Y/(4*p.Em)), unit)
	small := Painter{p.Canvas, Style{p.Dark, p.Em * min(1, 3.1*p.Em/widest(ticks, p.Em))}}
	for _, t := range fitting(ticks, r.Size().Y/(1.3*p.Em)) {
		at := pt(r.Min.X, plot.ToCanvas(pt(0, t.value)).Y)
		p.Line(pen, at, at.Sub(pt(0.35*p.Em, 0)))
		small.Write(at.Sub(pt(0.55*p.Em, 0)), t.label, 1, p.Ink())
	}
	p.writeUpwards(pt(r.Min.X-widest(ticks, small.Em)-1.35*p.Em, r.Centre().Y), titled(names[1], prefixed))
}

func drawColourBar(p Painter, beside field.Box, panel panel) {
	half := max(beside.Size().Y/2, 4*p.Em)
	bar := field.Box{Min: pt(beside.Max.X+0.9*p.Em, beside.Centre().Y-half), Max: pt(beside.Max.X+2*p.Em, beside.Centre().Y+half)}
	if _, pixels := p.Canvas.(*canvas.Raster); pixels {
		strip := image.NewRGBA(image.Rectangle{Max: canvas.Pixels(bar, p.Density()).Size()})
		for k := range len(strip.Pix) / 4 {
			setPixel(strip.Pix[4*k:], panel.palette.at(1-(float32(k/strip.Rect.Dx())+0.5)/float32(strip.Rect.Dy())))
		}
		p.Image(bar, strip)
	} else { // as shapes, each under the next, so that the heatmap is the only image
		const bands = 128
		for k := range bands {
			c, band := panel.palette.at((float32(k)+0.5)/bands), bar
			band.Max.Y -= 2 * half * float64(k) / bands
			p.Fill([][]field.Point{canvas.Corners(band)}, color.NRGBA(c))
		}
	}
	pen, place := p.axisPen(), panel.place()
	p.Line(pen, canvas.Closed(canvas.Corners(bar))...)
	ticks, unit := panel.ticks(int(min(half/(1.3*p.Em), 11)), panel.Field.Unit)
	small := Painter{p.Canvas, Style{p.Dark, p.Em * min(1, 3.4*p.Em/widest(ticks, p.Em))}}
	for _, t := range ticks {
		at := pt(bar.Max.X, bar.Max.Y-2*half*float64(place(t.value)))
		p.Line(pen, at, at.Add(pt(0.3*p.Em, 0)))
		small.Write(at.Add(pt(0.5*p.Em, 0)), t.label, 0, p.Ink())
	}
	caption := titled(Caption(panel.Field.Name), unit)
	small.Em = p.Em * min(1, (2*half+3*p.Em)/canvas.TextWidth(caption, p.Em))
	small.writeUpwards(pt(bar.Max.X+min(widest(ticks, p.Em), 3.4*p.Em)+1.3*p.Em, bar.Centre().Y), caption)
	if n := panel.Range.NonFinite; n > 0 {
		at := pt(bar.Min.X+0.5*p.Em, bar.Max.Y+2.4*p.Em)
		p.Disc(at, 0.45*p.Em, color.NRGBA(nanColour))
		count := fmt.Sprint(n, " NaN or ∞")
		small.Em = p.Em * min(0.8, 5.2*p.Em/canvas.TextWidth(count, p.Em))
		small.Write(at.Add(pt(0.7*p.Em, 0)), count, 0, p.Ink())
	}
}
