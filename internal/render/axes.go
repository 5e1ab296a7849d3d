package render

import (
	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
)

func widest(ticks []tick, em float64) float64 {
	width := 0.0
	for _, t := range ticks {
		width = max(width, canvas.TextWidth(t.label, em))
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
	return p.scaled(min(1, ems*p.Em/widest(ticks, p.Em)))
}

func (s Style) axisPen() canvas.Pen { return s.Pen(faded(s.Ink(), 0.8), 1) }

// axisNames returns those of the plane or, for a unit that is no length, those of a spectrum.
func axisNames(unit string) [2]string {
	if unit != "m" && unit != "" {
		return [2]string{"kx", "ky"}
	}
	return [2]string{"x", "y"}
}

func drawAxes(p Painter, plot Plot, unit string) {
	p.outlineBox(plot.Rect, p.axisPen())
	names := axisNames(unit)
	drawXAxis(p, plot, names[0], unit)
	drawYAxis(p, plot, names[1], unit)
}

func drawXAxis(p Painter, plot Plot, name, unit string) {
	r := plot.Rect
	ticks, prefixed := linearTicks(plot.Box.Min.X, plot.Box.Max.X, int(r.Size().X/(4*p.Em)), unit)
	width := widest(ticks, p.Em)
	if width > 3*p.Em {
		ticks, prefixed = linearTicks(plot.Box.Min.X, plot.Box.Max.X, int(r.Size().X/(width+p.Em)), unit)
		width = widest(ticks, p.Em)
	}
	for _, t := range fitting(ticks, r.Size().X/(width+p.Em/2)) {
		at := pt(plot.ToCanvas(pt(t.value, 0)).X, r.Max.Y)
		p.Line(p.axisPen(), at, at.Add(pt(0, 0.35*p.Em)))
		p.Write(at.Add(pt(0, 1.1*p.Em)), t.label, 0.5, p.Ink())
	}
	p.Write(pt(r.Centre().X, r.Max.Y+2.4*p.Em), titled(name, prefixed), 0.5, p.Ink())
}

func drawYAxis(p Painter, plot Plot, name, unit string) {
	r := plot.Rect
	ticks, prefixed := linearTicks(plot.Box.Min.Y, plot.Box.Max.Y, int(r.Size().Y/(4*p.Em)), unit)
	small := p.fittedTo(ticks, 3.1)
	for _, t := range fitting(ticks, r.Size().Y/(1.3*p.Em)) {
		at := pt(r.Min.X, plot.ToCanvas(pt(0, t.value)).Y)
		p.Line(p.axisPen(), at, at.Sub(pt(0.35*p.Em, 0)))
		small.Write(at.Sub(pt(0.55*p.Em, 0)), t.label, 1, p.Ink())
	}
	centre := field.Point{X: r.Min.X - widest(ticks, small.Em) - 1.35*p.Em, Y: r.Centre().Y}
	p.writeUpwards(centre, titled(name, prefixed))
}
