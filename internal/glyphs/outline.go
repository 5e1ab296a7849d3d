package glyphs

import (
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"fieldlab/sim/field"
)

// Outline is a closed path.
type Outline struct {
	Start  field.Point
	Curves []Curve
}

// Curve is a cubic Bézier curve from where the last one ended: two control points, and its end.
type Curve [3]field.Point

func segmentsOf(face *font.Face, glyph font.GID) []font.Segment {
	switch data := face.GlyphData(glyph).(type) {
	case font.GlyphOutline:
		return data.Segments
	case font.GlyphSVG:
		return data.Outline.Segments
	case font.GlyphBitmap:
		if data.Outline != nil {
			return data.Outline.Segments
		}
	}
	return nil
}

// outlinesOf returns the outlines of a glyph whose origin is at a point.
func outlinesOf(face *font.Face, glyph font.GID, at field.Point) []Outline {
	var outlines []Outline
	var pen field.Point
	for _, segment := range segmentsOf(face, glyph) {
		var points []field.Point
		for _, p := range segment.ArgsSlice() {
			offset := field.Point{X: float64(p.X), Y: -float64(p.Y)}
			points = append(points, at.Add(offset.Scale(1/float64(face.Upem()))))
		}
		if segment.Op == opentype.SegmentOpMoveTo || outlines == nil {
			outlines = append(outlines, Outline{Start: points[0]})
		} else {
			last := &outlines[len(outlines)-1]
			last.Curves = append(last.Curves, cubic(pen, points))
		}
		pen = points[len(points)-1]
	}
	return outlines
}

// cubic returns a line, a quadratic curve or a cubic one as the last of these.
func cubic(from field.Point, points []field.Point) Curve {
	to := points[len(points)-1]
	switch len(points) {
	case 1:
		return Curve{from, to, to}
	case 2:
		pulled := func(end field.Point) field.Point { return end.Add(points[0].Sub(end).Scale(2.0 / 3)) }
		return Curve{pulled(from), pulled(to), to}
	}
	return Curve(points)
}
