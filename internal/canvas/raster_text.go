package canvas

import (
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"fieldlab/internal/glyphs"
	"fieldlab/sim/field"
)

// Text implements [Canvas].
func (r *Raster) Text(at field.Point, text string, style TextStyle) {
	mask := masks.get(lettering{text, style.Size * r.density, style.Typeface}, lettering.mask)
	origin := nearestPixel(at, r.density)
	for v := mask.Rect.Min.Y; v < mask.Rect.Max.Y; v++ {
		for u := mask.Rect.Min.X; u < mask.Rect.Max.X; u++ {
			p := origin.Add(image.Pt(u, v))
			if style.Upwards {
				p = origin.Add(image.Pt(v, -u))
			}
			cover := mask.AlphaAt(u, v).A
			if cover > 0 && p.In(r.clip) {
				r.blend(p.Y*r.Rect.Max.X+p.X, style.Colour, cover)
			}
		}
	}
}

// lettering is a line of text, at a size in pixels.
type lettering struct {
	text     string
	size     float64
	typeface *Typeface
}

// masks keeps recent lines of text, since ticks and labels return in frame after frame.
var masks memo[lettering, *image.Alpha]

// mask returns the cover of each pixel, with the start of the baseline at the origin.
func (l lettering) mask() *image.Alpha {
	if !plain(l.text) {
		return maskOf(shaped(l.text), l.size)
	}
	// Letter by letter, without kerning, as the line is measured and as SVG and PDF write it.
	var scratch sfnt.Buffer
	var faces []font.Face
	var box fixed.Rectangle26_6
	var dot fixed.Point26_6
	for _, r := range l.text {
		f, _ := l.typeface.fontFor(&scratch, r)
		face, _ := opentype.NewFace(f, &opentype.FaceOptions{Size: l.size, DPI: 72}) // it never fails
		bounds, advance := font.BoundString(face, string(r))
		box = box.Union(bounds.Add(dot))
		dot.X += advance
		faces = append(faces, face)
	}
	mask := image.NewAlpha(image.Rect(box.Min.X.Floor(), box.Min.Y.Floor(), box.Max.X.Ceil(), box.Max.Y.Ceil()))
	drawer := font.Drawer{Dst: mask, Src: image.Opaque}
	for k, r := range []rune(l.text) {
		drawer.Face = faces[k]
		drawer.DrawString(string(r))
	}
	return mask
}

// maskOf fills the outlines of a line at a size.
func maskOf(line glyphs.Line, size float64) *image.Alpha {
	bounds := image.Rectangle{}
	for _, outline := range line.Outlines {
		for _, curve := range outline.Curves {
			for _, p := range curve { // a curve stays among its control points
				pixel := nearestPixel(p, size)
				bounds = bounds.Union(image.Rect(-1, -1, 1, 1).Add(pixel))
			}
		}
	}
	x := func(p field.Point) float32 { return float32(p.X*size) - float32(bounds.Min.X) }
	y := func(p field.Point) float32 { return float32(p.Y*size) - float32(bounds.Min.Y) }
	filler := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, outline := range line.Outlines {
		filler.MoveTo(x(outline.Start), y(outline.Start))
		for _, c := range outline.Curves {
			filler.CubeTo(x(c[0]), y(c[0]), x(c[1]), y(c[1]), x(c[2]), y(c[2]))
		}
		filler.ClosePath()
	}
	mask := image.NewAlpha(bounds)
	filler.Draw(mask, bounds, image.Opaque, image.Point{})
	return mask
}
