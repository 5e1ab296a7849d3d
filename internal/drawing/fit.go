package drawing

import (
	"math"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// line is a straight line that was fitted to points.
type line struct {
	through field.Point
	along   field.Point // a unit vector, from the first point towards the last
	worst   float64     // the greatest distance of a point
	squares float64     // the sum of the squares of the distances
}

// moments returns the mean of points, and the sums of the products of their offsets from it.
func moments(points []field.Point) (mean field.Point, xx, xy, yy float64) {
	for _, p := range points {
		mean = mean.Add(p)
	}
	mean = mean.Scale(1 / float64(len(points)))
	for _, p := range points {
		d := p.Sub(mean)
		xx += d.X * d.X
		xy += d.X * d.Y
		yy += d.Y * d.Y
	}
	return mean, xx, xy, yy
}

func fitLine(points []field.Point) line {
	mean, xx, xy, yy := moments(points)
	sin, cos := math.Sincos(math.Atan2(2*xy, xx-yy) / 2)
	l := line{through: mean, along: field.Point{X: cos, Y: sin}}
	if l.along.Dot(points[len(points)-1].Sub(points[0])) < 0 {
		l.along = l.along.Scale(-1)
	}
	for _, p := range points {
		off := geometry.Cross(l.along, p.Sub(mean))
		l.worst = max(l.worst, math.Abs(off))
		l.squares += off * off
	}
	return l
}

// meet returns where two lines cross, which is not finite if they are parallel.
func (l line) meet(other line) field.Point {
	distance := geometry.Cross(other.through.Sub(l.through), other.along) / geometry.Cross(l.along, other.along)
	return l.through.Add(l.along.Scale(distance))
}

// missOfCircle returns the root mean square distance of points from the circle that fits them, by Kåsa's method.
func missOfCircle(points []field.Point) float64 {
	mean, xx, xy, yy := moments(points)
	var skew field.Point
	for _, p := range points {
		d := p.Sub(mean)
		skew = skew.Add(d.Scale(d.Dot(d) / 2))
	}
	centre := field.Point{X: yy*skew.X - xy*skew.Y, Y: xx*skew.Y - xy*skew.X}.Scale(1 / (xx*yy - xy*xy))
	count := float64(len(points))
	radius := math.Sqrt(centre.Dot(centre) + (xx+yy)/count)
	squares := 0.0
	for _, p := range points {
		off := p.Sub(mean).Sub(centre).Norm() - radius
		squares += off * off
	}
	return math.Sqrt(squares / count)
}

// parabola is the curve a + b·t + c·t².
type parabola struct{ a, b, c field.Point }

func (p parabola) at(t float64) field.Point { return p.a.Add(p.b.Add(p.c.Scale(t)).Scale(t)) }

func (p parabola) tangent(t float64) field.Point { return p.b.Add(p.c.Scale(2 * t)) }

// window returns the first and the last of some points that are within a reach of one.
func window(points []field.Point, centre int, reach float64) (first, last int) {
	return max(centre-int(reach), 0), min(centre+int(reach), len(points)-1)
}

// fitParabola fits at least three points round one, at which t = 0. Their weights fall smoothly with the distance.
func fitParabola(points []field.Point, centre int, reach float64) parabola {
	var s [5]float64     // Σ w·tⁿ
	var m [3]field.Point // Σ w·tⁿ·p
	first, last := window(points, centre, reach)
	for k := first; k <= last; k++ {
		t := float64(k - centre)
		term := 1 - t*t/((reach+1)*(reach+1))
		for n := range s {
			s[n] += term
			if n < len(m) {
				m[n] = m[n].Add(points[k].Scale(term))
			}
			term *= t
		}
	}
	// The inverse of the normal equations' symmetric matrix, by its cofactors.
	c00 := s[2]*s[4] - s[3]*s[3]
	c01 := s[2]*s[3] - s[1]*s[4]
	c02 := s[1]*s[3] - s[2]*s[2]
	c11 := s[0]*s[4] - s[2]*s[2]
	c12 := s[1]*s[2] - s[0]*s[3]
	c22 := s[0]*s[2] - s[1]*s[1]
	determinant := s[0]*c00 + s[1]*c01 + s[2]*c02
	row := func(u, v, w float64) field.Point {
		return m[0].Scale(u).Add(m[1].Scale(v)).Add(m[2].Scale(w)).Scale(1 / determinant)
	}
	return parabola{row(c00, c01, c02), row(c01, c11, c12), row(c02, c12, c22)}
}

// follows reports whether a parabola stays within the noise of the points round one, without turning far.
func follows(points []field.Point, centre int, reach, noise float64) bool {
	const mostTurn = 1.4 // radians, beyond which a parabola is a poor likeness of an arc
	curve := fitParabola(points, centre, reach)
	first, last := window(points, centre, reach)
	var worst, sum float64 // of the squares of the distances
	for k := first; k <= last; k++ {
		t := float64(k - centre)
		tangent := curve.tangent(t)
		off := geometry.Cross(tangent, points[k].Sub(curve.at(t)))
		square := off * off / tangent.Dot(tangent)
		worst = max(worst, square)
		sum += square
	}
	// A single pixel may stick out further, as one does from each side of a circle of a whole radius.
	if math.Sqrt(worst) > 1.7*noise || math.Sqrt(sum/float64(last-first+1)) > 0.55*noise {
		return false
	}
	turn := geometry.Angle(curve.tangent(float64(first-centre)), curve.tangent(float64(last-centre)))
	return math.Abs(turn) <= mostTurn
}

// smoothed moves each point onto a parabola through as many of its neighbours as one can follow.
// Unlike an average, that does not shrink a curve.
func smoothed(points []field.Point, noise float64) []field.Point {
	const (
		shortest = 2.0
		growth   = 1.5
	)
	if len(points) < 3 {
		return points
	}
	longest := 12 + 40*noise
	reaches := make([]float64, len(points))
	for k := range points {
		reaches[k] = longest
		for reaches[k] > shortest && !follows(points, k, reaches[k], noise) {
			reaches[k] = max(reaches[k]/growth, shortest)
		}
	}
	// A jump in the reach would leave a kink.
	for k := 1; k < len(points); k++ {
		reaches[k] = min(reaches[k], reaches[k-1]+1)
	}
	for k := len(points) - 2; k >= 0; k-- {
		reaches[k] = min(reaches[k], reaches[k+1]+1)
	}
	smooth := make([]field.Point, len(points))
	for k := range points {
		smooth[k] = fitParabola(points, k, reaches[k]).a
	}
	return smooth
}
