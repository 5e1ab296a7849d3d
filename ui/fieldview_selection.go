package ui

import (
	"image/color"
	"math"
	"slices"

	"fieldlab/internal/canvas"
	"fieldlab/internal/geometry"
	"fieldlab/internal/render"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

var (
	accent = color.NRGBA{G: 108, B: 255, A: 255}
	white  = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
)

// decoration returns a function that draws the selection and the cursor. It shares nothing with the editor.
func (v *fieldView) decoration() func(render.Painter, render.Plot) {
	e, editable := v.lab.editor, v.editable()
	s, selection, handles, marquee := e.Scene(), slices.Clone(e.Selection()), e.Handles(), e.Marquee()
	held, holding := e.Held()
	cursor, snap, ringed := v.cursor, v.lab.snap, v.focused && !v.lab.presentation.on
	return func(p render.Painter, plot render.Plot) {
		if ringed {
			p.Line(p.Pen(accent, 3), canvas.Closed(canvas.Corners(plot.Rect))...)
		}
		if !editable {
			return
		}
		if snap {
			drawSnapGrid(p, plot)
		}
		for _, k := range selection {
			drawSelected(p, plot, s.Objects[k])
		}
		for _, h := range handles {
			drawHandle(p, plot.ToCanvas(h.At), 0.34*p.Em, accent, white)
		}
		if holding {
			drawHandle(p, plot.ToCanvas(held), 0.56*p.Em, white, accent)
		}
		if marquee != (field.Box{}) {
			p.Line(canvas.Pen{Colour: accent, Width: 1.2, Dash: 4}, canvas.Closed(canvas.Corners(field.Box{Min: plot.ToCanvas(marquee.Min), Max: plot.ToCanvas(marquee.Max)}))...)
		}
		if cursor != nil {
			at := plot.ToCanvas(*cursor)
			p.Line(p.Pen(accent, 2), at.Sub(field.Point{X: p.Em}), at.Add(field.Point{X: p.Em}))
			p.Line(p.Pen(accent, 2), at.Sub(field.Point{Y: p.Em}), at.Add(field.Point{Y: p.Em}))
		}
	}
}

func drawHandle(p render.Painter, at field.Point, half float64, rim, inside color.NRGBA) {
	square := func(half float64) [][]field.Point {
		reach := field.Point{X: half, Y: half}
		return [][]field.Point{canvas.Corners(field.Box{Min: at.Sub(reach), Max: at.Add(reach)})}
	}
	p.Fill(square(half), rim)
	p.Fill(square(0.65*half), inside)
}

func drawSelected(p render.Painter, plot render.Plot, o scene.Object) {
	points := scene.Positions(o)
	var figure geometry.Figure
	if shaped, ok := o.(scene.Shaped); ok {
		figure = shaped.Area().Figure()
	} else if len(points) == 1 {
		r := 0.95 * p.Em / plot.Scale()
		for _, h := range scene.Handles(o) {
			r = h.At.Sub(*points[0]).Norm()
		}
		figure.Ellipses = []geometry.Ellipse{{Centre: *points[0], U: field.Point{X: r}, V: field.Point{Y: r}}}
	} else if len(points) == 2 {
		figure.Polygons = [][]field.Point{geometry.Stroke(*points[0], *points[1], 0.7*p.Em/plot.Scale())}
	}
	for _, outline := range figure.Outlines(96) {
		line := make([]field.Point, len(outline))
		for k, at := range outline {
			line[k] = plot.ToCanvas(at)
		}
		p.Line(p.Pen(accent, 1.8), canvas.Closed(line)...)
	}
}

func drawSnapGrid(p render.Painter, plot render.Plot) {
	var dots [][]field.Point
	step := snapStep(plot)
	first := field.Point{X: math.Ceil(plot.Box.Min.X / step), Y: math.Ceil(plot.Box.Min.Y / step)}
	for j := range int(min(plot.Box.Size().Y/step, 400)) + 1 {
		for i := range int(min(plot.Box.Size().X/step, 400)) + 1 {
			at := plot.ToCanvas(first.Add(field.Point{X: float64(i), Y: float64(j)}).Scale(step))
			dots = append(dots, []field.Point{at, at})
		}
	}
	p.Stroke(dots, canvas.Pen{Colour: color.NRGBA{R: 128, G: 128, B: 128, A: 170}, Width: 1.6})
}
