// Package canvas draws lines, areas, text and images as pixels, SVG or PDF.
// Lengths are in points, and y grows downwards.
package canvas

import (
	"image"
	"image/color"
	"math"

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
	Colour   color.NRGBA
	Size     float64
	Upwards  bool
	Typeface *Typeface // which only a [Raster] heeds
}

// Corners returns a box as a polygon.
func Corners(b field.Box) []field.Point {
	return []field.Point{b.Min, {X: b.Max.X, Y: b.Min.Y}, b.Max, {X: b.Min.X, Y: b.Max.Y}}
}

// Closed returns a polygon as a line that ends where it starts.
func Closed(polygon []field.Point) []field.Point {
	return append(polygon[:len(polygon):len(polygon)], polygon[0])
}

// Pixels returns the pixels that a box covers, at a density.
func Pixels(b field.Box, density float64) image.Rectangle {
	return image.Rectangle{Min: nearestPixel(b.Min, density), Max: nearestPixel(b.Max, density)}.Canon()
}

func nearestPixel(p field.Point, density float64) image.Point {
	return image.Pt(int(math.Round(p.X*density)), int(math.Round(p.Y*density)))
}
