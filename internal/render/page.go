package render

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/internal/formats"
	"fieldlab/internal/memory"
	"fieldlab/sim/field"
)

// Pictures lists the extensions that a [Page] can be saved as.
var Pictures = []string{".png", ".svg", ".pdf"}

// Page is the size of an exported picture.
type Page struct {
	Pixels image.Point // which, over DPI, is also the size in inches of an SVG or a PDF
	DPI    float64
	Dark   bool

	FontSize float64 // in points, or 0 to suit the page
	Fitted   bool    // whether the height is to suit the drawing, so that the one in Pixels is only a guess
}

// DefaultPage is 8 × 6.67 inches.
var DefaultPage = Page{Pixels: image.Pt(1200, 1000), DPI: 150}

// The limits of a page's width and height.
const (
	leastPixels = 64
	mostPixels  = 12000
)

// OfWidth returns a page that is so many pixels wide, and as high as its drawing needs.
func (p Page) OfWidth(pixels int) Page {
	p.Pixels = image.Pt(pixels, max(pixels*3/4, leastPixels))
	p.Fitted = true
	return p
}

// fittable is a drawing that knows how high it is best at a width.
type fittable interface {
	heightAt(style Style, width float64) float64
}

// For returns the page with the height that it has for a drawing.
func (p Page) For(d Drawing) Page {
	if f, ok := d.(fittable); ok && p.Fitted {
		pixels := math.Ceil(f.heightAt(p.Style(), p.Size().X) * p.DPI / 72)
		p.Pixels.Y = int(min(max(pixels, leastPixels), mostPixels))
	}
	return p
}

// Check reports whether the page is within its limits.
func (p Page) Check() error {
	if min(p.Pixels.X, p.Pixels.Y) < leastPixels || max(p.Pixels.X, p.Pixels.Y) > mostPixels {
		const message = "a picture of %d × %d pixels is out of range: each side must be from %d to %d"
		return fmt.Errorf(message, p.Pixels.X, p.Pixels.Y, leastPixels, mostPixels)
	}
	if !(p.DPI >= 10 && p.DPI <= 2400) {
		return fmt.Errorf("the resolution is %g dots an inch, and must be from 10 to 2400", p.DPI)
	}
	const smallestFont = 3
	largest := max(math.Floor(min(p.Size().X/16, p.Size().Y/10)), smallestFont)
	if p.FontSize != 0 && !(p.FontSize >= smallestFont && p.FontSize <= largest) {
		const message = "type of %g points does not suit a page of this size: use from %d to %g"
		return fmt.Errorf(message, p.FontSize, smallestFont, largest)
	}
	return nil
}

// Bytes returns the most memory that drawing and writing the page takes.
func (p Page) Bytes() int {
	const fontsAndPaths = 8 << 20
	const perPixel = 16
	return fontsAndPaths + perPixel*p.Pixels.X*p.Pixels.Y
}

// Size returns the size in points.
func (p Page) Size() field.Point {
	return pt(float64(p.Pixels.X), float64(p.Pixels.Y)).Scale(72 / p.DPI)
}

// Style returns the look of the page.
func (p Page) Style() Style { return Style{Dark: p.Dark, Em: cmp.Or(p.FontSize, p.usualFontSize())} }

// usualFontSize returns 11 points or, for a fitted page, a journal's 8, unless the page is very small or very large
// for that. A column of 8.6 cm gets at least 7.
func (p Page) usualFontSize() float64 {
	size := p.Size()
	if p.Fitted {
		return min(max(8, size.X/64), size.X/30)
	}
	length := math.Sqrt(size.X * size.Y)
	legible := min(7, size.X/34, size.Y/14)
	return min(max(11, length/70), max(length/32, legible))
}

// Raster draws on the page in pixels.
func (p Page) Raster(d Drawing) *image.RGBA {
	r := canvas.NewRaster(p.Pixels, p.DPI/72)
	Draw(r, p.Style(), d)
	return r.RGBA
}

// vectorCanvas keeps a drawing as shapes and text.
type vectorCanvas interface {
	canvas.Canvas
	Write(io.Writer) error
}

// Save writes a drawing in the format that the path's extension names.
// A PNG carries the text of a scene, if there is one.
func (p Page) Save(ctx context.Context, path string, d Drawing, sceneText string) error {
	p = p.For(d)
	if err := memory.Picture.ReserveHost(p.Bytes()); err != nil {
		return err
	}
	return formats.Write(ctx, path, func(w io.Writer) error {
		var vectors vectorCanvas
		switch formats.Extension(path) {
		case ".svg":
			vectors = canvas.NewSVG(p.Size(), p.DPI/72)
		case ".pdf":
			vectors = canvas.NewPDF(p.Size(), p.DPI/72)
		default:
			return formats.WritePNG(w, p.Raster(d), p.DPI, sceneText)
		}
		Draw(vectors, p.Style(), d)
		return vectors.Write(w)
	})
}
