package render

import (
	"math"
	"slices"

	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
)

// Chart is a plot of curves. Values that cannot be drawn leave gaps.
type Chart struct {
	Title     string
	X, Y      ChartAxis
	Series    []Series
	Marks     []Mark
	WhenEmpty string // is shown if there is nothing to draw
}

// ChartAxis describes an axis. Its range grows to hold the data, and Min and Max too if they differ.
type ChartAxis struct {
	Name, Unit string
	Log        bool
	Min, Max   float64
}

// Series is one curve, with ascending X.
type Series struct {
	Name   string
	X, Y   []float64
	Colour int // for [SeriesColour]; negative for ink
	Dashed bool
}

// Mark is a label over the highest curve at X or, without a label, a vertical line.
type Mark struct {
	X     float64
	Label string
}

// DrawIn implements [Drawing].
func (c *Chart) DrawIn(p Painter, area field.Box) {
	area.Min = area.Min.Add(pt(0.5*p.Em, 1.7*p.Em))
	area.Max = area.Max.Sub(pt(1.2*p.Em, 0.3*p.Em))
	var xs, ys [][]float64
	for _, s := range c.Series {
		xs = append(xs, s.X)
		ys = append(ys, s.Y)
	}
	x, hasX := c.X.scale(xs, 0)
	y, hasY := c.Y.scale(ys, 0.04)
	size := area.Size()
	if !hasX || !hasY || min(size.X, 2*size.Y) < 9*p.Em {
		p.Write(area.Centre(), c.WhenEmpty, 0.5, faded(p.Ink(), 0.6))
		return
	}

	chart := newPlot(p)
	xUnit := setUpAxis(p, &chart.X, x, int(size.X/(6*p.Em)), c.X.Unit)
	yUnit := setUpAxis(p, &chart.Y, y, int(size.Y/(2.2*p.Em)), c.Y.Unit)
	chart.X.Label.Text = titled(c.X.Name, xUnit)
	chart.Add(plotted{c, p})
	chart.Draw(adapt(p, area))

	heading := titled(c.Y.Name, yUnit) // goes above the plot, where even a low one has room for it
	if c.Title != "" {
		heading = c.Title + ": " + heading
	}
	c.drawHeading(p, area, shortened(heading, p.Em, size.X))
}

// drawHeading writes a line above an area: a heading, and from the right as many of the series' names as fit.
func (c *Chart) drawHeading(p Painter, area field.Box, heading string) {
	at := pt(area.Max.X, area.Min.Y-0.9*p.Em)
	p.Write(pt(area.Min.X, at.Y), heading, 0, p.Ink())
	taken := area.Min.X + p.textWidth(heading)
	for _, s := range slices.Backward(c.Series) {
		width := p.textWidth(s.Name)
		if s.Name == "" || at.X-width-3*p.Em <= taken {
			continue
		}
		p.Write(at, s.Name, 1, p.Ink())
		p.Line(s.pen(p), at.Sub(pt(width+1.9*p.Em, 0)), at.Sub(pt(width+0.4*p.Em, 0)))
		at.X -= width + 3*p.Em
	}
}

func (a ChartAxis) drawable(v float64) bool { return math.Abs(v) < 1e307 && (!a.Log || v > 1e-300) }

// scale returns the range of some values, with a share of it to spare at each end, or false if none can be drawn.
func (a ChartAxis) scale(lists [][]float64, margin float64) (Scale, bool) {
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, values := range lists {
		for _, v := range values {
			if a.drawable(v) && (v < lo || v > hi) {
				lo, hi = min(lo, v), max(hi, v)
			}
		}
	}
	if lo > hi {
		return Scale{}, false
	}
	if a.Min < a.Max {
		lo, hi = min(lo, a.Min), max(hi, a.Max)
	}
	s := Scale{Kind: linear, Min: lo - margin*(hi-lo), Max: hi + margin*(hi-lo)}
	if a.Log {
		s = Scale{Kind: log, Min: max(lo, hi*1e-20) / (1 + 10*margin), Max: hi * (1 + 10*margin)}
	}
	s.mend(1)
	return s, true
}

func (s Series) pen(p Painter) canvas.Pen {
	pen := p.Pen(p.Ink(), 1.2)
	if s.Colour >= 0 {
		pen = p.Pen(SeriesColour(s.Colour), 1.8)
	}
	if s.Dashed {
		pen.Dash = 0.4 * p.Em
	}
	return pen
}
