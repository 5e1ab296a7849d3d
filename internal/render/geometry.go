package render

import (
	"image/color"
	"math"

	"fieldlab/internal/canvas"
	"fieldlab/internal/geometry"
	"fieldlab/internal/physics"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func isMirrored(s scene.Scene) bool { return physics.GeometryOf(s.Geometry).Mirrored }

// isRing reports whether a shape is turned about an axis that it does not touch, and so is drawn in two parts.
func isRing(s scene.Scene, shaped scene.Shaped) bool {
	return isMirrored(s) && shaped.Area().Figure().Bounds().Min.X > 0
}

// placesOf returns where a charge is drawn. A ring passes through the picture twice.
func placesOf(s scene.Scene, c *scene.Charge) []field.Point {
	if isMirrored(s) && c.At.X != 0 {
		return []field.Point{geometry.Mirror(c.At), c.At}
	}
	return []field.Point{c.At}
}

// chargeText returns a charge with its sign and its unit.
func chargeText(s scene.Scene, q float64) string {
	text := units.Format(q, physics.GeometryOf(s.Geometry).Unit("C/m"), 3)
	if q > 0 {
		return "+" + text
	}
	return text
}

// turningPen returns that of the axis of a turned scene.
func (s Style) turningPen(ink color.NRGBA) canvas.Pen {
	pen := s.Pen(faded(ink, 0.7), 1.1)
	pen.Dash = 0.9 * s.Em
	return pen
}

// axisIn returns the part of the y axis that crosses a box.
func axisIn(box field.Box) []field.Point { return []field.Point{pt(0, box.Min.Y), pt(0, box.Max.Y)} }

// axis draws the line about which a scene is turned, with an arrow round it.
func (o overlays) axis() {
	if !isMirrored(o.scene) {
		return
	}
	o.groundPlane()
	pen := o.Pen(faded(o.ink, 0.7), 1.1)
	line := o.line(axisIn(o.Box)...)
	o.Line(o.turningPen(o.ink), line...)
	centre := line[1].Add(pt(0, 1.2*o.Em))
	turn := hoop(centre, 1.1*o.Em, 0.4*o.Em, -0.15, -0.85)
	last := len(turn) - 1
	o.Stroke([][]field.Point{turn, arrowhead(turn[last], turn[last].Sub(turn[last-3]), 0.45*o.Em)}, pen)
	o.tags.keepClear(centre, 1.1*o.Em)
	o.rings()
}

// groundPlane draws the side of an open domain that is an endless sheet of metal, if it has one.
func (o overlays) groundPlane() {
	d := o.scene.Domain
	if d.Right != scene.Open || d.Bottom != scene.Grounded && d.Top != scene.Grounded {
		return
	}
	y := d.Min.Y
	if d.Top == scene.Grounded {
		y = d.Grid().Y.End()
	}
	line := o.line(pt(o.Box.Min.X, y), pt(o.Box.Max.X, y))
	o.Line(canvas.Pen{Colour: metalEdge, Width: 0.7 * o.Em}, line...)
	o.Line(canvas.Pen{Colour: metal, Width: 0.5 * o.Em}, line...)
}

// rings joins the two places at which each of a few charges passes through the picture.
func (o overlays) rings() {
	const most = 12
	charges := scene.All[*scene.Charge](o.scene)
	if len(charges) > most {
		return
	}
	for _, c := range charges {
		middle := o.ToCanvas(pt(0, c.At.Y))
		radius := o.ToCanvas(geometry.Folded(c.At)).X - middle.X
		if radius > o.Em {
			dotted := canvas.Pen{Colour: chargeColour(c.Q), Width: o.Em / 7, Dash: o.Em / 4}
			o.Line(dotted, hoop(middle, radius, min(radius/8, o.Em), 0, 1)...)
		}
	}
}

// hoop returns part of a level circle as it is seen from a little above, between two shares of a turn from its back.
func hoop(centre field.Point, radius, depth, from, to float64) []field.Point {
	const pieces = 64
	points := make([]field.Point, pieces+1)
	for k := range points {
		direction := polar(2 * math.Pi * (from + (to-from)*float64(k)/pieces))
		points[k] = centre.Add(pt(radius*direction.Y, -depth*direction.X))
	}
	return points
}

// qualifyFieldLines says what the lines of a slice do not show.
func (o overlays) qualifyFieldLines() {
	caveat := physics.GeometryOf(o.frame.Scene.Geometry).Caveat
	if caveat == "" || len(o.frame.Curves.FieldLines) == 0 {
		return
	}
	margin := 0.3 * o.Em
	small := o.scaled(min(0.85, (o.Rect.Size().X/2-2*margin)/o.tagReach(caveat).X))
	reach := small.tagReach(caveat).Add(pt(margin, margin))
	left := o.Rect.Min.X + reach.X
	bottom := o.Rect.Max.Y - reach.Y
	if !o.tags.add(small, caveat, pt(left, bottom), pt(left, o.Rect.Min.Y+reach.Y)) {
		o.tags.force(small, caveat, pt(left, bottom))
	}
}
