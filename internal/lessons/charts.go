package lessons

import (
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

type axis = render.ChartAxis

// curve is one line of a chart.
type curve struct {
	name string
	y    []float64
}

// chart is curves over the same positions.
// The right program's comes first; the others are dashed, so that it shows through.
type chart struct {
	title  string
	x, y   axis
	at     []float64
	curves []curve
	marks  []float64 // positions that get a vertical line
}

// with returns a chart on the same axes, with a title and curves of its own.
func (c chart) with(title string, curves ...curve) chart {
	c.title = title
	c.curves = curves
	return c
}

func (c chart) DrawIn(p render.Painter, area field.Box) {
	area = entitle(p, area, c.title)
	if len(c.curves) > 1 {
		c.drawLegend(p, pt(area.Centre().X, area.Max.Y-p.Em))
	}
	plot := render.Chart{X: c.x, Y: c.y, WhenEmpty: "Nothing but zeros"}
	for k, line := range c.curves {
		plot.Series = append(plot.Series, render.Series{X: c.at, Y: line.y, Colour: k, Dashed: k > 0})
	}
	for _, x := range c.marks {
		plot.Marks = append(plot.Marks, render.Mark{X: x})
	}
	area.Max.Y -= 1.8 * p.Em
	plot.DrawIn(p, area)
}

// drawLegend writes the curves' names in a row, each after a sample of its line.
func (c chart) drawLegend(p render.Painter, centre field.Point) {
	const sample = 1.9 // ems
	const gap = 1.2    // ems
	room := func(line curve) float64 { return p.Typeface.Width(line.name, p.Em) + (sample+gap)*p.Em }
	width := -gap * p.Em
	for _, line := range c.curves {
		width += room(line)
	}
	at := pt(centre.X-width/2, centre.Y)
	for k, line := range c.curves {
		pen := p.Pen(render.SeriesColour(k), 2.5)
		if k > 0 {
			pen.Dash = 0.4 * p.Em
		}
		p.Line(pen, at, at.Add(pt((sample-0.4)*p.Em, 0)))
		p.Write(at.Add(pt(sample*p.Em, 0)), line.name, 0, p.Ink())
		at.X += room(line)
	}
}

// bars compares a few amounts.
type bars struct {
	title, unit string
	values      []Number
	slowest     []float64 // of each time, where it was taken more than once
}

func newBars(title, unit string, names []string, amounts ...float64) bars {
	b := bars{title: title, unit: unit}
	for k, name := range names {
		b.values = append(b.values, Number{name, amounts[k]})
	}
	return b
}

// timeBars shows the fastest run of each piece of work as a bar, with a whisker to the slowest.
func timeBars(title string, names []string, times ...spread) bars {
	fastest := convert(times, func(s spread) float64 { return s.least })
	b := newBars(title+", best to worst", "s", names, fastest...)
	b.slowest = convert(times, func(s spread) float64 { return s.most })
	return b
}

// reach returns the amount at which a row ends, and its label.
func (b bars) reach(row int) (float64, string) {
	value := b.values[row].Value
	label := units.Format(value, b.unit, 3)
	if b.slowest == nil {
		return value, label
	}
	return b.slowest[row], label + " – " + units.Format(b.slowest[row], b.unit, 3)
}

func (b bars) DrawIn(p render.Painter, area field.Box) {
	area = entitle(p, area, b.title)
	longest := math.SmallestNonzeroFloat64
	widestName := 0.0
	widestLabel := 0.0
	for k, v := range b.values {
		amount, label := b.reach(k)
		longest = max(longest, amount)
		widestLabel = max(widestLabel, p.Typeface.Width(label, p.Em))
		widestName = max(widestName, p.Typeface.Width(v.Name, p.Em))
	}
	rows := float64(len(b.values))
	left := area.Min.X + widestName + 2.5*p.Em
	room := max(area.Max.X-left-widestLabel-1.5*p.Em, p.Em)
	pitch := min(area.Size().Y/(rows+1), 5*p.Em)
	top := area.Centre().Y - pitch*rows/2
	for k, v := range b.values {
		y := top + pitch*(float64(k)+0.5)
		end := left + room*v.Value/longest
		bar := field.Box{Min: pt(left, y-pitch/3), Max: pt(end, y+pitch/3)}
		p.Fill([][]field.Point{canvas.Corners(bar)}, render.SeriesColour(3))
		p.Write(pt(left-0.5*p.Em, y), v.Name, 1, p.Ink())
		amount, label := b.reach(k)
		tip := left + room*amount/longest
		if b.slowest != nil {
			p.Line(p.Pen(p.Ink(), 1), pt(end, y), pt(tip, y))
			p.Line(p.Pen(p.Ink(), 1), pt(tip, y-pitch/6), pt(tip, y+pitch/6))
		}
		p.Write(pt(tip+0.5*p.Em, y), render.Typeset(label), 0, p.Ink())
	}
	p.Line(p.Pen(p.Ink(), 1), pt(left, top), pt(left, top+pitch*rows))
}
