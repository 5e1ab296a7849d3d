package drawing

import (
	"errors"
	"image"
	"math"

	"fieldlab/sim/field"
)

const (
	maxSteps  = 400_000 // of all borders
	leastArea = 3       // in pixels, of a piece or a hole
)

var errIntricate = errors.New("it has too much fine detail, as a photograph or a dithered picture has: simplify it")

// step is the side of a pixel, which has the ink on its right as seen on a screen.
type step struct{ from, along image.Point }

func turnedRight(d image.Point) image.Point { return image.Pt(-d.Y, d.X) }

// inside returns the pixel on the right of the step.
func (s step) inside() image.Point {
	diagonal := s.along.Add(turnedRight(s.along))
	return s.from.Add(image.Pt(min(diagonal.X, 0), min(diagonal.Y, 0)))
}

func (s step) outside() image.Point { return s.inside().Sub(turnedRight(s.along)) }

// border is a closed walk round the pixels of one ink.
type border struct {
	steps  []step
	points []field.Point // where the edge crosses each step
	jagged bool          // whether it was drawn without antialiasing
}

// borders returns those of each ink, and how many were too small to keep.
func (p *picture) borders() (found map[ink][]border, specks int, err error) {
	found = map[ink][]border{}
	walked := make([]bool, len(p.blends)) // the top of each pixel
	total := 0
	for k, b := range p.blends {
		if b.major == background || walked[k] {
			continue
		}
		start := step{image.Pt(k%p.width, k/p.width), image.Pt(1, 0)}
		if p.holds(b.major, start.outside()) {
			continue
		}
		steps := p.walk(b.major, start, walked)
		total += len(steps)
		switch {
		case total > maxSteps:
			return nil, 0, errIntricate
		case areaWithin(steps) < leastArea:
			specks++
		default:
			found[b.major] = append(found[b.major], p.borderAlong(b.major, steps))
		}
	}
	return found, specks, nil
}

// walk goes once round, unless that is too far. Pixels that touch at a corner are joined, so thin lines stay whole.
func (p *picture) walk(own ink, start step, walked []bool) []step {
	var steps []step
	for s := start; len(steps) == 0 || s != start && len(steps) <= maxSteps; {
		steps = append(steps, s)
		if s.along.X == 1 {
			walked[s.from.Y*p.width+s.from.X] = true
		}
		s.from = s.from.Add(s.along)
		switch {
		case p.holds(own, s.outside()):
			s.along = turnedRight(s.along).Mul(-1)
		case !p.holds(own, s.inside()):
			s.along = turnedRight(s.along)
		}
	}
	return steps
}

func areaWithin(steps []step) int {
	area := 0
	for _, s := range steps {
		area += s.from.X * s.along.Y
	}
	return max(area, -area)
}

// borderAlong moves each step outwards by the ink beyond it, and inwards by what is missing within it.
// That is exact for a straight edge along an axis or a diagonal.
func (p *picture) borderAlong(own ink, steps []step) border {
	points := make([]field.Point, len(steps))
	soft := 0
	for k, s := range steps {
		shift := 0.0
		if s.outside().In(p.source.Rect) {
			shift = p.cover(own, s.inside()) + p.cover(own, s.outside()) - 1
		}
		if math.Abs(shift) > 0.03 {
			soft++
		}
		middle := pointOf(s.from).Add(pointOf(s.along).Scale(0.5))
		points[k] = middle.Sub(pointOf(turnedRight(s.along)).Scale(shift))
	}
	return border{steps, points, soft <= len(steps)/100}
}

func pointOf(p image.Point) field.Point { return field.Point{X: float64(p.X), Y: float64(p.Y)} }

// noise returns how far, in pixels, a point may lie from the edge that was drawn.
func (b border) noise() float64 {
	if b.jagged {
		return 0.62
	}
	return 0.13
}

// stretch returns so many points from one on. It may go round the border's end, or start before its beginning.
func (b border) stretch(first, count int) []field.Point {
	first = b.index(first)
	if first+count <= len(b.points) {
		return b.points[first : first+count]
	}
	points := make([]field.Point, count)
	for k := range points {
		points[k] = b.points[b.index(first+k)]
	}
	return points
}

func (b border) index(k int) int {
	n := len(b.points)
	return (k%n + n) % n
}
