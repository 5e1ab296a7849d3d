package geometry

import (
	"math"

	"fieldlab/sim/field"
)

// WrapMargin is how many cells beyond a periodic side the images of a figure are still included.
const WrapMargin = 8

// Images returns the shifts that bring a figure onto a grid, or near it, across the periodic sides. Along an axis
// the figure stays where it is if that is not periodic, or if it is longer than the period, or an outside.
func (f Figure) Images(g field.Grid) []field.Point {
	box := f.Extent()
	var shifts []field.Point
	for _, dy := range shiftsAlong(g.Y, box.Min.Y, box.Max.Y) {
		for _, dx := range shiftsAlong(g.X, box.Min.X, box.Max.X) {
			shifts = append(shifts, field.Point{X: dx, Y: dy})
		}
	}
	return shifts
}

func shiftsAlong(a field.Axis, lo, hi float64) []float64 {
	const mostTurns = 1e12 // beyond which rounding loses the place
	period := a.End() - a.Origin
	margin := WrapMargin * a.Step
	first := math.Ceil((a.Origin - margin - hi) / period)
	last := math.Floor((a.End() + margin - lo) / period)
	if !a.Periodic || hi-lo > period+Slack*a.Step || math.Abs(first) > mostTurns {
		return []float64{0}
	}
	var shifts []float64
	for turns := first; turns <= last; turns++ {
		shifts = append(shifts, turns*period)
	}
	return shifts
}

// Wrapped returns the union of a figure's [Figure.Images].
func (f Figure) Wrapped(g field.Grid) Figure {
	if !g.X.Periodic && !g.Y.Periodic {
		return f
	}
	union := Figure{Outside: f.Outside, Together: f.Together}
	for _, shift := range f.Images(g) {
		image := f.Shifted(shift)
		union.Polygons = append(union.Polygons, image.Polygons...)
		union.Ellipses = append(union.Ellipses, image.Ellipses...)
	}
	return union
}
