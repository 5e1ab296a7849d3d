package canvas

import (
	"math"
	"sync"

	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// Stroke implements [Canvas].
func (r *Raster) Stroke(lines [][]field.Point, pen Pen) {
	const pointsPerBand = 100 // fewer are not worth waking a core for
	width := pen.Width * r.density
	whole := band{Raster: *r, reach: max(width, 1)/2 + 0.5, weight: min(width, 1), dash: pen.Dash * r.density}
	points := 0
	for _, line := range lines {
		points += len(line)
	}
	stretches := whole.stretchesOf(lines)
	bands := max(1, min(points/pointsPerBand, 4*parallel.Workers()))
	parallel.For(bands, func(k int) {
		b := whole
		b.clip.Min.Y = r.clip.Min.Y + k*r.clip.Dy()/bands
		b.clip.Max.Y = r.clip.Min.Y + (k+1)*r.clip.Dy()/bands
		room := touchedLists.Get().(*[]int32)
		b.touched = (*room)[:0]
		for _, s := range stretches {
			if s.top < b.clip.Max.Y && s.bottom > b.clip.Min.Y {
				b.markLine(s.points, s.travelled)
			}
		}
		for _, pixel := range b.touched {
			b.blend(int(pixel), pen.Colour, b.cover[pixel])
			b.cover[pixel] = 0
		}
		*room = b.touched
		touchedLists.Put(room)
	})
}

var touchedLists = sync.Pool{New: func() any { return new([]int32) }}

// stretch is a few segments of a line, which a band skips at once unless they touch its rows.
type stretch struct {
	points      []field.Point
	travelled   float64 // along the line before it, if that is dashed
	top, bottom int
}

func (b *band) stretchesOf(lines [][]field.Point) []stretch {
	const segments = 8
	var stretches []stretch
	for _, line := range lines {
		travelled := 0.0
		for first := 0; first < len(line)-1; first += segments {
			s := stretch{points: line[first:min(first+segments+1, len(line))], travelled: travelled}
			lo, hi := math.Inf(1), math.Inf(-1)
			for k, p := range s.points {
				if p.Y < lo {
					lo = p.Y
				}
				if p.Y > hi {
					hi = p.Y
				}
				if b.dash != 0 && k > 0 {
					travelled += math.Sqrt(squaredLength(p.Sub(s.points[k-1]).Scale(b.density)))
				}
			}
			s.top, s.bottom = within(lo*b.density-b.reach, hi*b.density+b.reach, b.clip.Min.Y, b.clip.Max.Y)
			stretches = append(stretches, s)
		}
	}
	return stretches
}

// band shares the pixels of a raster, but is clipped to rows of its own. Its lengths are in pixels.
// Lines first mark how much of each pixel they cover, so that where they cross it is still painted once.
type band struct {
	Raster
	reach   float64 // from the middle of a line to where its cover is 0
	weight  float64 // the most cover, which is below 1 for a line thinner than a pixel
	dash    float64
	touched []int32
}

func (b *band) markLine(line []field.Point, travelled float64) {
	for k := 1; k < len(line); k++ {
		step := line[k].Sub(line[k-1]).Scale(b.density)
		b.markSegment(line[k-1].Scale(b.density), step, travelled)
		if b.dash != 0 {
			travelled += math.Sqrt(squaredLength(step))
		}
	}
}

// squaredLength is never 0, so that it can be divided by.
func squaredLength(step field.Point) float64 { return max(step.Dot(step), 1e-12) }

// markSegment marks the pixels near the segment from a to a + d, which starts some way along its line.
func (b *band) markSegment(a, d field.Point, travelled float64) {
	reach := b.reach
	margin := reach - 0.5 // to the nearer side of a pixel whose middle is within reach
	lo, hi := ordered(a.Y, a.Y+d.Y)
	top, bottom := within(lo-margin, hi+margin, b.clip.Min.Y, b.clip.Max.Y)
	if top >= bottom {
		return
	}
	squared := squaredLength(d)
	length := math.Sqrt(squared)
	full := uint8(255 * b.weight)
	perSquared, perRise := 1/squared, 1/d.Y
	for y := top; y < bottom; y++ {
		py := float64(y) + 0.5 - a.Y
		from, to := 0.0, d.X
		if math.Abs(d.Y) > 1 { // only the part of the segment near this row
			from = d.X * clamped((py-reach)*perRise)
			to = d.X * clamped((py+reach)*perRise)
		}
		from, to = ordered(from, to)
		left, right := within(a.X+from-margin, a.X+to+margin, b.clip.Min.X, b.clip.Max.X)
		row := y * b.Rect.Max.X
		for x := left; x < right; x++ {
			if b.cover[row+x] == full {
				continue
			}
			px := float64(x) + 0.5 - a.X
			t := clamped((px*d.X + py*d.Y) * perSquared)
			dx, dy := px-t*d.X, py-t*d.Y
			away := dx*dx + dy*dy
			if away < reach*reach && (b.dash == 0 || int((travelled+t*length)/b.dash)%2 == 0) {
				b.mark(row+x, uint8(255*(b.weight*clamped(reach-math.Sqrt(away)))))
			}
		}
	}
}

func (b *band) mark(pixel int, cover uint8) {
	if cover <= b.cover[pixel] {
		return
	}
	if b.cover[pixel] == 0 {
		b.touched = append(b.touched, int32(pixel))
	}
	b.cover[pixel] = cover
}

// clamped keeps a number from 0 to 1. It and ordered are quicker than min and max, which must tell −0 from 0.
func clamped(t float64) float64 {
	switch {
	case t < 0:
		return 0
	case t > 1:
		return 1
	}
	return t
}

func ordered(a, b float64) (lo, hi float64) {
	if b < a {
		return b, a
	}
	return a, b
}
