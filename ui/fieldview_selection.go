package ui

import (
	"image/color"
	"math"
	"unicode/utf8"

	"fieldlab/internal/canvas"
	"fieldlab/internal/editor"
	"fieldlab/internal/geometry"
	"fieldlab/internal/physics"
	"fieldlab/internal/render"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// marks is what editing adds to the picture of the field. It shares nothing with the editor, since it is drawn later.
type marks struct {
	ringed   bool // to show the focus
	snapGrid bool
	scene    scene.Scene
	selected []scene.Object
	handles  []field.Point
	held     *field.Point
	marquee  field.Box
	cursor   *field.Point
	invited  *field.Point // the place of something that asks to be dragged
}

func (v *fieldView) marks() marks {
	m := marks{ringed: v.ringed && !v.display.Presenting}
	if !v.editable() {
		return m
	}
	e := v.draft.Editor
	m.scene = e.Scene()
	m.snapGrid = v.settings.Snap
	if plot, ok := v.firstPlot(); ok {
		m.handles = e.Handles(hitReach / plot.Scale())
		m.held = e.HeldHandle(hitReach / plot.Scale())
	}
	m.marquee = e.Marquee()
	m.cursor = v.cursor
	m.invited = v.draft.Invitation()
	if v.run.Status.Replayed { // the objects may be elsewhere
		m.handles = nil
		m.held = nil
		return m
	}
	for _, k := range e.Selection() {
		alone := scene.Scene{}.AddEntries(e.Scene().Entry(k))
		m.selected = append(m.selected, alone.Expanded().Objects...)
	}
	return m
}

func (m marks) draw(p render.Painter, plot render.Plot) {
	if m.ringed {
		drawBox(p, p.Pen(accent, 2), plot.Rect)
	}
	if m.snapGrid {
		drawSnapGrid(p, plot)
	}
	for _, o := range m.selected {
		drawSelected(p, plot, halo(m.scene, o, p.Em/plot.Scale()))
	}
	for _, h := range m.handles {
		drawHandle(p, plot.ToCanvas(h), 0.34*p.Em, accent, white)
	}
	if m.held != nil {
		drawHandle(p, plot.ToCanvas(*m.held), 0.56*p.Em, white, accent)
	}
	if m.marquee != (field.Box{}) {
		box := field.Box{Min: plot.ToCanvas(m.marquee.Min), Max: plot.ToCanvas(m.marquee.Max)}
		drawBox(p, canvas.Pen{Colour: accent, Width: 1.2, Dash: 4}, box)
	}
	if m.cursor != nil {
		drawCross(p, plot.ToCanvas(*m.cursor))
	}
	if m.invited != nil {
		drawInvitation(p, plot.ToCanvas(*m.invited))
	}
}

// drawInvitation draws a bubble that points up at a place.
func drawInvitation(p render.Painter, at field.Point) {
	p.Em *= 1.2
	below := func(x, y float64) field.Point { return at.Add(field.Point{X: x, Y: y}.Scale(p.Em)) }
	p.Fill([][]field.Point{{below(0, 1.3), below(0.5, 2), below(-0.5, 2)}}, accent)
	p.Line(canvas.Pen{Colour: accent, Width: 2 * p.Em}, below(-1.9, 2.9), below(1.9, 2.9))
	p.Write(below(0, 2.9), "Drag me", 0.5, white)
}

func drawBox(p render.Painter, pen canvas.Pen, box field.Box) {
	p.Line(pen, canvas.Closed(canvas.Corners(box))...)
}

func drawCross(p render.Painter, at field.Point) {
	for _, arm := range []field.Point{{X: p.Em}, {Y: p.Em}} {
		p.Line(p.Pen(accent, 2), at.Sub(arm), at.Add(arm))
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

func drawSelected(p render.Painter, plot render.Plot, figure geometry.Figure) {
	for _, outline := range figure.Outlines(96) {
		line := make([]field.Point, len(outline))
		for k, at := range outline {
			line[k] = plot.ToCanvas(at)
		}
		p.Line(p.Pen(accent, 1.8), canvas.Closed(line)...)
	}
}

// halo returns the figure that is drawn round a selected object, for an em of some length in the plane.
func halo(s scene.Scene, o scene.Object, em float64) geometry.Figure {
	if shaped, ok := o.(scene.Shaped); ok {
		return s.FigureOf(shaped)
	}
	if band, ok := editor.BandOf(o, 0.7*em); ok {
		return band
	}
	figure := haloOfPoints(o, em).Wrapped(s.Domain.Grid())
	if c, ok := o.(*scene.Charge); ok && c.At.X != 0 && physics.GeometryOf(s.Geometry).Mirrored {
		image := figure.Shifted(field.Point{X: -2 * c.At.X})
		figure.Ellipses = append(figure.Ellipses, image.Ellipses...)
	}
	return figure
}

func haloOfPoints(o scene.Object, em float64) geometry.Figure {
	points := scene.Positions(o)
	switch len(points) {
	case 1:
		if label, ok := o.(*scene.Label); ok {
			reach := field.Point{X: (0.27*float64(utf8.RuneCountInString(label.Text)) + 0.6) * em}
			bar := geometry.Stroke(label.At.Sub(reach), label.At.Add(reach), 1.8*em)
			return geometry.Figure{Polygons: [][]field.Point{bar}}
		}
		radius := 1.25 * em
		if _, isProbe := o.(*scene.Probe); isProbe { // whose label is close above it
			radius = 0.75 * em
		}
		for _, h := range scene.Handles(o) {
			radius = max(radius, h.At.Sub(*points[0]).Norm())
		}
		circle := geometry.Ellipse{Centre: *points[0], U: field.Point{X: radius}, V: field.Point{Y: radius}}
		return geometry.Figure{Ellipses: []geometry.Ellipse{circle}}
	case 2:
		band := geometry.Stroke(*points[0], *points[1], 0.7*em)
		return geometry.Figure{Polygons: [][]field.Point{band}}
	}
	return geometry.Figure{}
}

func drawSnapGrid(p render.Painter, plot render.Plot) {
	const most = 400 // dots each way
	spacing := snapStep(plot)
	first := field.Point{X: math.Ceil(plot.Box.Min.X / spacing), Y: math.Ceil(plot.Box.Min.Y / spacing)}
	columns := int(min(plot.Box.Size().X/spacing, most)) + 1
	rows := int(min(plot.Box.Size().Y/spacing, most)) + 1
	var dots [][]field.Point
	for j := range rows {
		for i := range columns {
			at := plot.ToCanvas(first.Add(field.Point{X: float64(i), Y: float64(j)}).Scale(spacing))
			dots = append(dots, []field.Point{at, at})
		}
	}
	p.Stroke(dots, canvas.Pen{Colour: color.NRGBA{R: 128, G: 128, B: 128, A: 170}, Width: 1.6})
}
