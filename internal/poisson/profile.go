package poisson

import (
	"math"
	"slices"
	"sort"

	"fieldlab/internal/geometry"
)

// piece is a stretch of a line that one of several figures covers.
type piece struct {
	geometry.Interval
	figure int
}

func newPiece(lo, hi float64, figure int) piece {
	return piece{geometry.Interval{Lo: lo, Hi: hi}, figure}
}

// profile is the pieces of a line, in order. They may touch, but do not overlap.
type profile []piece

// newProfile cuts figures with the horizontal line at y. Where they overlap, the later wins.
func newProfile(figures []geometry.Figure, y, slack float64) profile {
	p := make(profile, 0, 8) // on the stack, and copied out at its final size
	for k, f := range figures {
		p = p.cover(f.Chords(y, slack), k)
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
		replacement = append(replacement, piece{chord, figure})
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

// mean returns the average over [lo, hi] of a function that is values[figure] on each piece, and 1 elsewhere.
func (p profile) mean(lo, hi float64, values []float64) float64 {
	total := 1.0
	for _, c := range p.within(lo, hi) {
		total += (values[c.figure] - 1) * (min(c.Hi, hi) - max(c.Lo, lo)) / (hi - lo)
	}
	return total
}
