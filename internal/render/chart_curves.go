package render

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
)

// chartArea is the inside of a chart's axes.
type chartArea struct {
	*Chart
	Painter
	span     Scale     // of the x axis
	legend   field.Box // above the curves
	peaks    chartPeaks
	box      field.Box
	toX, toY func(value float64) float64 // give places on the canvas
}

func (a chartArea) draw() {
	a.Clip(a.box)
	for _, s := range a.Series {
		if s.Points {
			a.drawPoints(s)
			continue
		}
		a.Stroke(a.curve(s), s.pen(a.Painter))
	}
	dashed := canvas.Pen{Colour: faded(a.Ink(), 0.5), Width: a.Em / 12, Dash: a.Em / 4}
	for _, m := range a.Marks {
		if m.Label == "" {
			a.Line(dashed, pt(a.toX(m.X), a.box.Min.Y), pt(a.toX(m.X), a.box.Max.Y))
		}
	}
	a.markPeaks(a.peaks)
	a.labelPeaks()
	a.Clip(field.Box{})
	if a.View.Cursor != nil {
		a.drawCursor(a.View.Cursor.X, a.peaks.points)
	}
}

// curve returns a series as lines, which break wherever a value cannot be drawn.
func (a chartArea) curve(s Series) [][]field.Point {
	pixel := 1 / a.Density()
	var lines [][]field.Point
	var line []field.Point
	for k, x := range s.X {
		if s.Wraps && len(line) > 0 && math.Abs(s.Y[k]-s.Y[k-1]) > 180 {
			lines = append(lines, line)
			line = nil
		}
		if a.X.drawable(x) && a.Y.drawable(s.Y[k]) {
			line = appendThinned(line, pt(a.toX(x), a.toY(s.Y[k])), pixel)
		} else if len(line) > 0 {
			lines = append(lines, line)
			line = nil
		}
	}
	return append(lines, line)
}

// appendThinned adds a point to a line, but keeps only the two extremes of the points that share a pixel's width.
func appendThinned(line []field.Point, p field.Point, pixel float64) []field.Point {
	n := len(line)
	if n < 2 || math.Floor(line[n-2].X/pixel) != math.Floor(p.X/pixel) {
		return append(line, p)
	}
	a, b := line[n-2], line[n-1]
	switch {
	case (p.Y-b.Y)*(b.Y-a.Y) >= 0: // beyond b
		line[n-1] = p
	case (p.Y-a.Y)*(b.Y-a.Y) < 0: // beyond a
		line[n-2] = b
		line[n-1] = p
	}
	return line
}

// labelPeaks writes the marks' labels, of which the highest has the first choice of a place.
func (a chartArea) labelPeaks() {
	var peaks []tag
	for _, m := range a.Marks {
		y := a.highest(m.X)
		if m.Label != "" && a.Y.drawable(y) && m.X >= a.span.Min && m.X <= a.span.Max {
			peaks = append(peaks, tag{text: m.Label, centre: pt(a.toX(m.X), a.toY(y))})
		}
	}
	slices.SortFunc(peaks, func(p, q tag) int { return cmp.Compare(p.centre.Y, q.centre.Y) })
	small := a.scaled(0.85)
	labels := tags{within: a.box}
	for _, peak := range peaks {
		// A low plot has no room above its highest peak.
		least := a.box.Min.Add(small.tagReach(peak.text)).Add(pt(1, 1))
		above := pt(max(peak.centre.X, least.X), max(peak.centre.Y-0.8*a.Em, least.Y))
		aside := pt(least.X-a.box.Min.X, 0)
		labels.add(small, peak.text, above, above.Sub(aside), above.Add(aside))
	}
	labels.draw()
}

// highest returns the largest value of any curve at the two samples round x.
func (c *Chart) highest(x float64) float64 {
	y := math.Inf(-1)
	for _, s := range c.Series {
		k, _ := slices.BinarySearch(s.X, x)
		y = max(y, field.RangeOf(s.Y[max(k-1, 0):min(k+1, len(s.Y))]).Max)
	}
	return y
}
