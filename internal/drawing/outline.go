package drawing

import (
	"context"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// maxPoints is the most that one object of a scene may have.
const maxPoints = 10000

// curve is a smooth stretch of an outline, whose ends are corners unless it is the whole.
type curve struct {
	points []field.Point
	closed bool
}

// outlinesOf returns polygons that follow borders as closely as the limit on points allows, within a picture.
func outlinesOf(ctx context.Context, borders []border, size field.Point) ([][]field.Point, error) {
	const (
		finest   = 0.03 // pixels
		coarsest = 0.5
	)
	curves := make([][]curve, len(borders))
	for k, b := range borders {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		curves[k] = b.curves()
	}
	for tolerance := finest; tolerance <= coarsest; tolerance *= 2 {
		var layer Layer
		for _, parts := range curves {
			outline := polygonOf(parts, tolerance, size)
			if len(outline) >= 3 {
				layer.Outlines = append(layer.Outlines, outline)
			}
		}
		if layer.Points() <= maxPoints {
			return layer.Outlines, nil
		}
	}
	return nil, fmt.Errorf("the outlines of one colour need more than %d points: simplify the drawing", maxPoints)
}

// curves cuts a border at its corners, and fits each part.
func (b border) curves() []curve {
	corners := b.corners()
	n := len(b.points)
	if corners == nil {
		const overlap = 80 // more than smoothing looks at, so that the ends join
		points := smoothed(b.stretch(-overlap, n+2*overlap), b.noise())
		return []curve{{points[overlap : overlap+n+1], true}}
	}
	parts := make([][]field.Point, len(corners))
	for k := range corners {
		from, to := &corners[k], &corners[(k+1)%len(corners)]
		count := b.index(to.step-from.step-1) + 1 - from.blunt - to.blunt
		parts[k] = b.fitBetween(from, to, b.stretch(from.step+from.blunt, max(count, 0)))
	}
	for k, c := range corners {
		const mostShift = 2 // pixels
		refined := c.in.meet(c.out)
		if c.arm > 0 && refined.Sub(c.at).Norm() < mostShift {
			corners[k].at = refined
		}
	}
	curves := make([]curve, len(corners))
	for k, from := range corners {
		to := corners[(k+1)%len(corners)]
		curves[k].points = slices.Concat([]field.Point{from.at}, parts[k], []field.Point{to.at})
	}
	return curves
}

// fitBetween returns the points between two corners, which are none on a straight edge. It improves their arms.
func (b border) fitBetween(from, to *corner, points []field.Point) []field.Point {
	if len(points) < 3 {
		return nil
	}
	whole := fitLine(points)
	if whole.worst <= b.noise() && from != to {
		from.out = whole
		to.in = whole
		return nil
	}
	smooth := smoothed(points, b.noise())
	last := len(smooth) - 1
	from.out = fitLine(smooth[:3])
	to.in = fitLine(smooth[last-2:])
	return smooth
}

// polygonOf joins curves, with as few points as keep it within a tolerance.
func polygonOf(curves []curve, tolerance float64, size field.Point) []field.Point {
	var polygon []field.Point
	for _, c := range curves {
		points := append(appendThinned(nil, c.points, tolerance), c.points[len(c.points)-1])
		for range 4 {
			points = eased(points, c.closed)
		}
		polygon = append(polygon, points[:len(points)-1]...)
	}
	for k, p := range polygon {
		polygon[k] = field.Point{X: heldWithin(p.X, size.X), Y: heldWithin(p.Y, size.Y)}
	}
	return withoutRepeats(polygon)
}

// withoutRepeats drops the points that only rounding would tell from the one before.
func withoutRepeats(polygon []field.Point) []field.Point {
	same := func(a, b field.Point) bool { return a.Sub(b).Norm() < 0.005 }
	polygon = slices.CompactFunc(polygon, same)
	if len(polygon) > 1 && same(polygon[0], polygon[len(polygon)-1]) {
		return polygon[1:]
	}
	return polygon
}

// heldWithin puts a coordinate that is beyond an edge of the picture, or all but on it, on that edge.
func heldWithin(v, size float64) float64 {
	const near = 0.05
	switch {
	case v < near:
		return 0
	case v > size-near:
		return size
	}
	return v
}

// appendThinned adds those points but the last that the method of Douglas and Peucker keeps.
func appendThinned(kept, points []field.Point, tolerance float64) []field.Point {
	const longest = 8192 // beyond which the points are halved, so that the time stays near their number
	last := len(points) - 1
	farthest := 0
	most := tolerance
	for k := 1; k < last; k++ {
		distance := geometry.SegmentDistance(points[k], points[0], points[last])
		if distance > most {
			farthest = k
			most = distance
		}
	}
	if farthest == 0 {
		return append(kept, points[0])
	}
	if last > longest {
		farthest = last / 2
	}
	return appendThinned(appendThinned(kept, points[:farthest+1], tolerance), points[farthest:], tolerance)
}

// eased cuts off each inner point at which a curve turns so much that a solver would take it for a sharp corner.
// A closed curve repeats its first point.
func eased(points []field.Point, closed bool) []field.Point {
	const (
		mostTurn = 12 * math.Pi / 180
		mostCut  = 0.5 // pixels
	)
	last := len(points) - 1
	var out []field.Point
	for k, p := range points[:last] {
		before := points[(k+last-1)%last].Sub(p)
		after := points[k+1].Sub(p)
		isEnd := k == 0 && !closed
		if isEnd || math.Abs(geometry.Angle(before.Scale(-1), after)) <= mostTurn {
			out = append(out, p)
			continue
		}
		cut := min(before.Norm()/3.5, after.Norm()/3.5, mostCut)
		if cut > 0 {
			out = append(out, p.Add(before.Scale(cut/before.Norm())), p.Add(after.Scale(cut/after.Norm())))
		}
	}
	if closed && out != nil {
		return append(out, out[0])
	}
	return append(out, points[last])
}
