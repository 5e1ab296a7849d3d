// Package canvas draws lines, areas, text and images as pixels, SVG or PDF.
// Lengths are in points, and y grows downwards.
package canvas

import (
	"image"
	"image/color"
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"fieldlab/sim/field"
)

// Canvas is a surface to draw on.
type Canvas interface {
	// Size returns the width and the height.
	Size() field.Point
	// Density returns how many pixels of an image make a point.
	Density() float64
	// Clip keeps what follows within a box. An empty box lifts that.
	Clip(box field.Box)
	Stroke(lines [][]field.Point, pen Pen)
	// Fill paints a set of polygons by the even-odd rule.
	Fill(polygons [][]field.Point, colour color.NRGBA)
	// Text writes one line, whose baseline starts at a point.
	Text(at field.Point, text string, style TextStyle)
	// Image stretches an opaque picture over a box.
	Image(box field.Box, picture *image.RGBA)
}

// Pen draws lines with round ends and joins.
type Pen struct {
	Colour color.NRGBA
	Width  float64
	Dash   float64 // the length of each dash and each gap, or 0
}

// TextStyle is how text is written.
type TextStyle struct {
	Colour  color.NRGBA
	Size    float64
	Upwards bool
}

// FontName is the one typeface. It has the mathematical signs and superscripts that most lack.
const FontName = "DejaVu Sans"

// FontFile holds that typeface.
var FontFile = dejavusans.TTF

// Font returns the parsed typeface.
var Font = sync.OnceValue(func() *opentype.Font {
	f, _ := opentype.Parse(FontFile) // it is embedded, and every test that draws reads it
	return f
})

// TextWidth returns the length of a line of text.
func TextWidth(text string, size float64) float64 {
	const em = 1024
	var total fixed.Int26_6
	for _, r := range text {
		index, _ := Font().GlyphIndex(nil, r) // a missing glyph is drawn as glyph 0
		advance, _ := Font().GlyphAdvance(nil, index, fixed.I(em), font.HintingNone)
		total += advance
	}
	return float64(total) / 64 / em * size
}

// Corners returns a box as a polygon.
func Corners(b field.Box) []field.Point {
	return []field.Point{b.Min, {X: b.Max.X, Y: b.Min.Y}, b.Max, {X: b.Min.X, Y: b.Max.Y}}
}

// Closed returns a polygon as a line that ends where it starts.
func Closed(polygon []field.Point) []field.Point {
	return append(polygon[:len(polygon):len(polygon)], polygon[0])
}
