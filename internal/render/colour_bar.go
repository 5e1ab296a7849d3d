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
}

func drawColourBar(p Painter, beside field.Box, panel panel) {
	half := max(beside.Size().Y/2, 4*p.Em)
	box := field.Box{
		Min: pt(beside.Max.X+0.9*p.Em, beside.Centre().Y-half),
		Max: pt(beside.Max.X+2*p.Em, beside.Centre().Y+half),
	}
	bar := colourBar{p, panel, box, half}
	if _, ok := p.Canvas.(*canvas.Raster); ok {
		bar.paintPixels()
	} else {
		bar.paintBands()
	}
	p.outlineBox(box, p.axisPen())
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

func (b colourBar) drawScale() {
	const labelWidth = 3.4 // in ems, at most
	place := b.panel.place()
	ticks, unit := b.panel.ticks(int(min(b.half/(1.3*b.Em), 11)), b.panel.Field.Unit)
	small := b.fittedTo(ticks, labelWidth)
	for _, t := range ticks {
		at := pt(b.box.Max.X, b.box.Max.Y-2*b.half*float64(place(t.value)))
		b.Line(b.axisPen(), at, at.Add(pt(0.3*b.Em, 0)))
		small.Write(at.Add(pt(0.5*b.Em, 0)), t.label, 0, b.Ink())
	}
	caption := titled(Caption(b.panel.Field.Name), unit)
	centre := pt(b.box.Max.X+min(widest(ticks, b.Em), labelWidth*b.Em)+1.3*b.Em, b.box.Centre().Y)
	b.scaled(min(1, (2*b.half+3*b.Em)/b.textWidth(caption))).writeUpwards(centre, caption)
}

func (b colourBar) drawNaNKey() {
	at := pt(b.box.Min.X+0.5*b.Em, b.box.Max.Y+2.4*b.Em)
	b.Disc(at, 0.45*b.Em, color.NRGBA(nanColour))
	count := fmt.Sprint(b.panel.Range.NonFinite, " NaN or ∞")
	small := b.scaled(min(0.8, 5.2*b.Em/b.textWidth(count)))
	small.Write(at.Add(pt(0.7*b.Em, 0)), count, 0, b.Ink())
}
