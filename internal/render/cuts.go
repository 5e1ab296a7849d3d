package render

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"fieldlab/internal/angle"
	"fieldlab/internal/canvas"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// CutChart plots a frame's cuts, each beside the other engine of a comparison or else the exact solution.
// With difference set, it plots a − b instead. If all are arcs, they are plotted against their angle.
func CutChart(f *frame.Frame, difference bool) *Chart {
	return ChartOfCuts(f, difference, func(field.Cut) bool { return true })
}

// ChartOfCuts is [CutChart] for some of the cuts.
func ChartOfCuts(f *frame.Frame, difference bool, wanted func(field.Cut) bool) *Chart {
	if difference && f.Comparison != nil {
		return ChartOfCuts(&frame.Frame{Layer: f.Comparison.Layer}, false, wanted)
	}
	c := &Chart{
		X:         ChartAxis{Name: "Distance along the cut", Unit: f.Field.AxisUnit},
		Y:         ChartAxis{Name: Caption(f.Field.Name), Unit: f.Field.Unit, Min: -f.Typical, Max: f.Typical},
		WhenEmpty: "Draw a cut across the field to plot it here",
	}
	c.Y.Noise = f.Noise
	plotted := slices.DeleteFunc(slices.Clone(f.Cuts), func(cut field.Cut) bool { return !wanted(cut) })
	place := PlaceAlong(plotted...)
	if areArcs(plotted) {
		c.X = ChartAxis{Name: "Angle", Unit: angle.Unit}
	}
	for k, cut := range f.Cuts {
		if !wanted(cut) {
			continue
		}
		if len(c.Series) > 0 { // the references look alike, so the legend names the last
			c.Series[len(c.Series)-1].Name = ""
		}
		c.Series = append(c.Series, seriesOfCut(f, k, place)...)
	}
	if isPhase(f.Field) {
		c.showPhase()
	}
	if f.Field.Name == scene.Amplitude {
		c.Y.Max = math.SmallestNonzeroFloat64 // which brings 0 into view
	}
	isSize := f.Field.Name == scene.Amplitude || f.Field.Name == scene.Intensity
	if isSize && !slices.ContainsFunc(plotted, hasWave) { // or the axis would be centred on 0
		c.Y.Max = 1
	}
	return c
}

func hasWave(cut field.Cut) bool {
	return slices.ContainsFunc(cut.Values, func(v float64) bool { return v > 1e-300 })
}

func areArcs(cuts []field.Cut) bool {
	return !slices.ContainsFunc(cuts, func(cut field.Cut) bool { return !cut.IsArc() })
}

// PlaceAlong returns the function that gives the x of a sample in a plot of some cuts: its angle if all are arcs,
// and otherwise its distance.
func PlaceAlong(cuts ...field.Cut) func(cut field.Cut, k int) float64 {
	if areArcs(cuts) {
		return field.Cut.Angle
	}
	return field.Cut.Distance
}

// seriesOfCut returns the curve of a frame's cut k, and the one that it is checked against, which may be empty.
func seriesOfCut(f *frame.Frame, k int, place func(field.Cut, int) float64) []Series {
	own := cutSeries(fmt.Sprint("cut ", k+1), f.Cuts[k], place)
	own.Colour = k
	var other Series
	switch {
	case f.Comparison != nil:
		a, b := f.EngineNames()
		own.Name += ", " + a
		other = cutSeries(b, f.Comparison.Other.Cuts[k], place)
	case k < len(f.Exact) && f.Exact[k].Values != nil:
		other = cutSeries("exact", f.Exact[k], place)
	default:
		return []Series{own, other}
	}
	other.Colour = -1
	other.Dashed = true
	return []Series{own, other}
}

func cutSeries(name string, c field.Cut, place func(field.Cut, int) float64) Series {
	return Series{Name: name, X: sampledAt(len(c.Values), func(k int) float64 { return place(c, k) }), Y: c.Values}
}

// courseOf returns some points along a cut, between which it is as good as straight.
func courseOf(c *scene.Cut) []field.Point {
	if !c.Curved {
		return []field.Point{c.From, c.To}
	}
	pieces := 2 + int(c.Arc.Sweep())
	points := make([]field.Point, pieces+1)
	for k := range points {
		points[k] = c.Arc.Point(float64(k) / float64(pieces))
	}
	return points
}

// cut draws one from a knob to an arrowhead. Faint spokes lead from the centre of an arc to its ends.
func (o overlays) cut(c *scene.Cut, colour color.NRGBA) {
	course := courseOf(c)
	line := o.line(course...)
	before, end := line[len(line)-2], line[len(line)-1]
	if c.Curved && c.Arc.Sweep() < 360 {
		dashed := canvas.Pen{Colour: faded(o.ink, 0.45), Width: o.Em / 12, Dash: o.Em / 3}
		o.Line(dashed, line[0], o.ToCanvas(c.Arc.At), end)
	}
	o.haloed(o.Pen(colour, 1.6), line)
	o.knob(course[0], colour)
	if before != end {
		o.haloed(o.Pen(colour, 2), arrowhead(end, end.Sub(before), 0.7*o.Em))
	}
}
