package geometry

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/sim/field"
)

// Interval is a closed stretch of a line.
type Interval struct{ Lo, Hi float64 }

// few is more chords than most lines have. Room for so many stays off the heap.
const few = 8

// Chords returns, in order, the stretches of the horizontal line at y that lie within slack of the figure.
func (f Figure) Chords(y, slack float64) []Interval {
	chords := make([]Interval, 0, few)
	for _, offset := range []float64{-slack, 0, slack} {
		inside := f.interior(make([]Interval, 0, few), y+offset)
		if f.Outside {
			inside = complement(inside)
		}
		for _, c := range inside {
			chords = append(chords, Interval{c.Lo - slack, c.Hi + slack})
		}
		if slack == 0 {
			break
		}
	}
	if !f.Outside {
		chords = f.appendLevelEdges(chords, y, slack)
	}
	return append([]Interval(nil), merged(chords)...)
}

// Contains reports whether p belongs to the figure.
func (f Figure) Contains(p field.Point) bool {
	return slices.ContainsFunc(f.Chords(p.Y, 0), func(c Interval) bool { return c.Lo <= p.X && p.X <= c.Hi })
}

// appendLevelEdges adds the edges that run along the line, which are all there is of a flat figure without width.
func (f Figure) appendLevelEdges(chords []Interval, y, slack float64) []Interval {
	for _, polygon := range f.Polygons {
		for a, b := range sides(polygon) {
			if math.Abs(a.Y-y) <= slack && math.Abs(b.Y-y) <= slack {
				chords = append(chords, Interval{min(a.X, b.X) - slack, max(a.X, b.X) + slack})
			}
		}
	}
	return chords
}

// interior fills an empty list with the chords of the figure's interior.
func (f Figure) interior(chords []Interval, y float64) []Interval {
	crossings := make([]float64, 0, 2*few)
	for number, polygon := range f.Polygons {
		for a, b := range sides(polygon) {
			if (a.Y <= y) != (b.Y <= y) {
				crossings = append(crossings, a.X+(y-a.Y)/(b.Y-a.Y)*(b.X-a.X))
			}
		}
		if f.Together && number < len(f.Polygons)-1 {
			continue
		}
		slices.Sort(crossings)
		for k := 0; k < len(crossings); k += 2 {
			chords = append(chords, Interval{crossings[k], crossings[k+1]})
		}
		crossings = crossings[:0]
	}
	for _, e := range f.Ellipses {
		if chord, ok := e.chord(y); ok {
			chords = append(chords, chord)
		}
	}
	return merged(chords)
}

func (e Ellipse) chord(y float64) (Interval, bool) {
	height := math.Hypot(e.U.Y, e.V.Y)
	t := (y - e.Centre.Y) / height
	if !(math.Abs(t) <= 1) {
		return Interval{}, false
	}
	u, v := e.U.Y/height, e.V.Y/height
	middle := e.Centre.X + t*(e.U.X*u+e.V.X*v)
	half := math.Abs(e.U.X*v-e.V.X*u) * math.Sqrt((1-t)*(1+t))
	return Interval{middle - half, middle + half}, true
}

func merged(chords []Interval) []Interval {
	slices.SortFunc(chords, func(a, b Interval) int { return cmp.Compare(a.Lo, b.Lo) })
	out := chords[:0]
	for _, c := range chords {
		last := len(out) - 1
		if last >= 0 && c.Lo <= out[last].Hi {
			out[last].Hi = max(out[last].Hi, c.Hi)
		} else {
			out = append(out, c)
		}
	}
	return out
}

// complement replaces chords by the gaps round them.
func complement(chords []Interval) []Interval {
	lo := math.Inf(-1)
	for k, c := range chords {
		chords[k] = Interval{lo, c.Lo}
		lo = c.Hi
	}
	return append(chords, Interval{lo, math.Inf(1)})
}
