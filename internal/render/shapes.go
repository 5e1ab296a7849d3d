package render

import (
	"math"

	"fieldlab/internal/geometry"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

func polar(angle float64) field.Point { return pt(math.Cos(angle), math.Sin(angle)) }

// flipped turns a direction in the plane, where y points up, into one on the canvas.
func flipped(direction field.Point) field.Point { return pt(direction.X, -direction.Y) }

// around returns the box of a centre and half a size.
func around(centre, half field.Point) field.Box {
	return field.Box{Min: centre.Sub(half), Max: centre.Add(half)}
}

// keptIn returns the nearest place at which something of half a size lies within a box.
func keptIn(box field.Box, centre, half field.Point) field.Point {
	lo, hi := box.Min.Add(half), box.Max.Sub(half)
	return pt(min(max(centre.X, lo.X), hi.X), min(max(centre.Y, lo.Y), hi.Y))
}

func circle(centre field.Point, radius float64) []field.Point {
	points := make([]field.Point, int(min(16+radius, 128)))
	for k := range points {
		points[k] = centre.Add(polar(2 * math.Pi * float64(k) / float64(len(points))).Scale(radius))
	}
	return points
}

// through returns the straight line that reaches equally far to both sides of a centre.
func through(centre, arm field.Point) []field.Point {
	return []field.Point{centre.Sub(arm), centre.Add(arm)}
}

// arrowhead returns a V that points along a direction.
func arrowhead(tip, direction field.Point, size float64) []field.Point {
	back := direction.Scale(-size / direction.Norm())
	across := pt(-back.Y, back.X).Scale(0.5)
	return []field.Point{tip.Add(back).Add(across), tip, tip.Add(back).Sub(across)}
}

// dart returns a slender, solid arrowhead that is centred on a point.
func dart(centre, direction field.Point, size float64) []field.Point {
	half := direction.Scale(size / 2 / direction.Norm())
	barb := pt(-half.Y, half.X).Scale(0.7)
	back := centre.Sub(half)
	return []field.Point{centre.Add(half), back.Add(barb), centre.Sub(half.Scale(0.6)), back.Sub(barb)}
}

// thinned drops the points of smooth curves that would not be missed.
// That makes them quicker to draw and smaller to store.
func thinned(lines [][]field.Point) [][]field.Point {
	thin := make([][]field.Point, len(lines))
	parallel.For(len(lines), func(k int) { thin[k] = thinnedLine(lines[k]) })
	return thin
}

func thinnedLine(line []field.Point) []field.Point {
	thin := make([]field.Point, 0, len(line)/4+2)
	anchor := 0 // the last point that was kept
	for k, p := range line {
		if k == 0 || k == len(line)-1 || !straight(line[anchor:k+2]) {
			thin = append(thin, p)
			anchor = k
		}
	}
	return thin
}

// straight reports whether one segment can stand for a piece of a curve, as it could without its last point.
func straight(piece []field.Point) bool {
	const (
		unseen  = 0.04 // a distance on the canvas
		longest = 8    // steps
	)
	last := len(piece) - 1
	chord := geometry.Edge{From: piece[0], To: piece[last]}
	strays := func(k int) bool {
		gap := chord.Nearest(piece[k]).Sub(piece[k])
		return gap.Dot(gap) > unseen*unseen
	}
	return last <= longest && !strays(last-1) && !strays(last/2)
}
