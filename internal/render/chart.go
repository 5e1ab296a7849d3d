package render

import (
	"math"
	"slices"
	"strings"

	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
)

// Chart is a plot of curves. Values that cannot be drawn leave gaps.
type Chart struct {
	Title     string
	X, Y      ChartAxis
	Series    []Series
	Marks     []Mark
	Findings  []string // sentences below the plot
	WhenEmpty string   // is shown if there is nothing to draw
	View      ChartView
	Upright   bool // whether the y axis is named along its side, which a page has room for

	printed  bool // whether it has more ticks, since it cannot be read with a cursor
	lettered bool // whether the heading starts above the curves, in line with the letters of panels
}

// ChartAxis describes an axis. Its range grows to hold the data, and Min and Max too if they differ.
type ChartAxis struct {
	Name, Unit string
	Wanted     string // multiples of units, with commas between them; the numbers are in one that fits
	Log        bool
	Min, Max   float64
	Noise      float64 // values that differ by no more are drawn level
}

// Series is one curve, with ascending X.
type Series struct {
	Name   string
	X, Y   []float64
	Colour int // for [SeriesColour]; negative for ink
	Dashed bool
	Wraps  bool      // whether Y is a phase, whose curve breaks where it wraps round
	Points bool      // whether each value is a dot, with no line between them
	Errors []float64 // of those values, or nil
}

// Mark is a label over the highest curve at X or, without a label, a vertical line.
type Mark struct {
	X     float64
	Label string
}

// uprightRoom is what the name of the y axis takes at the side, in ems.
const uprightRoom = 1.4

// DrawIn implements [Drawing].
func (c *Chart) DrawIn(p Painter, area field.Box) {
	area = c.drawFindings(p, area)
	side := area.Min.X + 1.1*p.Em
	if c.Upright {
		area.Min.X += uprightRoom * p.Em
	}
	left := area.Min.X + chartLeft*p.Em
	area.Min = area.Min.Add(pt(0.5*p.Em, 1.7*p.Em))
	area.Max = area.Max.Sub(pt(chartRight*p.Em, 0.3*p.Em))
	x, hasX := c.X.scale(c.Series, func(s Series) []float64 { return s.X }, c.xMargin())
	x = c.View.part(x)
	c = c.within(x)
	y, hasY := c.Y.scale(c.Series, Series.reach, 0.04)
	size := area.Size()
	if !hasX || min(size.X, 2*size.Y) < 9*p.Em || !hasY {
		p.Write(area.Centre(), p.shortened(c.WhenEmpty, size.X), 0.5, faded(p.Ink(), 0.6))
		return
	}
	var peaks chartPeaks
	if c.View.Peaks {
		peaks = c.findPeaks()
		y.Max = min(y.valueAt(1+min(1.5*p.Em/(size.Y-3*p.Em), 0.4)), 1e307) // room for their spacings
	}

	chart := newPlot(p)
	xUnit := setUpAxis(p, &chart.X, x, c.xTickCount(size.X/p.Em), c.X)
	yUnit := setUpAxis(p, &chart.Y, y, int(size.Y/(2.2*p.Em)), c.Y)
	chart.X.Label.Text = titled(c.X.Name, xUnit)
	if c.View.Peaks {
		chart.X.Label.Text = c.peaksLabel(p, xUnit, peaks, size.X)
	}
	heading := titled(c.Y.Name, yUnit) // goes above the plot, where even a low one has room for it
	switch {
	case c.Upright:
		height := size.Y - 2.5*p.Em
		small := p.shrunk(heading, height)
		name := small.shortened(c.Y.Name, height-small.textWidth(titled("", yUnit)))
		small.writeUpwards(pt(side, area.Min.Y+height/2), titled(name, yUnit))
		heading = c.Title
	case c.Title != "":
		heading = c.Title + ": " + heading
	}
	heading = p.shortened(heading, size.X)
	headed := area
	if c.lettered {
		headed.Min.X = max(min(left, area.Max.X-p.textWidth(heading)), area.Min.X)
	}
	c.drawHeading(p, headed, heading)
	legend := field.Box{
		Min: pt(headed.Min.X+p.textWidth(heading)+0.5*p.Em, area.Min.Y-1.7*p.Em),
		Max: pt(area.Max.X+0.2*p.Em, area.Min.Y-0.2*p.Em),
	}
	chart.Add(chartArea{Chart: c, Painter: p, span: x, peaks: peaks, legend: legend})

	// The curves keep their place, however wide the numbers are from one frame to the next.
	curves := chart.DataCanvas(adapt(p, area))
	area.Min.X += max(0, left-float64(curves.Min.X))
	area.Max.X += min(area.Max.X-float64(curves.Max.X), chartRight*p.Em)
	chart.Draw(adapt(p, area))
}

func (c *Chart) xTickCount(ems float64) int {
	if c.printed {
		return int(max(ems/6, min(ems/4, 6)))
	}
	return int(ems / 6)
}

// peaksLabel returns the label of the x axis with a summary of the peaks. A long name gives way to that.
func (c *Chart) peaksLabel(p Painter, unit string, peaks chartPeaks, width float64) string {
	summary := ": " + peaks.summary(c.X.Unit)
	name := c.X.Name
	if p.textWidth(titled(name, unit)+summary) > width-3*p.Em {
		name, _, _ = strings.Cut(name, " ")
	}
	return p.shortened(titled(name, unit)+summary, width)
}

// within returns the chart without the samples that a zoom has left out.
func (c *Chart) within(x Scale) *Chart {
	if c.View.Zoom == 0 {
		return c
	}
	part := *c
	part.Series = slices.Clone(c.Series)
	for k, s := range c.Series {
		first, _ := slices.BinarySearch(s.X, x.Min)
		last, _ := slices.BinarySearch(s.X, x.Max)
		first, last = max(first-1, 0), min(last+1, len(s.X))
		part.Series[k].X = s.X[first:last]
		part.Series[k].Y = s.Y[first:last]
		if s.Errors != nil {
			part.Series[k].Errors = s.Errors[first:last]
		}
	}
	return &part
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
		s.drawKey(p, at.Sub(pt(width+1.9*p.Em, 0)), at.Sub(pt(width+0.4*p.Em, 0)))
		at.X -= width + 3*p.Em
	}
}

func (a ChartAxis) drawable(v float64) bool { return math.Abs(v) < 1e307 && (!a.Log || v > 1e-300) }

// scale returns the range of some values, with a share of it to spare at each end, or false if none can be drawn.
func (a ChartAxis) scale(series []Series, values func(Series) []float64, margin float64) (Scale, bool) {
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, s := range series {
		for _, v := range values(s) {
			if a.drawable(v) && (v < lo || v > hi) {
				lo, hi = min(lo, v), max(hi, v)
			}
		}
	}
	if lo > hi {
		return Scale{}, false
	}
	if hi-lo <= 2*a.Noise {
		lo = lo/2 + hi/2
		if !a.Log {
			lo = Denoised(lo, a.Noise)
		}
		hi = lo
	}
	if a.Min < a.Max {
		lo, hi = min(lo, a.Min), max(hi, a.Max)
	}
	s := Scale{Kind: linear, Min: lo - margin*(hi-lo), Max: hi + margin*(hi-lo)}
	if a.Log {
		lo = max(lo, hi*1e-20)
		spare := math.Pow(hi/lo, margin)
		s = Scale{Kind: log, Min: lo / spare, Max: hi * spare}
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
