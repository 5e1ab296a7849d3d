package particles

import (
	"math"

	"fieldlab/sim/field"
)

// curve is a cubic Bézier curve, whose parameter runs evenly with time from 0 to 1.
type curve [4]field.Point

// joining returns the curve that has the places and the velocities of two knots.
func joining(from, to knot) curve {
	third := (to.time - from.time) / 3
	return curve{from.at, from.at.Add(from.velocity.Scale(third)), to.at.Sub(to.velocity.Scale(third)), to.at}
}

func straight(from, to field.Point) curve {
	third := to.Sub(from).Scale(1.0 / 3)
	return curve{from, from.Add(third), to.Sub(third), to}
}

func (c curve) at(s float64) field.Point {
	rest := 1 - s
	offset := c[1].Sub(c[0]).Scale(3 * s * rest * rest).Add(c[2].Sub(c[0]).Scale(3 * s * s * rest))
	return c[0].Add(offset.Add(c[3].Sub(c[0]).Scale(s * s * s)))
}

// circle returns one that holds the curve.
func (c curve) circle() (centre field.Point, radius float64) {
	centre = c[0].Add(c[3]).Scale(0.5)
	for _, p := range c[:3] {
		radius = max(radius, length(p.Sub(centre)))
	}
	return centre, radius * (1 + 1e-9)
}

// pieces returns how many chords stand for the curve, if none may stray from it by more than a tolerance.
func (c curve) pieces(tolerance float64) int {
	const most = 64
	bend := func(k int) float64 { return length(c[k-1].Sub(c[k]).Add(c[k+1].Sub(c[k]))) }
	count := math.Ceil(math.Sqrt(0.75 * max(bend(1), bend(2)) / tolerance))
	if !(count > 1) {
		return 1
	}
	return int(min(count, most))
}
