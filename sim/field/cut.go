package field

import "math"

// Cut holds a field's values at evenly spaced points of a straight line or an arc, both ends included.
type Cut struct {
	From, To Point
	Values   []float64 // NaN where the line is outside the grid
	Bend     Bend      // of an arc, and otherwise zero
}

// Bend is an arc of a circle. Its angles are in degrees, anticlockwise from the x axis.
type Bend struct {
	Centre       Point
	Radius       float64
	Start, Sweep float64
}

func (b Bend) length() float64 { return b.Radius * b.Sweep * math.Pi / 180 }

// at returns the point a share t of the way along.
func (b Bend) at(t float64) Point {
	sin, cos := math.Sincos((b.Start + t*b.Sweep) * math.Pi / 180)
	return b.Centre.Add(Point{cos, sin}.Scale(b.Radius))
}

// NewCut returns a straight cut of so many samples with no values filled in.
// Asked for fewer than two, it takes one a cell.
func (g Grid) NewCut(from, to Point, samples int) Cut {
	d := to.Sub(from)
	return Cut{From: from, To: to, Values: g.roomFor(samples, math.Hypot(d.X/g.X.Step, d.Y/g.Y.Step))}
}

// NewArcCut is [Grid.NewCut] for an arc. However small that is, it takes a sample for each degree.
func (g Grid) NewArcCut(b Bend, samples int) Cut {
	cells := max(b.length()/min(g.X.Step, g.Y.Step), b.Sweep)
	return Cut{From: b.at(0), To: b.at(1), Values: g.roomFor(samples, cells), Bend: b}
}

func (g Grid) roomFor(samples int, cells float64) []float64 {
	if samples < 2 {
		// A line far longer than the grid must not cost more than a few times the grid's own size.
		most := float64(16 * (g.X.N + g.Y.N))
		samples = 1 + int(max(1, min(math.Round(cells), most)))
	}
	return make([]float64, samples)
}

// IsArc reports whether the cut is bent.
func (c Cut) IsArc() bool { return c.Bend != Bend{} }

func (c Cut) share(k int) float64 { return float64(k) / float64(len(c.Values)-1) }

// At returns the position of sample k.
func (c Cut) At(k int) Point {
	t := c.share(k)
	if c.IsArc() {
		return c.Bend.at(t)
	}
	return Point{mix(c.From.X, c.To.X, t), mix(c.From.Y, c.To.Y, t)}
}

// Distance returns how far along the cut sample k is.
func (c Cut) Distance(k int) float64 {
	if c.IsArc() {
		return c.Bend.length() * c.share(k)
	}
	return c.To.Sub(c.From).Norm() * c.share(k)
}

// Angle returns that of sample k of an arc, in degrees. It rises from each sample to the next, past 360 if need be.
func (c Cut) Angle(k int) float64 { return c.Bend.Start + c.share(k)*c.Bend.Sweep }

// Filled returns the cut with the values of a function at its samples.
func (c Cut) Filled(valueAt func(Point) float64) Cut {
	c.Values = make([]float64, len(c.Values))
	for k := range c.Values {
		c.Values[k] = valueAt(c.At(k))
	}
	return c
}

// Cut interpolates f along a line, at the samples that [Grid.NewCut] chooses.
func (f *Field) Cut(from, to Point, samples int) Cut {
	return f.NewCut(from, to, samples).Filled(f.Value)
}
