package canvas

import (
	"image/color"
	"math"
	"slices"

	"fieldlab/sim/field"
)

// scansPerRow is how many horizontal lines measure the cover of a row of pixels.
const scansPerRow = 3

// Fill implements [Canvas].
func (r *Raster) Fill(polygons [][]field.Point, colour color.NRGBA) {
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, p := range slices.Concat(polygons...) {
		lo = min(lo, p.Y*r.density)
		hi = max(hi, p.Y*r.density)
	}
	top, bottom := within(lo, hi, r.clip.Min.Y, r.clip.Max.Y)
	scans := r.crossings(polygons, top*scansPerRow, bottom*scansPerRow)
	steps := r.steps
	for y := top; y < bottom; y++ {
		left, right := addSteps(steps, scans[(y-top)*scansPerRow:][:scansPerRow])
		cover := float32(0)
		for x := left; x < right; x++ {
			cover += steps[x]
			steps[x] = 0
			if cover > 0.004 && x < r.clip.Max.X {
				r.blend(y*r.Rect.Max.X+x, colour, uint8(255*min(cover+0.001, 1)))
			}
		}
	}
}

// crossings returns, for each scan line in [top, bottom), where the polygons' edges cross it.
func (r *Raster) crossings(polygons [][]field.Point, top, bottom int) [][]float64 {
	left, right := float64(r.clip.Min.X), float64(r.clip.Max.X)
	scans := make([][]float64, bottom-top)
	pairs := make([]float64, 2*len(scans)) // which is all that a convex shape needs
	for k := range scans {
		scans[k] = pairs[2*k:][:0:2]
	}
	for _, polygon := range polygons {
		for k := range polygon {
			a := polygon[k].Scale(r.density)
			b := polygon[(k+1)%len(polygon)].Scale(r.density)
			first, end := within(min(a.Y, b.Y)*scansPerRow-1, max(a.Y, b.Y)*scansPerRow, top, bottom)
			for scan := first; scan < end; scan++ {
				y := (float64(scan) + 0.5) / scansPerRow
				if (a.Y <= y) != (b.Y <= y) {
					x := a.X + (y-a.Y)/(b.Y-a.Y)*(b.X-a.X)
					scans[scan-top] = append(scans[scan-top], min(max(x, left), right))
				}
			}
		}
	}
	return scans
}

// addSteps turns the crossings of a row into the change of cover at each pixel, and returns the pixels that changed.
func addSteps(steps []float32, scans [][]float64) (left, right int) {
	left = len(steps)
	for _, crossings := range scans {
		slices.Sort(crossings)
		for k, x := range crossings {
			if math.IsNaN(x) {
				continue
			}
			change := float32(1-k%2*2) / scansPerRow // crossings enter and leave by turns
			whole := int(x)
			part := float32(x - float64(whole))
			steps[whole] += change * (1 - part)
			steps[whole+1] += change * part
			left = min(left, whole)
			right = max(right, whole+2)
		}
	}
	return left, right
}
