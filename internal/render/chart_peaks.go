package render

import (
	"fmt"
	"math"

	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

// peaks returns the maxima from which a series falls by more than some depth on both sides.
func (s Series) peaks(depth float64) []field.Point {
	var peaks []field.Point
	low := math.Inf(1)
	top := -1 // the highest sample since the curve rose clear of low
	for k, y := range s.Y {
		switch {
		case math.IsNaN(y) || math.IsInf(y, 0):
			low = math.Inf(1)
			top = -1
		case top < 0 && y > low+depth, top >= 0 && y > s.Y[top]:
			top = k
		case top < 0:
			low = min(low, y)
		case y < s.Y[top]-depth:
			peaks = append(peaks, s.vertex(top))
			low = y
			top = -1
		}
	}
	return peaks
}

// vertex returns the top of the parabola through a highest sample and its neighbours, or the middle of a level top.
func (s Series) vertex(k int) field.Point {
	last := k
	for s.Y[last+1] == s.Y[k] {
		last++
	}
	if last > k {
		return pt((s.X[k]+s.X[last])/2, s.Y[k])
	}
	before, after := s.Y[k-1]-s.Y[k], s.Y[k+1]-s.Y[k]
	offset := (before - after) / (2 * (before + after))
	return pt(s.X[k]+offset*(s.X[k+1]-s.X[k-1])/2, s.Y[k]-offset*(before-after)/4)
}

// chartPeaks is the peaks of one series.
type chartPeaks struct {
	of     Series
	points []field.Point
}

// findPeaks returns those of the first series that has any. Ripples of a twentieth of its height do not count.
func (c *Chart) findPeaks() chartPeaks {
	for _, s := range c.Series {
		r := field.RangeOf(s.Y)
		points := s.peaks(max((r.Max-r.Min)/20, c.Y.Noise, 1e-9*r.Peak()))
		if !s.Dashed && points != nil {
			return chartPeaks{s, points}
		}
	}
	return chartPeaks{}
}

// summary gives the place of a lone peak, or the mean spacing of several.
func (p chartPeaks) summary(unit string) string {
	count := len(p.points)
	switch count {
	case 0:
		return "no peaks"
	case 1:
		return "a peak at " + Typeset(units.Format(p.points[0].X, unit, 4))
	}
	spacing := (p.points[count-1].X - p.points[0].X) / float64(count-1)
	return fmt.Sprintf("%d peaks, mean spacing %s", count, Typeset(units.Format(spacing, unit, 3)))
}

// markPeaks puts a dot on each peak and, along the top, the distance to the next wherever that has room.
func (a chartArea) markPeaks(peaks chartPeaks) {
	if float64(len(peaks.points)) > a.box.Size().X/(0.5*a.Em) { // the dots would hide the curve
		return
	}
	small := a.scaled(0.85)
	level := a.box.Min.Y + 0.7*a.Em
	pen := a.Pen(faded(a.Ink(), 0.35), 1)
	for k, peak := range peaks.points {
		at := pt(a.toX(peak.X), a.toY(peak.Y))
		a.Line(pen, at, pt(at.X, level-0.3*a.Em))
		a.Disc(at, 0.25*a.Em, peaks.of.pen(a.Painter).Colour)
		if k == 0 {
			continue
		}
		before := peaks.points[k-1].X
		text := Typeset(units.Format(peak.X-before, a.X.Unit, 3))
		if small.textWidth(text)+0.7*a.Em < at.X-a.toX(before) {
			a.Line(pen, pt(a.toX(before), level), pt(at.X, level))
			small.Tag(pt((a.toX(before)+at.X)/2, level), text)
		}
	}
}
