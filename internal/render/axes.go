package render

import (
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
)

// slimText is the size of the text on slim axes, in ems.
const slimText = 0.88

func (p Painter) widest(ticks []tick) float64 {
	width := 0.0
	for _, t := range ticks {
		width = max(width, p.textWidth(t.label))
	}
	return width
}

// fitting returns the ticks or, on a sliver of an axis that has no room for their labels, the first alone.
func fitting(ticks []tick, room float64) []tick {
	if len(ticks) > 1 && float64(len(ticks)) > room+0.5 {
		return ticks[:1]
	}
	return ticks
}

// fittedTo returns a painter whose labels of some ticks are at most so many ems wide.
func (p Painter) fittedTo(ticks []tick, ems float64) Painter {
	return p.scaled(min(1, ems*p.Em/p.widest(ticks)))
}

func (s Style) axisPen() canvas.Pen { return s.Pen(faded(s.Ink(), 0.8), 1) }

// axisNames returns those of the plane or, for a unit that is no length, those of a spectrum.
func axisNames(unit string) [2]string {
	if unit != "m" && unit != "" {
		return [2]string{"kx", "ky"}
	}
	return [2]string{"x", "y"}
}

// axes draws the ticks round a plot. Slim ones have their names at their ends, in line with the numbers.
type axes struct {
	Painter
	plot    Plot
	unit    string
	wording Wording
	slim    bool
	pen     canvas.Pen

	tight        bool // whether another plot may stand close beside this one
	bareX, bareY bool // whether an axis has only its ticks, since a neighbour has its numbers
}

func newAxes(p Painter, plot Plot, panel panel, slim bool) axes {
	a := axes{
		Painter: p,
		plot:    plot,
		unit:    panel.Field.AxisUnit,
		wording: panel.wording.alikeIn(plot.Box, panel.Field.AxisUnit),
		slim:    slim,
		pen:     p.axisPen(),
	}
	if slim {
		a.Painter = p.scaled(slimText)
		a.pen = p.slimPen()
	}
	return a
}

func (a axes) draw() {
	a.outlineBox(a.plot.Rect, a.pen)
	names := a.wording.axisNames(a.unit)
	a.drawX(names[0])
	a.drawY(names[1])
}

func (s Style) slimPen() canvas.Pen { return s.Pen(faded(s.Ink(), 0.35), 1) }

func (a axes) drawX(name string) {
	r, box := a.plot.Rect, a.plot.Box
	ticks, prefixed := a.wording.lengthTicks(box.Min.X, box.Max.X, int(r.Size().X/(4*a.Em)), a.unit)
	width := a.widest(ticks)
	if width > 3*a.Em {
		ticks, prefixed = a.wording.lengthTicks(box.Min.X, box.Max.X, int(r.Size().X/(width+a.Em)), a.unit)
		width = a.widest(ticks)
	}
	title := titled(name, prefixed)
	titleAt := pt(r.Centre().X, r.Max.Y+2.4*a.Em)
	end := math.Inf(1) // of the room for numbers
	if a.slim {
		titleAt = pt(r.Max.X+min(1.4*a.Em, 5.5*a.Em-a.textWidth(title))+a.textWidth(title)/2, r.Max.Y+1.1*a.Em)
		end = titleAt.X - a.textWidth(title)/2 - 0.3*a.Em
	}
	if !a.bareX {
		a.Write(titleAt, title, 0.5, a.Ink())
	}
	for _, t := range fitting(ticks, r.Size().X/(width+a.Em/2)) {
		at := pt(a.plot.ToCanvas(pt(t.value, 0)).X, r.Max.Y)
		a.Line(a.pen, at, at.Add(pt(0, 0.35*a.Em)))
		half := a.textWidth(t.label) / 2
		if a.tight {
			at.X = a.tuckedIn(r, at.X, half)
		}
		if at.X+half < end && !a.bareX {
			a.Write(at.Add(pt(0, 1.1*a.Em)), t.label, 0.5, a.Ink())
		}
	}
}

// yNumberWidth is the most room that a number on the y axis takes, in ems.
const yNumberWidth = 3.1

func yTickCount(height, em float64) int { return int(height / (4 * em)) }

func (a axes) drawY(name string) {
	r, box := a.plot.Rect, a.plot.Box
	ticks, prefixed := a.wording.lengthTicks(box.Min.Y, box.Max.Y, yTickCount(r.Size().Y, a.Em), a.unit)
	small := a.fittedTo(ticks, yNumberWidth)
	title := titled(name, prefixed)
	top := math.Inf(-1) // of the room for numbers
	switch {
	case a.bareY:
		top = math.Inf(1)
	case !a.slim:
		a.writeUpwards(field.Point{X: r.Min.X - small.widest(ticks) - 1.35*a.Em, Y: r.Centre().Y}, title)
	case a.textWidth(title) < 3.4*a.Em:
		a.Write(pt(r.Min.X-0.5*a.Em, r.Min.Y+0.2*a.Em), title, 1, a.Ink())
		top = r.Min.Y + 1.4*a.Em
	default:
		a.writeUpwards(pt(r.Min.X-1.2*a.Em, r.Min.Y+a.textWidth(title)/2), title)
		top = r.Min.Y + a.textWidth(title) + 0.8*a.Em
	}
	for _, t := range fitting(ticks, r.Size().Y/(1.3*a.Em)) {
		at := pt(r.Min.X, a.plot.ToCanvas(pt(0, t.value)).Y)
		a.Line(a.pen, at, at.Sub(pt(0.35*a.Em, 0)))
		if at.Y > top {
			small.Write(at.Sub(pt(0.55*a.Em, 0)), t.label, 1, a.Ink())
		}
	}
}
