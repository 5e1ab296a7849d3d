package particles

import (
	"math"
	"slices"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// focusOf returns where a beam first narrows to a waist of less than a third of its width, or else NaN.
func focusOf(beam []*track) field.Point {
	const looks, mostRays = 128, 33
	nowhere := field.Point{X: math.NaN(), Y: math.NaN()}
	rays, until := survivors(someOf(beam, mostRays))
	if len(rays) < 2 {
		return nowhere
	}
	interval := until / looks
	widest, previous := 0.0, math.Inf(1)
	for look := 1.0; look < looks; look++ {
		_, width := section(rays, look*interval, interval)
		if width > previous && previous < widest/3 {
			return beam[0].home(waist(rays, (look-2)*interval, look*interval))
		}
		widest = max(widest, width)
		previous = width
	}
	return nowhere
}

// someOf returns at most so many tracks of a beam, evenly spread, with the outermost among them.
func someOf(beam []*track, most int) []*track {
	if len(beam) <= most {
		return beam
	}
	if most == 1 {
		return beam[len(beam)/2:][:1]
	}
	some := make([]*track, most)
	for k := range some {
		some[k] = beam[(k*(len(beam)-1)+(most-1)/2)/(most-1)]
	}
	return some
}

// survivors returns the rays that are not stopped early, as by an aperture, and the time until which all of those fly.
func survivors(rays []*track) ([]*track, float64) {
	longest := 0.0
	for _, t := range rays {
		longest = max(longest, t.last().time)
	}
	rays = slices.DeleteFunc(slices.Clone(rays), func(t *track) bool { return t.last().time <= 0.7*longest })
	until := longest
	for _, t := range rays {
		until = min(until, t.last().time)
	}
	return rays, until
}

// section returns the middle of some rays at a time, and their RMS distance from it, across their direction in the
// interval before.
func section(rays []*track, time, interval float64) (middle field.Point, width float64) {
	var earlier field.Point
	share := 1 / float64(len(rays))
	for _, t := range rays {
		middle = middle.Add(t.placeAt(time).Scale(share))
		earlier = earlier.Add(t.placeAt(time - interval).Scale(share))
	}
	direction := geometry.Edge{From: earlier, To: middle}.Tangent()
	for _, t := range rays {
		offset := geometry.Cross(direction, t.placeAt(time).Sub(middle))
		width += share * offset * offset
	}
	return middle, math.Sqrt(width)
}

// waist returns the middle of some rays where they are closest together, between two times.
func waist(rays []*track, from, to float64) field.Point {
	interval := (to - from) / 8
	for range 32 {
		third := (to - from) / 3
		_, early := section(rays, from+third, interval)
		_, late := section(rays, to-third, interval)
		if early < late {
			to -= third
		} else {
			from += third
		}
	}
	middle, _ := section(rays, (from+to)/2, interval)
	return middle
}

// placeAt returns nearly where the particle is at a time, without asking the field.
func (t *track) placeAt(time float64) field.Point {
	k := t.knotBefore(time)
	from := t.knots[k]
	if k == len(t.knots)-1 || time <= from.time {
		return from.at
	}
	to := t.knots[k+1]
	return joining(from, to).at((time - from.time) / (to.time - from.time))
}
