// Package render draws frames and charts. The window and every export use it alike.
package render

import (
	"image/color"
	"math"
	"strings"
	"unicode"

	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
)

// Style sets the look of a drawing.
type Style struct {
	Dark bool
	Em   float64 // the size of text in points, from which all other sizes follow
}

// Paper returns the colour of the background.
func (s Style) Paper() color.NRGBA {
	if s.Dark {
		return color.NRGBA{24, 26, 31, 255}
	}
	return white
}

// Ink returns the colour of text.
func (s Style) Ink() color.NRGBA {
	if s.Dark {
		return color.NRGBA{226, 229, 235, 255}
	}
	return black
}

// Pen returns a pen whose width is so many ordinary lines.
func (s Style) Pen(colour color.NRGBA, lines float64) canvas.Pen {
	return canvas.Pen{Colour: colour, Width: lines * s.Em / 12}
}

var (
	black = color.NRGBA{28, 32, 40, 255}
	white = color.NRGBA{255, 255, 255, 255}
	red   = color.NRGBA{196, 40, 48, 255}
	blue  = color.NRGBA{30, 90, 190, 255}
	amber = color.NRGBA{255, 184, 0, 255}
	// series are Okabe and Ito's colours, which colour-blind viewers can tell apart.
	series = []color.NRGBA{{0, 158, 115, 255}, {230, 140, 0, 255}, {204, 100, 167, 255}, {70, 160, 225, 255}, {213, 94, 0, 255}, {130, 130, 130, 255}}
)

// SeriesColour returns the colour of curve k, and of the cut or probe that it belongs to.
func SeriesColour(k int) color.NRGBA { return series[k%len(series)] }

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

func polar(angle float64) field.Point { return pt(math.Cos(angle), math.Sin(angle)) }

// Painter draws on a canvas in a style.
type Painter struct {
	canvas.Canvas
	Style
}

// Background paints the whole canvas.
func (p Painter) Background() {
	if raster, ok := p.Canvas.(*canvas.Raster); ok {
		raster.Clear(p.Paper())
		return
	}
	p.Fill([][]field.Point{canvas.Corners(field.Box{Max: p.Size()})}, p.Paper())
}

// Line draws a line through some points.
func (p Painter) Line(pen canvas.Pen, points ...field.Point) { p.Stroke([][]field.Point{points}, pen) }

// Write draws text that is centred in height on a point. With align 0 it starts there, and with 1 it ends there.
func (p Painter) Write(at field.Point, text string, align float64, colour color.NRGBA) {
	p.Text(at.Add(pt(-align*canvas.TextWidth(text, p.Em), 0.36*p.Em)), text, canvas.TextStyle{Colour: colour, Size: p.Em})
}

func (p Painter) writeUpwards(centre field.Point, text string) {
	p.Text(centre.Add(pt(0.36*p.Em, canvas.TextWidth(text, p.Em)/2)), text, canvas.TextStyle{Colour: p.Ink(), Size: p.Em, Upwards: true})
}

// Tag draws text on a patch of paper, so that it can be read over a picture.
func (p Painter) Tag(centre field.Point, text string) {
	p.Fill([][]field.Point{canvas.Corners(around(centre, p.tagReach(text)))}, faded(p.Paper(), 0.9))
	p.Write(centre, text, 0.5, p.Ink())
}

// tagReach returns half the size of a tag.
func (p Painter) tagReach(text string) field.Point {
	return pt(canvas.TextWidth(text, p.Em)/2+0.3*p.Em, 0.68*p.Em)
}

// Disc draws a filled circle.
func (p Painter) Disc(centre field.Point, radius float64, colour color.NRGBA) {
	p.Fill([][]field.Point{circle(centre, radius)}, colour)
}

func circle(centre field.Point, radius float64) []field.Point {
	points := make([]field.Point, int(min(16+radius, 128)))
	for k := range points {
		points[k] = centre.Add(polar(2 * math.Pi * float64(k) / float64(len(points))).Scale(radius))
	}
	return points
}

// arrowhead returns a V that points along a direction.
func arrowhead(tip, direction field.Point, size float64) []field.Point {
	back := direction.Scale(-size / direction.Norm())
	side := pt(-back.Y, back.X).Scale(0.5)
	return []field.Point{tip.Add(back).Add(side), tip, tip.Add(back).Sub(side)}
}

// shortened returns a user's text as one line that fits a width.
func shortened(text string, size, width float64) string {
	runes := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " "))
	line := string(runes[:min(len(runes), 300)])
	for end := min(len(runes), 300); end > 0 && canvas.TextWidth(line, size) > width; end-- {
		line = string(runes[:end-1]) + "…"
	}
	return line
}

// Caption returns what a quantity is called in print.
func Caption(name string) string {
	name = strings.NewReplacer("strength", "field strength |E|", "density", "charge density").Replace(name)
	for short, long := range map[string]string{"ex": "field Ex", "ey": "field Ey"} {
		if name == short || strings.HasSuffix(name, " "+short) {
			name = strings.TrimSuffix(name, short) + long
		}
	}
	if runes := []rune(name); len(runes) > 0 {
		return string(unicode.ToUpper(runes[0])) + string(runes[1:])
	}
	return ""
}

func titled(name, unit string) string {
	if unit == "" {
		return name
	}
	return name + " (" + unit + ")"
}
