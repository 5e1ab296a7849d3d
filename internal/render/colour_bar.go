package render

import (
	"fmt"
	"image"
	"image/color"

	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
)

// colourBar is the key to a panel's colours.
type colourBar struct {
	Painter
	panel panel
	box   field.Box
	half  float64 // of its height
	pen   canvas.Pen
	slim  bool
}

func drawColourBar(p Painter, beside field.Box, panel panel, slim bool) {
	bar := colourBar{Painter: p, panel: panel, pen: p.axisPen(), slim: slim}
	left, right, inset := 0.9, 2.0, 0.0 // in ems
	if slim {
		left, right, inset = 0.6, 1.15, 0.7
		bar.Painter = p.scaled(slimText)
		bar.pen = p.slimPen()
	}
	bar.half = max(beside.Size().Y/2-inset*p.Em, (4-2*inset)*p.Em)
	bar.box = field.Box{
		Min: pt(beside.Max.X+left*p.Em, beside.Centre().Y-bar.half),
		Max: pt(beside.Max.X+right*p.Em, beside.Centre().Y+bar.half),
	}
	if slim && panel.Range.NonFinite > 0 { // its key goes above the name of the x axis
		bar.half -= 0.6 * p.Em
		bar.box.Max.Y -= 1.2 * p.Em
	}
	if _, ok := p.Canvas.(*canvas.Raster); ok {
		bar.paintPixels()
	} else {
		bar.paintBands()
	}
	p.outlineBox(bar.box, bar.pen)
	bar.markOverflow()
	bar.drawScale()
	if panel.Range.NonFinite > 0 {
		bar.drawNaNKey()
	}
}

func (b colourBar) paintPixels() {
	size := canvas.Pixels(b.box, b.Density()).Size()
	strip := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		colour := b.panel.palette.at(1 - (float32(y)+0.5)/float32(size.Y))
		for x := range size.X {
			setPixel(strip.Pix[strip.PixOffset(x, y):], colour)
		}
	}
	b.Image(b.box, strip)
}

// paintBands paints shapes, each under the next, so that the heatmap is the only image in a file.
func (b colourBar) paintBands() {
	const bands = 128
	for k := range bands {
		band := b.box
		band.Max.Y -= 2 * b.half * float64(k) / bands
		b.fillBox(band, color.NRGBA(b.panel.palette.at((float32(k)+0.5)/bands)))
	}
}

// markOverflow puts a point on each end of the bar beyond which an automatic range has left bright spots.
func (b colourBar) markOverflow() {
	point := func(base, height float64, end float32) {
		corners := []field.Point{pt(b.box.Min.X, base), pt(b.box.Centre().X, base+height), pt(b.box.Max.X, base)}
		b.Fill([][]field.Point{corners}, color.NRGBA(b.panel.palette.at(end)))
		b.Line(b.pen, corners...)
	}
	if b.panel.spotsAbove {
		point(b.box.Min.Y, -0.7*b.Em, 1)
	}
	if b.panel.spotsBelow {
		point(b.box.Max.Y, 0.7*b.Em, 0)
	}
}

func (b colourBar) drawScale() {
	labelWidth := 3.4 // in ems, at most
	if b.slim {
		labelWidth = 2.8
	}
	place := b.panel.place()
	ticks, unit := b.panel.valueTicks(int(min(b.half/(1.3*b.Em), 11)))
	small := b.fittedTo(ticks, labelWidth)
	for _, t := range ticks {
		at := pt(b.box.Max.X, b.box.Max.Y-2*b.half*float64(place(t.value)))
		b.Line(b.pen, at, at.Add(pt(0.3*b.Em, 0)))
		small.Write(at.Add(pt(0.5*b.Em, 0)), t.label, 0, b.Ink())
	}
	caption := titled(b.panel.wording.caption(b.panel.Field), unit)
	centre := pt(b.box.Max.X+min(b.widest(ticks), labelWidth*b.Em)+1.3*b.Em, b.box.Centre().Y)
	b.scaled(min(1, (2*b.half+3*b.Em)/b.textWidth(caption))).writeUpwards(centre, caption)
}

func (b colourBar) drawNaNKey() {
	at := pt(b.box.Min.X+0.5*b.Em, b.box.Max.Y+2.4*b.Em)
	if b.slim {
		at.Y = b.box.Max.Y + 1.3*b.Em
	}
	b.Disc(at, 0.45*b.Em, color.NRGBA(nanColour))
	count := fmt.Sprint(b.panel.Range.NonFinite, " NaN or ∞")
	small := b.scaled(min(0.8, 4.2*b.Em/b.textWidth(count)))
	small.Write(at.Add(pt(0.7*b.Em, 0)), count, 0, b.Ink())
}
