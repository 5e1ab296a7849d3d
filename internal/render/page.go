package render

import (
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
}

// DefaultPage is 8 × 6.67 inches.
var DefaultPage = Page{Pixels: image.Pt(1200, 1000), DPI: 150}

// Check reports whether the page is within its limits.
func (p Page) Check() error {
	const least, most = 64, 12000
	if min(p.Pixels.X, p.Pixels.Y) < least || max(p.Pixels.X, p.Pixels.Y) > most {
		const message = "a picture of %d × %d pixels is out of range: each side must be from %d to %d"
		return fmt.Errorf(message, p.Pixels.X, p.Pixels.Y, least, most)
	}
	if !(p.DPI >= 10 && p.DPI <= 2400) {
		return fmt.Errorf("the resolution is %g dots an inch, and must be from 10 to 2400", p.DPI)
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

// Style returns text of 11 points, unless the page is very small or very large for that.
func (p Page) Style() Style {
	length := math.Sqrt(p.Size().X * p.Size().Y)
	return Style{Dark: p.Dark, Em: min(max(11, length/70), length/32)}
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
