package svg

import (
	"image"
	"image/color"
	"math"

	"fieldlab/sim/field"
)

// coverage gathers the edges of a shape, in a time that is in proportion to their length. Summed along a row,
// its cells give the mean over each pixel of how often the edges wind round it.
type coverage struct {
	size  image.Point
	cells []float32
	rows  []span // the cells of each that are in use
}

// span runs from one column up to, but not including, another.
type span struct{ from, to int }

func newCoverage(size image.Point) *coverage {
	return &coverage{size, make([]float32, (size.X+1)*size.Y), make([]span, size.Y)}
}

// add takes an edge within the picture, and cuts it at each row and each column.
func (c *coverage) add(a, b field.Point) {
	sign := 1.0
	if a.Y > b.Y {
		a, b = b, a
		sign = -1
	}
	if !(b.Y-a.Y > 1e-9) {
		return
	}
	xAt := func(y float64) float64 { return a.X + (b.X-a.X)*(y-a.Y)/(b.Y-a.Y) }
	for row := int(a.Y); float64(row) < b.Y; row++ {
		top, bottom := max(float64(row), a.Y), min(float64(row+1), b.Y)
		left, right := min(xAt(top), xAt(bottom)), max(xAt(top), xAt(bottom))
		c.addInRow(row, left, right, sign*(bottom-top))
	}
}

func (c *coverage) addInRow(row int, left, right, height float64) {
	first, last := min(int(left), c.size.X-1), min(int(right), c.size.X-1)
	cells := c.cells[row*(c.size.X+1):]
	for column := first; column <= last; column++ {
		from, to := max(float64(column), left), min(float64(column+1), right)
		part := height
		if first != last {
			part *= (to - from) / (right - left)
		}
		before := (from+to)/2 - float64(column) // the share of the pixel on the left of the edge
		cells[column] += float32(part * (1 - before))
		cells[column+1] += float32(part * before)
	}
	used := &c.rows[row]
	if used.to == 0 {
		used.from = first
	}
	*used = span{min(used.from, first), max(used.to, last+1)}
}

// paint lays a colour over an opaque picture, and forgets the edges. It returns how many pixels it went through.
func (c *coverage) paint(picture *image.RGBA, ink color.NRGBA, evenOdd bool) (area int) {
	channels := [3]int{int(ink.R), int(ink.G), int(ink.B)}
	for row, used := range c.rows {
		if used.to == 0 {
			continue
		}
		cells := c.cells[row*(c.size.X+1):]
		winding := 0.0
		alpha := 0
		for column := used.from; column < used.to; column++ {
			if cells[column] != 0 {
				winding += float64(cells[column])
				alpha = int(math.Round(float64(ink.A) * covered(winding, evenOdd)))
			}
			if alpha == 0 {
				continue
			}
			pixel := picture.Pix[row*picture.Stride+4*column:]
			for k, v := range channels {
				pixel[k] = uint8((v*alpha + int(pixel[k])*(255-alpha) + 127) / 255)
			}
		}
		clear(cells[used.from : used.to+1])
		c.rows[row] = span{}
		area += used.to - used.from
	}
	return area
}

func covered(winding float64, evenOdd bool) float64 {
	if evenOdd {
		return math.Abs(math.Remainder(winding, 2))
	}
	return min(math.Abs(winding), 1)
}
