package poisson

import (
	"math"
	"slices"
	"sort"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// piece is a stretch of a line that one of several figures covers.
type piece struct {
	geometry.Interval
	figure int
	graded *gradedLine // or nil, unless it is a dielectric whose permittivity varies
}

func newPiece(lo, hi float64, figure int) piece {
	return piece{Interval: geometry.Interval{Lo: lo, Hi: hi}, figure: figure}
}

// profile is the pieces of a line, in order. They may touch, but do not overlap.
type profile []piece

// newProfile cuts figures with the horizontal line at y. Where they overlap, the later wins.
func newProfile(figures []geometry.Figure, extents []field.Box, y, slack float64) profile {
	p := make(profile, 0, 8) // on the stack, and copied out at its final size
	for k, f := range figures {
		margin := 2*slack + 1e-12*math.Abs(y)
		if y >= extents[k].Min.Y-margin && y <= extents[k].Max.Y+margin {
			p = p.cover(f.Chords(y, slack), k)
		}
	}
	return append(profile(nil), p...)
}

// cover lays the chords of a figure over a profile.
func (p profile) cover(chords []geometry.Interval, figure int) profile {
	for _, chord := range chords {
		first := p.search(chord.Lo)
		end := first
		for end < len(p) && p[end].Lo <= chord.Hi {
			end++
		}
		replacement := make(profile, 0, 3)
		if first < end && p[first].Lo < chord.Lo {
			justBefore := math.Nextafter(chord.Lo, math.Inf(-1))
			replacement = append(replacement, newPiece(p[first].Lo, justBefore, p[first].figure))
		}
		replacement = append(replacement, piece{Interval: chord, figure: figure})
		if first < end && p[end-1].Hi > chord.Hi {
			justAfter := math.Nextafter(chord.Hi, math.Inf(1))
			replacement = append(replacement, newPiece(justAfter, p[end-1].Hi, p[end-1].figure))
		}
		p = slices.Replace(p, first, end, replacement...)
	}
	return p
}

// search returns the first piece that does not end before x.
func (p profile) search(x float64) int {
	return sort.Search(len(p), func(k int) bool { return p[k].Hi >= x })
}

// within returns the pieces that meet [lo, hi].
func (p profile) within(lo, hi float64) profile {
	p = p[p.search(lo):]
	end := 0
	for end < len(p) && p[end].Lo <= hi {
		end++
	}
	return p[:end]
}

// valueAt returns the permittivity of the piece at x, or 1 if there is none.
func (p profile) valueAt(x float64, relative []float64) float64 {
	pieces := p.within(x, x)
	if len(pieces) == 0 {
		return 1
	}
	return pieces[0].relativeAt(x, relative)
}

// integral returns that over [lo, hi] of a function which has a value on each piece, and is 1 elsewhere.
// It only adds, so no contrast loses it digits.
func (p profile) integral(lo, hi float64, value func(c piece, middle float64) float64) float64 {
	total := 0.0
	for _, c := range p.within(lo, hi) {
		start, end := max(c.Lo, lo), min(c.Hi, hi)
		within := significant(end-start, lo)
		if within > 0 {
			within *= value(c, (start+end)/2)
		}
		total += significant(start-lo, lo) + within
		lo = end
	}
	return total + significant(hi-lo, lo)
}

// significant returns a length, or 0 if it is only the rounding of a position.
func significant(length, position float64) float64 {
	if length < 0x1p-50*math.Abs(position) {
		return 0
	}
	return length
}

// mean returns the average of a permittivity over [lo, hi].
func (p profile) mean(lo, hi float64, relative []float64) float64 {
	return p.integral(lo, hi, func(c piece, x float64) float64 { return c.relativeAt(x, relative) }) / (hi - lo)
}

// resistance returns the integral of 1/ε over [lo, hi].
func (p profile) resistance(lo, hi float64, relative []float64) float64 {
	return p.integral(lo, hi, func(c piece, x float64) float64 { return 1 / c.relativeAt(x, relative) })
}
