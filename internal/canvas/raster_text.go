package canvas

import (
	"image"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"

	"fieldlab/sim/field"
)

// Text implements [Canvas].
func (r *Raster) Text(at field.Point, text string, style TextStyle) {
	mask := masks.get(lettering{text, style.Size * r.density}, lettering.mask)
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
	text string
	size float64
}

// masks keeps recent lines of text, since ticks and labels return in frame after frame.
var masks memo[lettering, *image.Alpha]

// mask returns the cover of each pixel, with the start of the baseline at the origin.
func (l lettering) mask() *image.Alpha {
	face, _ := opentype.NewFace(Font(), &opentype.FaceOptions{Size: l.size, DPI: 72}) // it never fails
	box, _ := font.BoundString(face, l.text)
	mask := image.NewAlpha(image.Rect(box.Min.X.Floor(), box.Min.Y.Floor(), box.Max.X.Ceil(), box.Max.Y.Ceil()))
	drawer := font.Drawer{Dst: mask, Src: image.Opaque, Face: face}
	drawer.DrawString(l.text)
	return mask
}

// memo keeps the recent results of a function, which it never calls twice at once.
type memo[K comparable, V any] struct {
	mutex   sync.Mutex
	results map[K]V
}

func (m *memo[K, V]) get(key K, compute func(K) V) V {
	const most = 512
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if result, ok := m.results[key]; ok {
		return result
	}
	if m.results == nil || len(m.results) == most {
		m.results = map[K]V{}
	}
	m.results[key] = compute(key)
	return m.results[key]
}
