package render

import (
	"image/color"
	"math"
	"slices"

	"fieldlab/internal/canvas"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

var (
	metal     = color.NRGBA{150, 156, 166, 255}
	metalEdge = color.NRGBA{80, 86, 98, 255}
	glass     = color.NRGBA{40, 190, 170, 255}

	wallColours = map[string]color.NRGBA{
		scene.Fixed:     {70, 76, 88, 255},
		scene.Free:      {176, 182, 192, 255},
		scene.Absorbing: {118, 104, 64, 255},
	}
)

func (o overlays) objects() {
	drawn := map[string]int{} // of each kind
	for _, object := range o.scene.Objects {
		o.object(object, drawn[object.Kind()])
		drawn[object.Kind()]++
	}
	o.axis()
}

// probeRadius is that of a probe's ring, in ems.
const probeRadius = 0.42

// points draws the charges and the probes, over which nothing may run.
func (o overlays) points() {
	radiusOf := chargeRadii(o.scene, o.Em)
	for _, c := range scene.All[*scene.Charge](o.scene) {
		for _, at := range o.line(placesOf(o.scene, c)...) {
			o.sign(at, radiusOf(c), c.Q)
			o.tags.keepClear(at, signRim*radiusOf(c))
		}
	}
	for k, p := range scene.All[*scene.Probe](o.scene) {
		o.probe(o.ToCanvas(p.At), k)
		o.tags.keepClear(o.ToCanvas(p.At), 0.6*o.Em)
	}
}

// object draws object k of its kind.
func (o overlays) object(object scene.Object, k int) {
	switch v := object.(type) {
	case *scene.Charged:
		o.charged(v)
	case scene.Shaped:
		o.region(v)
	case *scene.Pluck:
		o.origin(v.At, v.Time)
	case *scene.Strike:
		o.origin(v.At, v.Time)
	case *scene.Trace:
		o.knob(v.At, SeriesColour(0))
	case *scene.Source:
		o.source(v)
	case *scene.Cut:
		o.cut(v, SeriesColour(k))
	case *scene.Ruler:
		o.ruler(v)
	}
}

// lookOf returns what a shape is filled with, and the pen of its outline.
func (s Style) lookOf(shaped scene.Shaped, ink color.NRGBA) (fill color.NRGBA, pen canvas.Pen) {
	switch v := shaped.(type) {
	case *scene.Dielectric:
		return faded(glass, 0.2), s.Pen(glass, 1.5)
	case *scene.Medium:
		return faded(glass, 0.12), s.Pen(glass, 1.5)
	case *scene.Charged:
		return faded(chargeColour(v.Q), 0.3), s.Pen(chargeColour(v.Q), 1.8)
	case *scene.Conductor:
		return metal, s.Pen(metalEdge, 1.6)
	case *scene.Wall:
		return wallColours[v.Side], s.Pen(wallColours[v.Side], 1.8)
	}
	return color.NRGBA{}, canvas.Pen{Colour: ink, Width: s.Em / 7, Dash: s.Em / 2}
}

func (o overlays) region(s scene.Shaped) {
	fill, pen := o.lookOf(s, o.ink)
	diagonal := s.Area().Figure().Bounds().Size().Norm() * o.Scale()
	corners := min(12+6*math.Sqrt(diagonal), 512) // which keeps a curve within a tenth of a point
	figure := o.scene.FigureOf(s)
	outlines := o.lines(figure.Outlines(int(corners)))
	switch {
	case fill.A == 0:
	case s.Area().Outside:
		o.Fill(append(slices.Clone(outlines), canvas.Corners(o.Rect)), fill)
	case figure.Together:
		o.Fill(outlines, fill)
	default:
		for _, outline := range outlines {
			o.Fill([][]field.Point{outline}, fill)
		}
	}
	for k, outline := range outlines {
		outlines[k] = canvas.Closed(outline)
	}
	o.Stroke(outlines, pen)
}

func (o overlays) knob(at field.Point, colour color.NRGBA) {
	o.Disc(o.ToCanvas(at), 0.44*o.Em, white)
	o.Disc(o.ToCanvas(at), 0.32*o.Em, colour)
}

// origin marks where a wave starts, while that is still of interest.
func (o overlays) origin(at field.Point, time float64) {
	crossings := (o.frame.Time - time) * o.scene.Speed / o.frame.Bounds.Size().X
	if time > 0 && crossings > 0.25 {
		return
	}
	centre := o.ToCanvas(at)
	arm := 0.28 * o.Em
	cross := [][]field.Point{through(centre, pt(arm, arm)), through(centre, pt(arm, -arm))}
	o.Stroke(cross, o.Pen(faded(o.ink, 0.6), 1.3))
}

func (o overlays) source(s *scene.Source) {
	shift := s.Velocity.Scale(o.frame.Time)
	if s.Line {
		line := o.line(s.From.Add(shift), s.To.Add(shift))
		o.Line(o.Pen(black, 4), line...)
		o.Line(o.Pen(amber, 2.2), line...)
		return
	}
	now := o.ToCanvas(s.At.Add(shift))
	if shift != (field.Point{}) {
		o.Line(canvas.Pen{Colour: faded(o.ink, 0.6), Width: o.Em / 12, Dash: o.Em / 3}, o.ToCanvas(s.At), now)
		o.knob(s.At, metal)
	}
	o.pointSource(now)
}

func (p Painter) pointSource(at field.Point) {
	p.Disc(at, 0.48*p.Em, black)
	p.Disc(at, 0.35*p.Em, amber)
}

func (o overlays) ruler(r *scene.Ruler) {
	o.haloed(o.Pen(black, 1.3), o.line(r.From, r.To))
	o.knob(r.From, black)
	o.knob(r.To, black)
}

func (p Painter) probe(at field.Point, k int) {
	p.haloed(p.Pen(SeriesColour(k), 2.4), canvas.Closed(circle(at, probeRadius*p.Em)))
}
