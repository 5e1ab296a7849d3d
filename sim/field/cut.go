package field

import "math"

// Cut holds a field's values at evenly spaced points of a straight line, both ends included.
type Cut struct {
	From, To Point
	Values   []float64 // NaN where the line is outside the grid
}

// NewCut returns a cut of so many samples with no values filled in.
// Asked for fewer than two, it takes one a cell.
func (g Grid) NewCut(from, to Point, samples int) Cut {
	if samples < 2 {
		d := to.Sub(from)
		cells := math.Round(math.Hypot(d.X/g.X.Step, d.Y/g.Y.Step))
		// A line far longer than the grid must not cost more than a few times the grid's own size.
		most := float64(16 * (g.X.N + g.Y.N))
		samples = 1 + int(max(1, min(cells, most)))
	}
	return Cut{from, to, make([]float64, samples)}
}

// At returns the position of sample k.
func (c Cut) At(k int) Point {
	t := float64(k) / float64(len(c.Values)-1)
	return Point{mix(c.From.X, c.To.X, t), mix(c.From.Y, c.To.Y, t)}
}

// Distance returns how far sample k is from the start of the line.
func (c Cut) Distance(k int) float64 {
	return c.To.Sub(c.From).Norm() * (float64(k) / float64(len(c.Values)-1))
}

// Cut interpolates f along a line, at the samples that [Grid.NewCut] chooses.
func (f *Field) Cut(from, to Point, samples int) Cut {
	c := f.NewCut(from, to, samples)
	for k := range c.Values {
		c.Values[k] = f.Value(c.At(k))
	}
	return c
}
