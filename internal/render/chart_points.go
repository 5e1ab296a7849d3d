package render

import (
	"math"
	"slices"
	"strings"

	"fieldlab/sim/field"
)

// pointMargin is the share of the x axis that is left free at each end, so that no point is cut in half.
const pointMargin = 0.03

func (c *Chart) xMargin() float64 {
	if slices.ContainsFunc(c.Series, func(s Series) bool { return s.Points }) {
		return pointMargin
	}
	return 0
}

// reach returns the values of a series, and the ends of their error bars.
func (s Series) reach() []float64 {
	values := slices.Clip(s.Y)
	for k, bound := range s.Errors {
		values = append(values, s.Y[k]-bound, s.Y[k]+bound)
	}
	return values
}

// drawPoints draws a dot for each value, and an error bar where that is longer than the dot.
func (a chartArea) drawPoints(s Series) {
	colour := s.pen(a.Painter).Colour
	radius := a.Em * min(0.28, max(0.12, 2/math.Sqrt(float64(len(s.X)))))
	for k, x := range s.X {
		if !a.X.drawable(x) || !a.Y.drawable(s.Y[k]) {
			continue
		}
		at := pt(a.toX(x), a.toY(s.Y[k]))
		a.Disc(at, radius, colour)
		if s.Errors == nil || !a.Y.drawable(s.Y[k]+s.Errors[k]) {
			continue
		}
		top := pt(at.X, a.toY(s.Y[k]+s.Errors[k]))
		bottom := pt(at.X, a.box.Max.Y)
		if a.Y.drawable(s.Y[k] - s.Errors[k]) {
			bottom.Y = a.toY(s.Y[k] - s.Errors[k])
		}
		if bottom.Y-top.Y > 2*radius {
			arm := pt(radius, 0)
			bar := [][]field.Point{{top, bottom}, {top.Sub(arm), top.Add(arm)}, {bottom.Sub(arm), bottom.Add(arm)}}
			a.Stroke(bar, a.Pen(colour, 1.2))
		}
	}
}

// drawKey draws the sample of a series in a legend.
func (s Series) drawKey(p Painter, from, to field.Point) {
	if s.Points {
		p.Disc(to.Sub(pt(0.3*p.Em, 0)), 0.28*p.Em, s.pen(p).Colour)
		return
	}
	p.Line(s.pen(p), from, to)
}

// nearestPoint returns the x of the dot that is nearest to an x of the canvas or, if there is none, another value.
func (a chartArea) nearestPoint(at, otherwise float64) float64 {
	nearest := otherwise
	least := math.Inf(1)
	for _, s := range a.Series {
		for _, x := range s.X {
			if !s.Points || x < a.span.Min || x > a.span.Max {
				continue
			}
			distance := math.Abs(a.toX(x) - at)
			if distance < least {
				nearest = x
				least = distance
			}
		}
	}
	return nearest
}

// drawFindings writes them at the foot of an area, of which they take at most a third. It returns what is left.
func (c *Chart) drawFindings(p Painter, area field.Box) field.Box {
	margin := 0.5 * p.Em
	width := area.Size().X - 2*margin
	pitch := 1.3 * p.Em
	var lines []string
	for _, finding := range c.Findings {
		lines = append(lines, p.wrapped(finding, width)...)
	}
	room := int(area.Size().Y / 3 / pitch)
	if len(lines) == 0 || room < 1 {
		return area
	}
	if len(lines) > room {
		lines = append(lines[:room-1], strings.Join(lines[room-1:], " "))
	}
	area.Max.Y -= float64(len(lines))*pitch + margin
	for k, line := range lines {
		at := pt(area.Min.X+margin, area.Max.Y+(float64(k)+0.6)*pitch)
		p.Write(at, p.shortened(line, width), 0, p.Ink())
	}
	return area
}

// wrapped breaks a text between words into lines that fit a width.
func (s Style) wrapped(text string, width float64) []string {
	var lines []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, " ± ", "±")) {
		word = strings.ReplaceAll(word, "±", " ± ") // an error stays with its value
		last := len(lines) - 1
		if last >= 0 && s.textWidth(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// CutPeaks returns the peaks that the plot of a cut marks, by their distance along it, or their angle on an arc,
// and their height.
func CutPeaks(cut field.Cut, noise float64) []field.Point {
	chart := Chart{Y: ChartAxis{Noise: noise}, Series: []Series{cutSeries("", cut, PlaceAlong(cut))}}
	return chart.findPeaks().points
}
