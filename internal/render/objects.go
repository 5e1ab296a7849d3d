package render

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"fieldlab/internal/canvas"
	"fieldlab/internal/physics"
	"fieldlab/internal/units"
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
	// These come last, so that no cut runs over them.
	for _, c := range scene.All[*scene.Charge](o.scene) {
		o.sign(o.ToCanvas(c.At), 0.68*o.Em, c.Q)
	}
	for k, p := range scene.All[*scene.Probe](o.scene) {
		o.probe(p, k)
	}
}

// object draws object k of its kind.
func (o overlays) object(object scene.Object, k int) {
	switch v := object.(type) {
	case *scene.Dielectric:
		o.region(v, faded(glass, 0.2), o.Pen(glass, 1.5))
	case *scene.Medium:
		o.region(v, faded(glass, 0.12), o.Pen(glass, 1.5))
	case *scene.Conductor:
		o.region(v, metal, o.Pen(metalEdge, 1.6))
	case *scene.Wall:
		o.region(v, wallColours[v.Side], o.Pen(wallColours[v.Side], 1.8))
	case *scene.Loop:
		o.region(v, color.NRGBA{}, canvas.Pen{Colour: o.ink, Width: o.Em / 7, Dash: o.Em / 2})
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

func (o overlays) region(s scene.Shaped, fill color.NRGBA, pen canvas.Pen) {
	figure := s.Area().Figure()
	diagonal := figure.Bounds().Size().Norm() * o.Scale()
	corners := min(12+6*math.Sqrt(diagonal), 512) // which keeps a curve within a tenth of a point
	outlines := o.lines(figure.Outlines(int(corners)))
	if s.Area().Outside && fill.A > 0 {
		o.Fill(append(slices.Clone(outlines), canvas.Corners(o.Rect)), fill)
	}
	for k, outline := range outlines {
		if !s.Area().Outside && fill.A > 0 {
			o.Fill([][]field.Point{outline}, fill)
		}
		outlines[k] = canvas.Closed(outline)
	}
	o.Stroke(outlines, pen)
}

// signRim is the radius of the white round a sign, over that of the sign.
const signRim = 1.17

// sign draws a disc with a + or a − on it.
func (o overlays) sign(at field.Point, radius, charge float64) {
	arm := 0.55 * radius
	colour := metal
	var bars [][]field.Point
	switch {
	case charge > 0:
		colour = red
		bars = [][]field.Point{through(at, pt(arm, 0)), through(at, pt(0, arm))}
	case charge < 0:
		colour = blue
		bars = [][]field.Point{through(at, pt(arm, 0))}
	}
	o.Disc(at, signRim*radius, white)
	o.Disc(at, radius, colour)
	o.Stroke(bars, canvas.Pen{Colour: white, Width: 0.26 * radius})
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
	o.Disc(now, 0.48*o.Em, black)
	o.Disc(now, 0.35*o.Em, amber)
}

func (o overlays) cut(c *scene.Cut, colour color.NRGBA) {
	from, to := o.ToCanvas(c.From), o.ToCanvas(c.To)
	o.haloed(o.Pen(colour, 1.6), []field.Point{from, to})
	o.knob(c.From, colour)
	if from != to {
		o.haloed(o.Pen(colour, 2), arrowhead(to, to.Sub(from), 0.7*o.Em))
	}
}

func (o overlays) ruler(r *scene.Ruler) {
	o.haloed(o.Pen(black, 1.3), o.line(r.From, r.To))
	o.knob(r.From, black)
	o.knob(r.To, black)
	middle := o.ToCanvas(r.From.Add(r.To).Scale(0.5))
	if o.Rect.Contains(middle) {
		o.tag(middle, -1.1, units.Format(r.To.Sub(r.From).Norm(), "m", 3))
	}
}

func (o overlays) probe(p *scene.Probe, k int) {
	at := o.ToCanvas(p.At)
	o.haloed(o.Pen(SeriesColour(k), 2.4), canvas.Closed(circle(at, 0.42*o.Em)))
	if !o.Rect.Contains(at) {
		return
	}
	f := o.frame
	text := fmt.Sprint(k + 1)
	steady := !physics.Of(f.Scene.Physics).Evolves // a number that flickers cannot be read
	if steady && !o.hidden && k < len(f.Probes) && !math.IsNaN(f.Probes[k]) {
		text += ": " + labelled(f.Probes[k], f.Range.Peak(), f.Field.Unit)
	}
	o.tags.keepClear(at, 0.6*o.Em)
	o.tag(at, -1.45, text)
}
