package drawing

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// corner is a sharp turn of a border, just before one of its steps.
type corner struct {
	step    int
	at      field.Point
	blunt   int     // how many points on each side are bent by the pixels round it
	in, out line    // its arms
	arm     int     // how many points each was fitted to; 0 if the corner is that of a pixel
	miss    float64 // the root mean square distance of those
}

// corners returns them in order along the border.
func (b border) corners() []corner {
	var found []corner
	taken := make([]bool, len(b.points))
	take := func(c corner) {
		found = append(found, c)
		for k := -c.blunt - 2; k <= c.blunt+2; k++ {
			taken[b.index(c.step+k)] = true
		}
	}
	for _, c := range b.squareCorners() {
		take(c)
	}
	var wedges []corner
	for k := range b.points {
		if c, ok := b.wedgeAt(k); ok {
			wedges = append(wedges, c)
		}
	}
	slices.SortStableFunc(wedges, func(p, q corner) int {
		return cmp.Or(cmp.Compare(q.arm, p.arm), cmp.Compare(p.miss, q.miss))
	})
	for _, c := range wedges {
		if !taken[c.step] && !isKnown(c, found) {
			take(c)
		}
	}
	slices.SortFunc(found, func(p, q corner) int { return cmp.Compare(p.step, q.step) })
	return found
}

// isKnown reports whether a corner has been found already, from a few steps away.
func isKnown(c corner, found []corner) bool {
	return slices.ContainsFunc(found, func(other corner) bool {
		d := other.at.Sub(c.at)
		return d.Dot(d) < 16 && other.in.along.Dot(c.in.along) > 0.9 && other.out.along.Dot(c.out.along) > 0.9
	})
}

// squareCorners returns the corners of pixels that were meant as such: those between two long runs of steps,
// and those at the end of a thin bar. The steps of a slope or a curve have neither.
func (b border) squareCorners() []corner {
	const long = 4
	if !b.jagged {
		return nil
	}
	var starts []int
	for k, s := range b.steps {
		if s.along != b.steps[b.index(k-1)].along {
			starts = append(starts, k)
		}
	}
	start := func(run int) int { return starts[(run+len(starts))%len(starts)] }
	isLong := func(run int) bool { return b.index(start(run+1)-start(run)) >= long }
	endsBar := func(run int) bool {
		return isLong(run-1) && isLong(run+1) && b.steps[start(run-1)].along != b.steps[start(run+1)].along
	}
	var found []corner
	for run, k := range starts {
		if isLong(run-1) && isLong(run) || endsBar(run-1) || endsBar(run) {
			found = append(found, corner{step: k, at: pointOf(b.steps[k].from)})
		}
	}
	return found
}

// wedgeAt looks for the longest straight arms that meet near a step, and fit much better than one circle does.
func (b border) wedgeAt(k int) (corner, bool) {
	const blunt = 2
	leastTurns := []float64{15, 25, 65, 75} // degrees: between short arms, a slight turn may be the start of a curve
	arms := []int{24, 12, 6, 4}
	if b.jagged {
		arms = []int{48, 24, 14, 8}
	}
	for size, arm := range arms {
		reach := arm + blunt
		if 2*reach > len(b.points) {
			continue
		}
		points := b.stretch(k-reach, 2*reach)
		c := corner{step: k, blunt: blunt, arm: arm}
		c.in = fitLine(points[:arm])
		c.out = fitLine(points[reach+blunt:])
		if max(c.in.worst, c.out.worst) > b.noise() {
			continue
		}
		if math.Abs(geometry.Angle(c.in.along, c.out.along)) < leastTurns[size]*math.Pi/180 {
			break
		}
		c.at = c.in.meet(c.out)
		c.miss = math.Sqrt((c.in.squares + c.out.squares) / float64(2*arm))
		beatsCircle := missOfCircle(points) > max(1.7*c.miss, 0.75*b.noise())
		if beatsCircle && c.reaches(points[reach-1:reach+1], b.noise()) {
			return c, true
		}
	}
	return corner{}, false
}

// reaches reports whether the border comes as near to the tip as pixels allow. A thin tip holds few of them.
func (c corner) reaches(middle []field.Point, noise float64) bool {
	const thinnest = 0.08
	sineOfHalf := c.in.along.Add(c.out.along).Norm() / 2 // of the angle between the arms
	gap := geometry.SegmentDistance(c.at, middle[0], middle[1])
	return sineOfHalf > thinnest && gap <= (0.35+noise)/sineOfHalf
}
