package canvas

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"sync"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"fieldlab/sim/field"
)

// Raster draws anti-aliased pixels, quickly enough for every frame of a window.
type Raster struct {
	*image.RGBA
	density float64
	clip    image.Rectangle
	cover   []uint8 // of each pixel by the stroke in progress, and otherwise 0
}

// NewRaster returns a canvas of so many pixels, with density of them to a point.
func NewRaster(pixels image.Point, density float64) *Raster {
	bounds := image.Rectangle{Max: pixels}
	return &Raster{RGBA: image.NewRGBA(bounds), density: density, clip: bounds, cover: make([]uint8, pixels.X*pixels.Y)}
}

// Size implements [Canvas].
func (r *Raster) Size() field.Point {
	return field.Point{X: float64(r.Rect.Dx()), Y: float64(r.Rect.Dy())}.Scale(1 / r.density)
}

// Density implements [Canvas].
func (r *Raster) Density() float64 { return r.density }

// Pixels returns the pixels that a box covers, at a density.
func Pixels(b field.Box, density float64) image.Rectangle {
	round := func(v float64) int { return int(math.Round(v * density)) }
	return image.Rect(round(b.Min.X), round(b.Min.Y), round(b.Max.X), round(b.Max.Y))
}

// Clip implements [Canvas].
func (r *Raster) Clip(box field.Box) {
	if r.clip = r.Rect; box != (field.Box{}) {
		r.clip = Pixels(box, r.density).Intersect(r.Rect)
	}
}

// Image implements [Canvas].
func (r *Raster) Image(box field.Box, picture *image.RGBA) {
	if to := Pixels(box, r.density); to.Size() == picture.Rect.Size() {
		draw.Draw(r.RGBA, to, picture, image.Point{}, draw.Src)
	} else {
		xdraw.NearestNeighbor.Scale(r.RGBA, to, picture, picture.Rect, draw.Src, nil)
	}
}

func (r *Raster) blend(k int, c color.NRGBA, cover uint8) {
	pixel, a := r.Pix[4*k:][:4], uint32(cover)*uint32(c.A)
	mix := func(old, paint uint8) uint8 { return uint8((uint32(old)*(255*255-a) + uint32(paint)*a) / (255 * 255)) }
	pixel[0], pixel[1], pixel[2], pixel[3] = mix(pixel[0], c.R), mix(pixel[1], c.G), mix(pixel[2], c.B), mix(pixel[3], 255)
}

// within returns the whole numbers from lo to hi that lie in [first, end). It is empty for NaN.
func within(lo, hi float64, first, end int) (int, int) {
	if !(lo < float64(end) && hi >= float64(first)) {
		return 0, 0
	}
	return int(max(lo, float64(first))), int(min(hi+1, float64(end)))
}

// Fill implements [Canvas].
func (r *Raster) Fill(polygons [][]field.Point, colour color.NRGBA) {
	const sublines = 3
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, p := range slices.Concat(polygons...) {
		lo, hi = min(lo, p.Y*r.density), max(hi, p.Y*r.density)
	}
	top, bottom := within(lo, hi, r.clip.Min.Y, r.clip.Max.Y)
	crossings := make([][]float64, (bottom-top)*sublines)
	for _, polygon := range polygons {
		for k, a := range polygon {
			a, b := a.Scale(r.density), polygon[(k+1)%len(polygon)].Scale(r.density)
			first, end := within(min(a.Y, b.Y)*sublines-1, max(a.Y, b.Y)*sublines, top*sublines, bottom*sublines)
			for line := first; line < end; line++ {
				if y := (float64(line) + 0.5) / sublines; (a.Y <= y) != (b.Y <= y) {
					x := min(max(a.X+(y-a.Y)/(b.Y-a.Y)*(b.X-a.X), float64(r.clip.Min.X)), float64(r.clip.Max.X))
					crossings[line-top*sublines] = append(crossings[line-top*sublines], x)
				}
			}
		}
	}
	steps := make([]float32, r.Rect.Max.X+2) // the changes in cover along a row
	for y := top; y < bottom; y++ {
		left, right := r.clip.Max.X, 0
		for _, xs := range crossings[(y-top)*sublines:][:sublines] {
			slices.Sort(xs)
			for k, x := range xs {
				if whole, sign := int(x), float32(1-k%2*2)/sublines; x >= 0 {
					part := float32(x - float64(whole))
					steps[whole], steps[whole+1] = steps[whole]+sign*(1-part), steps[whole+1]+sign*part
					left, right = min(left, whole), max(right, whole+2)
				}
			}
		}
		cover := float32(0)
		for x := left; x < right; x++ {
			if cover, steps[x] = cover+steps[x], 0; cover > 0.004 && x < r.clip.Max.X {
				r.blend(y*r.Rect.Max.X+x, colour, uint8(255*min(cover+0.001, 1)))
			}
		}
	}
}

// Clear paints the whole canvas.
func (r *Raster) Clear(colour color.NRGBA) {
	draw.Draw(r.RGBA, r.Rect, image.NewUniform(colour), image.Point{}, draw.Src)
}

type lettering struct {
	text string
	size float64
}

// letterings keeps recent lines of text, since ticks and labels return in frame after frame.
var letterings struct {
	sync.Mutex
	masks map[lettering]*image.Alpha
}

func (l lettering) mask() *image.Alpha {
	const most = 512
	letterings.Lock()
	defer letterings.Unlock()
	if mask := letterings.masks[l]; mask != nil {
		return mask
	}
	face, _ := opentype.NewFace(Font(), &opentype.FaceOptions{Size: l.size, DPI: 72}) // it never fails
	bounds, _ := font.BoundString(face, l.text)
	mask := image.NewAlpha(image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(), bounds.Max.Y.Ceil()))
	(&font.Drawer{Dst: mask, Src: image.Opaque, Face: face, Dot: fixed.Point26_6{}}).DrawString(l.text)
	if len(letterings.masks)%most == 0 {
		letterings.masks = map[lettering]*image.Alpha{}
	}
	letterings.masks[l] = mask
	return mask
}

// Text implements [Canvas].
func (r *Raster) Text(at field.Point, text string, style TextStyle) {
	mask, origin := lettering{text, style.Size * r.density}.mask(), Pixels(field.Box{Min: at, Max: at}, r.density).Min
	for v := mask.Rect.Min.Y; v < mask.Rect.Max.Y; v++ {
		for u := mask.Rect.Min.X; u < mask.Rect.Max.X; u++ {
			p := origin.Add(image.Pt(u, v))
			if style.Upwards {
				p = origin.Add(image.Pt(v, -u))
			}
			if cover := mask.AlphaAt(u, v).A; cover > 0 && p.In(r.clip) {
				r.blend(p.Y*r.Rect.Max.X+p.X, style.Colour, cover)
			}
		}
	}
}
