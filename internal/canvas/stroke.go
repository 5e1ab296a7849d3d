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
	bands := max(1, min(points/pointsPerBand, 2*parallel.Workers()))
	parallel.For(bands, func(k int) {
		b := band{Raster: *r}
		b.clip.Min.Y, b.clip.Max.Y = r.clip.Min.Y+k*r.clip.Dy()/bands, r.clip.Min.Y+(k+1)*r.clip.Dy()/bands
		b.stroke(lines, pen)
	})
}

// band shares the pixels of a raster, but is clipped to rows of its own.
// Lines first mark how much of each pixel they cover, so that where they cross it is still painted once.
type band struct {
	Raster
	touched []int32
}

func (b *band) mark(x, y int, share float64) {
	k, cover := y*b.Rect.Max.X+x, uint8(255*min(share, 1))
	if cover > b.cover[k] {
		if b.cover[k] == 0 {
			b.touched = append(b.touched, int32(k))
		}
		b.cover[k] = cover
	}
}

func (b *band) stroke(lines [][]field.Point, pen Pen) {
	width, dash := pen.Width*b.density, pen.Dash*b.density
	reach, weight := max(width, 1)/2+0.5, min(width, 1)
	for _, line := range lines {
		travelled := 0.0
		for k := 1; k < len(line); k++ {
			a, d := line[k-1].Scale(b.density), line[k].Sub(line[k-1]).Scale(b.density)
			squared := max(d.Dot(d), 1e-12)
			length := math.Sqrt(squared)
			top, bottom := within(min(a.Y, a.Y+d.Y)-reach, max(a.Y, a.Y+d.Y)+reach, b.clip.Min.Y, b.clip.Max.Y)
			for y := top; y < bottom; y++ {
				py, from, to := float64(y)+0.5-a.Y, 0.0, d.X
				if math.Abs(d.Y) > 1 { // only the part of the segment near this row
					from, to = d.X*min(max((py-reach)/d.Y, 0), 1), d.X*min(max((py+reach)/d.Y, 0), 1)
				}
				left, right := within(a.X+min(from, to)-reach, a.X+max(from, to)+reach, b.clip.Min.X, b.clip.Max.X)
				for x := left; x < right; x++ {
					px := float64(x) + 0.5 - a.X
					t := min(max((px*d.X+py*d.Y)/squared, 0), 1)
					dx, dy := px-t*d.X, py-t*d.Y
					if share := reach - math.Sqrt(dx*dx+dy*dy); share > 0 && (dash == 0 || int((travelled+t*length)/dash)%2 == 0) {
						b.mark(x, y, weight*min(share, 1))
					}
				}
			}
			travelled += length
		}
	}
	for _, k := range b.touched {
		b.blend(int(k), pen.Colour, b.cover[k])
		b.cover[k] = 0
	}
}
