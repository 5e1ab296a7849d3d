package canvas

import (
	"math"

	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// Stroke implements [Canvas].
func (r *Raster) Stroke(lines [][]field.Point, pen Pen) {
	const pointsPerBand = 200 // fewer are not worth waking a core for
	points := 0
	for _, line := range lines {
		points += len(line)
	}
	width := pen.Width * r.density
	bands := max(1, min(points/pointsPerBand, 2*parallel.Workers()))
	parallel.For(bands, func(k int) {
		b := band{Raster: *r, reach: max(width, 1)/2 + 0.5, weight: min(width, 1), dash: pen.Dash * r.density}
		b.clip.Min.Y = r.clip.Min.Y + k*r.clip.Dy()/bands
		b.clip.Max.Y = r.clip.Min.Y + (k+1)*r.clip.Dy()/bands
		for _, line := range lines {
			b.markLine(line)
		}
		for _, pixel := range b.touched {
			b.blend(int(pixel), pen.Colour, b.cover[pixel])
			b.cover[pixel] = 0
		}
	})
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

func (b *band) markLine(line []field.Point) {
	travelled := 0.0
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
	lo, hi := ordered(a.Y, a.Y+d.Y)
	top, bottom := within(lo-reach, hi+reach, b.clip.Min.Y, b.clip.Max.Y)
	if top >= bottom {
		return
	}
	squared := squaredLength(d)
	length := math.Sqrt(squared)
	full := uint8(255 * b.weight)
	for y := top; y < bottom; y++ {
		py := float64(y) + 0.5 - a.Y
		from, to := 0.0, d.X
		if math.Abs(d.Y) > 1 { // only the part of the segment near this row
			from = d.X * clamped((py-reach)/d.Y)
			to = d.X * clamped((py+reach)/d.Y)
		}
		from, to = ordered(from, to)
		left, right := within(a.X+from-reach, a.X+to+reach, b.clip.Min.X, b.clip.Max.X)
		row := y * b.Rect.Max.X
		for x := left; x < right; x++ {
			if b.cover[row+x] == full {
				continue
			}
			px := float64(x) + 0.5 - a.X
			t := clamped((px*d.X + py*d.Y) / squared)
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
