package render

import (
	"image/color"

	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
)

// Drawing is anything that fills a canvas, such as a [Figure] or a [Chart].
type Drawing interface {
	// DrawIn draws within an area, over what is there.
	DrawIn(p Painter, area field.Box)
}

// Draw fills a canvas with a drawing.
func Draw(c canvas.Canvas, style Style, d Drawing) {
	p := Painter{c, style}
	p.Background()
	d.DrawIn(p, field.Box{Max: c.Size()})
}

// Painter draws on a canvas in a style.
type Painter struct {
	canvas.Canvas
	Style
}

// scaled returns a painter whose text and lines are so many times as large.
func (p Painter) scaled(factor float64) Painter {
	p.Em *= factor
	return p
}

// Background paints the whole canvas.
func (p Painter) Background() {
	if raster, ok := p.Canvas.(*canvas.Raster); ok {
		raster.Clear(p.Paper())
		return
	}
	p.fillBox(field.Box{Max: p.Size()}, p.Paper())
}

func (p Painter) fillBox(box field.Box, colour color.NRGBA) {
	p.Fill([][]field.Point{canvas.Corners(box)}, colour)
}

func (p Painter) outlineBox(box field.Box, pen canvas.Pen) {
	p.Line(pen, canvas.Closed(canvas.Corners(box))...)
}

// Line draws a line through some points.
func (p Painter) Line(pen canvas.Pen, points ...field.Point) { p.Stroke([][]field.Point{points}, pen) }

// haloed draws lines with a white edge, so that they show on any colour.
func (p Painter) haloed(pen canvas.Pen, lines ...[]field.Point) {
	p.Stroke(lines, canvas.Pen{Colour: faded(white, 0.75), Width: pen.Width + p.Em/7})
	p.Stroke(lines, pen)
}

// Disc draws a filled circle.
func (p Painter) Disc(centre field.Point, radius float64, colour color.NRGBA) {
	p.Fill([][]field.Point{circle(centre, radius)}, colour)
}

// textMiddle is how far the middle of a digit lies above its baseline, in ems.
const textMiddle = 0.36

func (s Style) textWidth(text string) float64 { return s.Typeface.Width(text, s.Em) }

// Write draws text that is centred in height on a point. With align 0 it starts there, and with 1 it ends there.
func (p Painter) Write(at field.Point, text string, align float64, colour color.NRGBA) {
	start := at.Add(pt(-align*p.textWidth(text), textMiddle*p.Em))
	p.Text(start, text, canvas.TextStyle{Colour: colour, Size: p.Em, Typeface: p.Typeface})
}

func (p Painter) writeUpwards(centre field.Point, text string) {
	start := centre.Add(pt(textMiddle*p.Em, p.textWidth(text)/2))
	p.Text(start, text, canvas.TextStyle{Colour: p.Ink(), Size: p.Em, Upwards: true, Typeface: p.Typeface})
}

// writeCentred draws a user's text in ink, as one line that fits a width.
func (p Painter) writeCentred(centre field.Point, text string, width float64) {
	p.Write(centre, p.shortened(text, width), 0.5, p.Ink())
}

// Tag draws text on a patch of paper, so that it can be read over a picture.
func (p Painter) Tag(centre field.Point, text string) {
	p.fillBox(around(centre, p.tagReach(text)), faded(p.Paper(), 0.9))
	p.Write(centre, text, 0.5, p.Ink())
}

// tagReach returns half the size of a tag.
func (p Painter) tagReach(text string) field.Point {
	return pt(p.textWidth(text)/2+0.3*p.Em, 0.68*p.Em)
}
