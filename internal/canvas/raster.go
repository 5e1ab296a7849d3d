package canvas

import (
	"image"
	"image/color"
	"image/draw"

	xdraw "golang.org/x/image/draw"

	"fieldlab/sim/field"
)

// Raster draws anti-aliased pixels, quickly enough for every frame of a window.
type Raster struct {
	*image.RGBA
	density float64
	clip    image.Rectangle
	cover   []uint8   // of each pixel by the stroke in progress, and otherwise 0
	steps   []float32 // of the cover along the row that is being filled, and otherwise 0
}

// NewRaster returns a canvas of so many pixels, with density of them to a point.
func NewRaster(pixels image.Point, density float64) *Raster {
	bounds := image.Rectangle{Max: pixels}
	return &Raster{
		RGBA:    image.NewRGBA(bounds),
		density: density,
		clip:    bounds,
		cover:   make([]uint8, pixels.X*pixels.Y),
		steps:   make([]float32, pixels.X+2),
	}
}

// Size implements [Canvas].
func (r *Raster) Size() field.Point {
	return field.Point{X: float64(r.Rect.Dx()), Y: float64(r.Rect.Dy())}.Scale(1 / r.density)
}

// Density implements [Canvas].
func (r *Raster) Density() float64 { return r.density }

// Clip implements [Canvas].
func (r *Raster) Clip(box field.Box) {
	r.clip = r.Rect
	if box != (field.Box{}) {
		r.clip = Pixels(box, r.density).Intersect(r.Rect)
	}
}

// Clear paints the whole canvas.
func (r *Raster) Clear(colour color.NRGBA) {
	draw.Draw(r.RGBA, r.Rect, image.NewUniform(colour), image.Point{}, draw.Src)
}

// Image implements [Canvas].
func (r *Raster) Image(box field.Box, picture *image.RGBA) {
	to := Pixels(box, r.density)
	if to.Size() == picture.Rect.Size() {
		draw.Draw(r.RGBA, to, picture, image.Point{}, draw.Src)
		return
	}
	xdraw.NearestNeighbor.Scale(r.RGBA, to, picture, picture.Rect, draw.Src, nil)
}

// blend paints over a share of pixel k.
func (r *Raster) blend(k int, c color.NRGBA, cover uint8) {
	const opaque = 255 * 255
	opacity := uint32(cover) * uint32(c.A)
	mix := func(old, paint uint8) uint8 {
		return uint8((uint32(old)*(opaque-opacity) + uint32(paint)*opacity) / opaque)
	}
	pixel := r.Pix[4*k:][:4]
	pixel[0] = mix(pixel[0], c.R)
	pixel[1] = mix(pixel[1], c.G)
	pixel[2] = mix(pixel[2], c.B)
	pixel[3] = mix(pixel[3], 255)
}

// within returns the whole numbers from lo to hi that lie in [first, end). It is empty for NaN.
func within(lo, hi float64, first, end int) (int, int) {
	if !(lo < float64(end) && hi >= float64(first)) {
		return 0, 0
	}
	if lo > float64(first) {
		first = int(lo)
	}
	if hi+1 < float64(end) {
		end = int(hi + 1)
	}
	return first, end
}
