// Package render draws frames and charts, and computes no physics. The window and every export use it alike.
package render

import (
	"image/color"

	"fieldlab/internal/canvas"
)

// Style sets the look of a drawing.
type Style struct {
	Dark     bool
	Em       float64          // the size of text in points, from which all other sizes follow
	Typeface *canvas.Typeface // for a screen, or nil for that of exported figures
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
	black  = color.NRGBA{28, 32, 40, 255}
	white  = color.NRGBA{255, 255, 255, 255}
	red    = color.NRGBA{196, 40, 48, 255}
	blue   = color.NRGBA{30, 90, 190, 255}
	violet = color.NRGBA{124, 58, 214, 255}
	amber  = color.NRGBA{255, 184, 0, 255}
)

// series are Okabe and Ito's colours, which colour-blind viewers can tell apart.
var series = []color.NRGBA{
	{0, 158, 115, 255},
	{230, 140, 0, 255},
	{204, 100, 167, 255},
	{70, 160, 225, 255},
	{213, 94, 0, 255},
	{130, 130, 130, 255},
}

// SeriesColour returns the colour of curve k, and of the cut or probe that it belongs to.
func SeriesColour(k int) color.NRGBA { return series[k%len(series)] }

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}
