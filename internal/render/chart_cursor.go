package render

import (
	"image/color"
	"math"
	"slices"

	"fieldlab/internal/angle"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

// valueAt interpolates a series. It gives NaN beyond the ends.
func (s Series) valueAt(x float64) float64 {
	k, found := slices.BinarySearch(s.X, x)
	if found {
		return s.Y[k]
	}
	if k == 0 || k == len(s.X) || s.Points {
		return math.NaN()
	}
	t := (x - s.X[k-1]) / (s.X[k] - s.X[k-1])
	if s.Wraps {
		return angle.Mix(s.Y[k-1], s.Y[k], t)
	}
	return (1-t)*s.Y[k-1] + t*s.Y[k]
}

// readout is a line of what the cursor reads.
type readout struct {
	text   string
	colour color.NRGBA // of the curve, or clear
}

// drawCursor reads the curves at an x of the canvas, or at one of some peaks if that is very near.
func (a chartArea) drawCursor(at float64, peaks []field.Point) {
	const mostCurves = 8
	if at < a.box.Min.X || at > a.box.Max.X {
		return
	}
	x := a.span.valueAt((at - a.box.Min.X) / a.box.Size().X)
	for _, peak := range peaks {
		if math.Abs(a.toX(peak.X)-at) < 0.3*a.Em {
			x = peak.X
		}
	}
	x = a.nearestPoint(at, x)
	at = a.toX(x)
	a.Line(a.Pen(faded(a.Ink(), 0.55), 1), pt(at, a.box.Min.Y), pt(at, a.box.Max.Y))
	lines := []readout{{text: Typeset(units.Format(x, a.X.Unit, a.span.digits()+1))}}
	for _, s := range a.Series {
		y := s.valueAt(x)
		if !a.Y.drawable(y) || len(lines) > mostCurves {
			continue
		}
		colour := s.pen(a.Painter).Colour
		a.Disc(pt(at, a.toY(y)), 0.38*a.Em, a.Paper())
		a.Disc(pt(at, a.toY(y)), 0.27*a.Em, colour)
		lines = append(lines, readout{Typeset(units.Format(Denoised(y, a.Y.Noise), a.Y.Unit, 4)), colour})
	}
	width := 0.0
	for _, line := range lines {
		width += a.readoutWidth(line)
	}
	if width > a.legend.Size().X {
		a.drawCard(at, lines)
		return
	}
	a.fillBox(a.legend, a.Paper()) // in the legend's place, they hide no curve
	start := pt(a.legend.Max.X-width, a.legend.Centre().Y)
	for _, line := range lines {
		a.drawReadout(start, line)
		start.X += a.readoutWidth(line)
	}
}

func (a chartArea) readoutWidth(r readout) float64 { return a.textWidth(r.text) + 1.7*a.Em }

func (a chartArea) drawReadout(start field.Point, r readout) {
	a.Disc(start.Add(pt(0.7*a.Em, 0)), 0.27*a.Em, r.colour)
	a.Write(start.Add(pt(1.3*a.Em, 0)), r.text, 0, a.Ink())
}

// drawCard lists what the cursor reads, on whichever side of it has more room.
func (a chartArea) drawCard(cursor float64, lines []readout) {
	pitch := 1.25 * a.Em
	lines = lines[:min(len(lines), max(2, int(a.box.Size().Y/pitch)))]
	size := pt(0, float64(len(lines))*pitch+0.4*a.Em)
	for _, line := range lines {
		size.X = max(size.X, a.readoutWidth(line))
	}
	corner := pt(cursor+0.7*a.Em, a.box.Min.Y+0.2*a.Em)
	if cursor > a.box.Centre().X {
		corner.X = cursor - 0.7*a.Em - size.X
	}
	card := field.Box{Min: corner, Max: corner.Add(size)}
	a.fillBox(card, faded(a.Paper(), 0.94))
	a.outlineBox(card, a.Pen(faded(a.Ink(), 0.25), 1))
	for k, line := range lines {
		a.drawReadout(corner.Add(pt(0, 0.2*a.Em+(float64(k)+0.5)*pitch)), line)
	}
}
